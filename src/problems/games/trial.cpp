#include "problems/games/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "codegen/harness.hpp"
#include "format/case_writer.hpp"
#include "format/generating/cases.hpp"
#include "format/generating/file_budget.hpp"
#include "processes/build_cache.hpp"
#include "processes/tool.hpp"

namespace referee::problems {
namespace {

namespace fs = std::filesystem;
using format::Case;

constexpr std::size_t kHeavyFiles = 4;
constexpr std::size_t kMostCorners = 4;
// A full file may be far larger than any that a judge would hold.
constexpr std::size_t kMostValuesInFile = 4'000'000;

/// As many cases as are valid, of those that `next` gives. Where the rules do not count them, one.
std::string file_of(const format::InputFormat& format,
                    const std::function<std::optional<Case>()>& next) {
  constexpr std::size_t kMostDifferent = 64;
  constexpr std::size_t kMostValuesMade = 200'000;
  format::FileBudget room(format);
  std::vector<Case> cases;
  std::size_t different = 0;
  for (std::size_t values = 0; values < kMostValuesInFile &&
                               (cases.empty() || format.framing == format::Framing::counted);) {
    const bool is_new =
        different == cases.size() && different < kMostDifferent && values < kMostValuesMade;
    std::optional<Case> added = is_new ? next() : cases[cases.size() % different];
    if (added && !room.agrees_with(*added)) added = with_shared_values(format, *added, cases[0]);
    if (!added || !room.take_if_valid(*added)) break;
    different += is_new ? 1 : 0;
    values += format::value_count(*added);
    cases.push_back(std::move(*added));
  }
  return cases.size() < room.fewest_cases() ? "" : write_cases(format, cases);
}

/// Large cases of several shapes, the corners of the limits, and the most cases that totals allow.
std::set<std::string> largest_files(const format::InputFormat& format, rules::Budget& budget) {
  format::Random random(1);
  std::set<std::string> files;
  const auto add = [&](const std::function<std::optional<Case>()>& next) {
    budget.check();
    files.insert(file_of(format, next));
  };
  for (std::size_t variety = 0; variety < kHeavyFiles; ++variety)
    add([&] { return heavy_case(format, {}, variety, random); });
  add([&] { return largest_case(format, {}); });
  if (std::ranges::all_of(format.fields, &format::Field::is_integer)) {
    std::vector<Case> corners = corner_cases(format, {});
    for (const Case& corner : std::span(corners).last(std::min(corners.size(), 4 * kMostCorners)))
      add([&] { return corner; });
  }
  if (!format.totals.empty() || std::ranges::any_of(format.fields, [](const format::Field& field) {
        return field.total.has_value();
      })) {
    for (const Int128 size : {4, 64})
      add([&] { return heavy_case(format, {.size = size}, 1, random); });
  }
  files.erase("");
  return files;
}

std::optional<std::string> objection_to(const processes::Run& run, const JudgeLimits& limits) {
  using RunEnd = processes::Run::End;
  if (run.end == RunEnd::exited && run.code == 0) return std::nullopt;
  if (run.end == RunEnd::memory)
    return fmt::format("on a large input it needs more than the judge's {} MB", limits.megabytes);
  if (run.end == RunEnd::cpu_time || run.end == RunEnd::wall_time)
    return fmt::format("on a large input it takes longer than the judge's {} s", limits.seconds);
  return "on a large input it fails, as the rules may do there";
}

}  // namespace

codegen::Trial trial_for(const Problem& problem, rules::Budget& budget) {
  std::optional<processes::Tool> compiler;
  try {
    compiler = processes::cpp_compiler();
  } catch (const text::InputError&) {
    return nullptr;
  }
  const auto files = std::make_shared<std::optional<std::set<std::string>>>();
  return [&problem, &budget, compiler, files](const std::string& program) -> codegen::TrialResult {
    const format::InputFormat& format = problem.format();
    const std::string source =
        format.signature ? program + "\n" + codegen::cpp_harness(format) : program;
    const processes::Build build = processes::build_once(
        processes::program_cache_folder(), compiler->identity() + source,
        [&](const fs::path&, const fs::path& products) {
          return processes::compiler_complaint(compiler->run(
              {"-std=c++17", "-O2", "-x", "c++", "-", "-o", products / "program"}, source));
        });
    if (build.errors) return {.objection = "it cannot be timed, since it does not compile here"};
    if (!*files) *files = largest_files(format, budget);
    if ((*files)->empty())
      return {.objection = "it cannot be timed, since no large input could be made"};

    const JudgeLimits& limits = problem.info().limits;
    processes::Runner runner({build.folder / "program"});
    codegen::TrialResult result;
    for (const std::string& file : **files) {
      budget.check();
      const double seconds =
          std::min(limits.seconds, budget.limits().seconds - budget.seconds_spent());
      const processes::Run run = runner.run(
          file, {.seconds = seconds, .bytes = limits.megabytes << 20, .output_bytes = 1U << 28},
          budget.limits().stop);
      budget.check();
      result.objection = objection_to(run, limits);
      result.seconds = std::max(result.seconds, run.seconds);
      if (result.objection) break;
    }
    return result;
  };
}

}  // namespace referee::problems
