#include "problems/games/position_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "figures/lettering.hpp"
#include "rules/printer.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

using format::Value;
using rules::Type;

std::string as_in_statement(const Value& value, Type type) {
  if (type == Type::character)
    return text::printable(std::string(1, static_cast<char>(std::get<Int128>(value))));
  if (!type.is_list()) return rules::literal_text(value, type);
  if (length_of(value) == 0) return "(empty)";
  if (type == Type::text) return text::printable(std::get<std::string>(value));
  std::vector<std::string> items(length_of(value));
  for (std::size_t index = 0; index < items.size(); ++index)
    items[index] = as_in_statement(item_of(value, index), type.item());
  return fmt::to_string(fmt::join(items, type.depth == 1 ? " " : type.depth == 2 ? " / " : " // "));
}

}  // namespace

std::string shown(search::Engine& engine, rules::Part part) {
  const rules::Game& game = engine.game();
  const auto is_number = [&](std::size_t slot) {
    return game.variables[slot].type == Type::integer;
  };
  if (std::ranges::all_of(game.state, is_number)) return engine.text_of(part);
  std::vector<std::string> texts;
  for (const Value& value : engine.values_of(part)) {
    const rules::Variable& variable = game.variables[game.state[texts.size()]];
    texts.push_back((game.state.size() > 1 ? variable.name + " = " : "") +
                    as_in_statement(value, variable.type));
  }
  return fmt::to_string(fmt::join(texts, "; "));
}

std::string shown(search::Engine& engine, const rules::Sum& sum) {
  return search::to_text(sum, [&](rules::Part part) { return shown(engine, part); });
}

bool is_short(search::Engine& engine, const rules::Sum& sum) {
  constexpr std::size_t kLongestSum = 40;
  return sum.is_one_part() || shown(engine, sum).size() <= kLongestSum;
}

std::string mentioned(search::Engine& engine, const rules::Sum& sum) {
  if (is_short(engine, sum)) return quotation(shown(engine, sum));
  mpz_class parts = 0;
  for (const Int128 count : sum.counts) parts += format::to_big(count);
  return fmt::format("a sum of {} parts", parts.get_str());
}

std::string quotation(const std::string& words) {
  constexpr double kLongestQuotation = 300;
  return figures::shortened(words, kLongestQuotation, figures::kColumns);
}

std::string result_text(search::Engine& engine, const search::Position& position,
                        const search::Move& move) {
  const rules::Sum& parts = position.parts;
  return (parts.is_one_part() ? "" : shown(engine, parts.part(move.part)) + " -> ") +
         shown(engine, move.result);
}

std::string move_text(search::Engine& engine, const search::Position& position,
                      const search::Move& move) {
  return result_text(engine, position, move) +
         (move.score != 0 ? fmt::format(" (scoring {})", move.score) : "") +
         (move.again ? " (again)" : "");
}

std::vector<std::string> board_lines(search::Engine& engine, const rules::Sum& sum) {
  const rules::Game& game = engine.game();
  const auto is_board = [&](std::size_t slot) { return game.variables[slot].type.depth == 2; };
  if (!sum.is_one_part() || std::ranges::none_of(game.state, is_board)) return {};
  const std::vector<Value> values = engine.values_of(sum.part(0));
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const rules::Variable& variable = game.variables[game.state[index]];
    if (!is_board(game.state[index]) || length_of(values[index]) == 0) {
      lines.push_back(
          fmt::format("{} = {}", variable.name, as_in_statement(values[index], variable.type)));
      continue;
    }
    if (values.size() > 1) lines.push_back(variable.name + " =");
    for (const Value& row : std::get<format::Rows>(values[index]).items)
      lines.push_back((values.size() > 1 ? "  " : "") + as_in_statement(row, variable.type.item()));
  }
  return lines;
}

}  // namespace referee::problems
