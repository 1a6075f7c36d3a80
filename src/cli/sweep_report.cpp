#include "cli/sweep_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/arguments.hpp"
#include "problems/solve_run.hpp"
#include "reports/finding_report.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

constexpr Int128 kMostSwept = 100;

}  // namespace

std::optional<SweptValues> take_sweep(std::vector<std::string>& assignments) {
  const auto is_range = [](const std::string& each) {
    return each.find("..") != std::string::npos;
  };
  const auto found = std::ranges::find_if(assignments, is_range);
  if (found == assignments.end()) return std::nullopt;
  if (std::ranges::count_if(assignments, is_range) > 1)
    throw text::InputError("only one --set can be a range");
  const std::string written = std::move(*found);
  assignments.erase(found);
  const auto [name, ends] =
      *search::parse_settings({std::string(written).replace(written.find(".."), 2, " ")}).begin();
  if (ends.size() != 2 || ends[0] > ends[1])
    throw text::InputError("found " + text::quote(written) +
                           ", expected NAME=FIRST..LAST after --set, with FIRST at most LAST");
  if (ends[1] / 2 - ends[0] / 2 >= kMostSwept || ends[1] - ends[0] >= kMostSwept)
    throw text::LimitError(
        fmt::format("the limit on a range after --set is {} values", kMostSwept));
  return SweptValues{name, ends[0], ends[1]};
}

ExitCode report_sweep(problems::Workbench& bench, const std::string& game_name,
                      const SweepRequest& request, text::Output& output) {
  const auto& [name, first, last] = request.values;
  const auto report = [&](const std::string& values, const patterns::Findings& findings) {
    problems::Json line{{"game", game_name}, {"set", {{name, values}}}};
    reports::add_findings(findings, line);
    output.write_line(request.as_json ? problems::json_line(line)
                                      : fmt::format("With {} = {}:", name, values));
    for (const patterns::Finding& each : findings)
      output.write(request.as_json ? "" : reports::finding_text(each));
    output.flush();
    bench.budget().restart_clock();
  };
  patterns::Sweep sweep{name};
  for (Int128 offset = 0; offset <= last - first; ++offset) {
    search::Settings settings = request.others;
    settings[name] = {first + offset};
    search::check_settings(bench.game(), settings);
    const patterns::Findings findings =
        bench.analyse(settings, request.claim, patterns::Obligations::none);
    report(fmt::to_string(first + offset), findings);
    sweep.findings.emplace_back(first + offset, findings.front());
  }
  const auto count_of = [&](patterns::Status status) {
    return std::ranges::count(sweep.findings, status,
                              [](const auto& each) { return each.second.status; });
  };
  if (!request.claim && first < last && count_of(patterns::Status::table) == 0) {
    const patterns::Finding general = bench.generalise(request.others, sweep);
    if (general.formula) report(fmt::format("{}..{}", first, last), {general});
  }
  return count_of(patterns::Status::refuted) > 0 ? kUserIsWrong : kDone;
}

}  // namespace referee::cli
