#include "reports/small_cases_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "text/display.hpp"

namespace referee::reports {
namespace {

using problems::SmallCases;
using text::on_one_line;

constexpr std::size_t kWidthOfGroup = 100;
constexpr std::size_t kLinesOfGroup = 5;
constexpr std::size_t kMostGroups = 16;

std::string group_text(const SmallCases::Group& group, bool shows_all) {
  std::vector<std::string> entries(group.inputs.size());
  std::ranges::transform(group.inputs, entries.begin(), on_one_line);
  const std::size_t width = std::ranges::max(entries, {}, &std::string::size).size() + 4;
  const std::size_t columns = std::max<std::size_t>(kWidthOfGroup / width, 1);
  const std::size_t shown =
      shows_all ? entries.size() : std::min(entries.size(), columns * kLinesOfGroup);
  std::string text =
      fmt::format("{}  ({})\n", on_one_line(group.answer), text::counted(entries.size(), "case"));
  for (std::size_t first = 0; first < shown; first += columns) {
    std::string line = "  ";
    for (std::size_t index = first; index < std::min(first + columns, shown); ++index)
      line += fmt::format("{:<{}}", entries[index], width);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text +
         (shown < entries.size() ? fmt::format("  and {} more\n", entries.size() - shown) : "");
}

}  // namespace

std::string small_cases_text(const SmallCases& cases, bool shows_all) {
  std::string text =
      cases.solved == 0
          ? "No small case could be solved.\n"
          : fmt::format("The smallest {}{}, by answer; a slash parts the lines of one:\n\n",
                        text::counted(cases.solved, "case"),
                        cases.has_left_out_reorderings ? " up to order" : "");
  const std::size_t shown =
      shows_all ? cases.groups.size() : std::min(cases.groups.size(), kMostGroups);
  for (const SmallCases::Group& group : std::span(cases.groups).first(shown))
    text += group_text(group, shows_all);
  if (shown < cases.groups.size())
    text += fmt::format("and {} more\n", text::counted(cases.groups.size() - shown, "answer"));
  if (cases.out_of_reach > 0)
    text += fmt::format("Left out, as a short search has no answer for them: {}.\n",
                        text::counted(cases.out_of_reach, "case"));
  return text + '\n';
}

problems::Json small_cases_json(const SmallCases& cases) {
  problems::Json groups = problems::Json::array();
  for (const auto& [answer, inputs] : cases.groups)
    groups.push_back({{"answer", answer}, {"inputs", inputs}});
  return groups;
}

figures::Panel small_cases_panel(const SmallCases& cases) {
  constexpr std::size_t kShown = 3;
  figures::Table table{.rows = {{"answer", "cases", "the smallest", "", ""}}};
  for (const auto& [answer, inputs] :
       std::span(cases.groups).first(std::min(cases.groups.size(), kMostGroups))) {
    table.rows.push_back({on_one_line(answer), std::to_string(inputs.size())});
    for (std::size_t index = 0; index < kShown; ++index)
      table.rows.back().push_back(index < inputs.size() ? on_one_line(inputs[index]) : "");
  }
  return {"The smallest cases, by answer", table};
}

}  // namespace referee::reports
