#include "reports/survey_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "rules/printer.hpp"

namespace referee::reports {
namespace {

using rules::Outcome;
using search::Survey;
using Row = std::vector<std::string>;

constexpr std::size_t kLineWidth = 100;

// The losing positions are what a reader looks for, so they alone stand out.
std::string outcome_mark(const Survey::Cell& cell) {
  if (!cell.outcome) return " ";
  return *cell.outcome == Outcome::loss ? "L" : *cell.outcome == Outcome::win ? "." : "D";
}

std::string grundy_mark(const Survey::Cell& cell) {
  return cell.grundy ? std::to_string(*cell.grundy) : cell.outcome ? "-" : " ";
}

/// The first column labels the rows. A table too wide for a line goes on below.
std::string aligned(const std::vector<Row>& rows) {
  std::size_t label_width = 0;
  std::size_t width = 0;
  for (const Row& row : rows) {
    label_width = std::max(label_width, row.front().size());
    for (std::size_t column = 1; column < row.size(); ++column)
      width = std::max(width, row[column].size() + 1);
  }
  const std::size_t fitting = (kLineWidth - std::min(label_width + 1, kLineWidth)) / width;
  const std::size_t columns = rows.front().size() - 1;
  const std::size_t per_block =
      columns <= fitting ? columns : std::max<std::size_t>(fitting / 10 * 10, 5);
  std::string text;
  for (std::size_t first = 1; first <= columns; first += per_block) {
    for (const Row& row : rows) {
      std::string line = fmt::format("{:>{}} ", row.front(), label_width);
      for (std::size_t column = first; column < std::min(first + per_block, row.size()); ++column) {
        line += fmt::format("{:>{}}", row[column], width);
      }
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    text += '\n';
  }
  return text;
}

Row header_of(std::string label, const Survey::Axis& axis) {
  Row header{std::move(label)};
  for (std::size_t index = 0; index < axis.size; ++index)
    header.push_back(fmt::to_string(axis.first + index));
  return header;
}

std::string line_text(const Survey& survey, SurveyStyle style) {
  std::vector<Row> rows{header_of(survey.axes()[0].name, survey.axes()[0])};
  const auto add_row = [&](const char* label, const auto& mark) {
    rows.push_back({label});
    for (const Survey::Cell& cell : survey.cells()) rows.back().push_back(mark(cell));
  };
  if (style.outcomes) add_row("outcome", outcome_mark);
  if (style.grundy) add_row("grundy", grundy_mark);
  return aligned(rows);
}

std::string runs_text(const Survey& survey) {
  const Survey::Axis& axis = survey.axes()[0];
  const std::vector<Survey::Cell>& cells = survey.cells();
  const std::size_t width = 2 * fmt::to_string(axis.first + axis.size).size() + 2;
  std::string text = fmt::format("{:>{}}  the player to move\n", axis.name, width);
  for (std::size_t first = 0, last = 0; first < cells.size(); first = ++last) {
    while (last + 1 < cells.size() && cells[last + 1].outcome == cells[first].outcome) ++last;
    if (!cells[first].outcome) continue;
    const std::string range = first == last
                                  ? fmt::to_string(axis.first + first)
                                  : fmt::format("{}..{}", axis.first + first, axis.first + last);
    text += fmt::format("{:>{}}  {}{}\n", range, width, verb_for(*cells[first].outcome),
                        last + 1 == cells.size() ? " (the table ends here)" : "");
  }
  return text + '\n';
}

std::string grid_text(const Survey& survey, SurveyStyle style) {
  const Survey::Axis& down = survey.axes()[0];
  const Survey::Axis& across = survey.axes()[1];
  std::vector<Row> rows{header_of(down.name + " \\ " + across.name, across)};
  for (std::size_t cell = 0; cell < survey.cells().size(); ++cell) {
    if (cell % across.size == 0) rows.push_back({fmt::to_string(down.first + cell / across.size)});
    rows.back().push_back((style.grundy ? grundy_mark : outcome_mark)(survey.cells()[cell]));
  }
  return aligned(rows);
}

std::string list_text(const Survey& survey, SurveyStyle style) {
  Row ranges;
  for (const Survey::Axis& axis : survey.axes()) {
    ranges.push_back(
        fmt::format("{} in {}..{}", axis.name, axis.first, axis.first + axis.size - 1));
  }
  std::string text =
      fmt::format("{} with {}:\n", style.grundy ? "The Grundy values" : "The positions that lose",
                  fmt::join(ranges, ", "));
  std::size_t line_start = text.size();
  for (std::size_t index = 0; index < survey.cells().size(); ++index) {
    const Survey::Cell& cell = survey.cells()[index];
    if (!cell.outcome || (cell.outcome == Outcome::win && !style.grundy)) continue;
    std::string entry = "  " + rules::part_text(survey.coordinates(index));
    entry += style.grundy                    ? ": " + grundy_mark(cell)
             : cell.outcome == Outcome::draw ? " draws"
                                             : "";
    if (text.size() - line_start + entry.size() > kLineWidth) line_start = (text += '\n').size();
    text += entry;
  }
  return text + "\n\n";
}

}  // namespace

std::string constants_text(const Survey& survey) {
  Row values;
  bool has_sample = false;
  for (const auto& [name, value, is_sample] : survey.constants()) {
    values.push_back(fmt::format("{} = {}", name, value));
    has_sample = has_sample || is_sample;
  }
  if (values.empty()) return "";
  return fmt::format("With {}{}", fmt::join(values, "; "),
                     has_sample ? " (a sample; choose with --set)" : "");
}

std::size_t count_runs(const Survey& survey) {
  std::size_t runs = 0;
  for (std::size_t cell = 0; cell < survey.cells().size(); ++cell) {
    if (cell == 0 || survey.cells()[cell].outcome != survey.cells()[cell - 1].outcome) ++runs;
  }
  return runs;
}

std::string survey_text(const Survey& survey, SurveyStyle style) {
  const std::size_t axes = survey.axes().size();
  const std::string start = survey.constants().empty() ? "" : constants_text(survey) + ":\n\n";
  if (axes == 0) {
    const Survey::Cell& only = survey.cells().front();
    return start + fmt::format("For the player to move it is a {}{}.\n",
                               name_of(only.outcome.value()),
                               only.grundy ? ", with Grundy value " + grundy_mark(only) : "");
  }
  if (axes > 2) return start + list_text(survey, style);
  if (style.as_runs) return start + runs_text(survey);
  const bool has_draws =
      std::ranges::count(survey.cells(), Outcome::draw, &Survey::Cell::outcome) > 0;
  const std::string legend =
      axes == 2 && style.grundy ? "Grundy values; the player to move loses at 0.\n"
      : style.outcomes ? fmt::format("The player to move loses at L{} and wins at each dot.\n",
                                     has_draws ? ", draws at D" : "")
                       : "";
  return start + (axes == 1 ? line_text(survey, style) : grid_text(survey, style)) + legend;
}

}  // namespace referee::reports
