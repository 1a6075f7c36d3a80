// Leaves from the variables alone.

#include <fmt/format.h>

#include <algorithm>

#include "patterns/leaves/leaves.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

using rules::Op;
using rules::Type;

/// Whether the list only gives a sorted state or the parts of a sum.
bool is_unordered(std::size_t slot, const Question& question) {
  const rules::Game& game = question.game();
  if (question.aim().names_state() || question.aim().about ||
      std::ranges::count(game.constants(), slot) > 0)
    return false;
  const rules::Expression& start = *game.start;
  const auto is_the_list = [&](const rules::Expr& each) { return is_variable(each, slot); };
  if (start.op == Op::comprehension)
    return start.clauses.size() == 1 && is_the_list(start.clauses[0].expression) &&
           !uses(start.operands[0], slot);
  for (std::size_t index = 0; index < start.operands.size(); ++index) {
    const rules::Expr& value = start.operands[index];
    if (uses(value, slot) && (start.op != Op::part || !is_the_list(value) ||
                              !game.variables[game.state[index]].is_sorted))
      return false;
  }
  return true;
}

const rules::Input* input_of(const Question::Variable& variable, const rules::Game& game) {
  return game.is_state(variable.slot) ? nullptr : &game.input_at(variable.slot);
}

void add_words(const Question::Variable& variable, const rules::Input& input,
               const rules::Game& game, std::vector<Leaf>& leaves) {
  for (const rules::Expr& word : input.members->operands) {
    const std::string text = to_text(word, game);
    leaves.push_back({variable.type == Type::text
                          ? fmt::format("{} == {}", variable.name, text)
                          : fmt::format("[$w == {} ? 1 : 0 for $w in {}]", text, variable.name)});
  }
}

// Among a few numbers, two with the same limits often play the same part.
void add_orders(const Question::Variable& variable, const Question& question,
                std::vector<Leaf>& leaves) {
  constexpr std::size_t kFewVariables = 4;
  const auto is_number = [](const Question::Variable& each) { return each.type == Type::integer; };
  if (question.variables().size() > kFewVariables) return;
  const bool has_only_numbers = std::ranges::all_of(question.variables(), is_number);
  for (const Question::Variable& other : question.variables()) {
    if (other.slot >= variable.slot || !is_number(other) ||
        other.limits.low != variable.limits.low || other.limits.high != variable.limits.high)
      continue;
    for (const char* pattern : {"min({}, {})", "max({}, {})", "{} + {}"})
      leaves.push_back({fmt::format(fmt::runtime(pattern), other.name, variable.name),
                        has_only_numbers ? 4 : 5});
  }
}

void add_rows(const Question::Variable& variable, const Question& question,
              std::vector<Leaf>& leaves) {
  const std::string& rows = variable.name;
  leaves.insert(leaves.end(),
                {{fmt::format("flatten({})", rows), 2},
                 {fmt::format("[[$r[$j] for $r in {0}] for $j in indices({0}[0])]", rows), 2},
                 {fmt::format("{}[0]", rows), 4},
                 {fmt::format("{}[-1]", rows), 4},
                 {fmt::format("[{0}[$i][$i] for $i in indices({0})]", rows), 5},
                 {fmt::format("[len($r) for $r in runs(sorted({}))]", rows), 4}});
  const rules::Input* input = input_of(variable, question.game());
  const bool is_ragged =
      input != nullptr && input->width && (input->shortest || contains(input->width, Op::current));
  if (is_ragged)
    leaves.push_back({fmt::format("[$r[len($r) / 2] for $r in {} if len($r) % 2 == 1]", rows), 3});
  if (variable.type.base == Type::Base::integer && !is_ragged) {
    for (const int colour : {0, 1})
      leaves.push_back({fmt::format("[{0}[$i][$j] for $i in indices({0}) for $j in "
                                    "indices({0}[$i]) if ($i + $j) % 2 == {1}]",
                                    rows, colour),
                        5});
  }
  for (const Question::Variable& other : question.variables()) {
    if (other.slot < variable.slot && other.type == variable.type)
      leaves.push_back({fmt::format("count($w in {} for $w in {})", other.name, rows), 4});
  }
}

}  // namespace

std::vector<Leaf> leaves_of_variables(const Question& question) {
  const rules::Game& game = question.game();
  std::vector<Leaf> leaves;
  for (const Question::Variable& variable : question.variables()) {
    const rules::Input* input = input_of(variable, game);
    if (input != nullptr && input->item == Type::text && input->members &&
        input->members->op == Op::members) {
      add_words(variable, *input, game, leaves);
      continue;
    }
    if (!variable.type.is_list()) {
      leaves.push_back({variable.name, synthesis::kCostOfVariable, true});
      add_orders(variable, question, leaves);
      // A bound on a move is mostly one less than a period.
      if (variable.type == Type::integer && std::ranges::count(game.constants(), variable.slot) > 0)
        leaves.push_back({variable.name + " + 1", 3});
      continue;
    }
    const std::string list =
        is_unordered(variable.slot, question) ? "sorted(" + variable.name + ")" : variable.name;
    leaves.insert(leaves.end(), {{list, 1, true}, {"len(" + variable.name + ")"}});
    if (list == variable.name)
      leaves.insert(leaves.end(), {{fmt::format("{0} == reversed({0})", list), 5},
                                   {fmt::format("{0} == sorted({0})", list), 5}});
    if (variable.type.depth == 2) add_rows(variable, question, leaves);
    if (variable.type == Type::text && variable.limits.low >= '0' && variable.limits.high <= '9')
      leaves.push_back({"[$c - '0' for $c in " + list + "]", 2});
    for (const Question::Variable& other : question.variables()) {
      if (other.slot >= variable.slot || other.type != variable.type || other.type.depth > 1)
        continue;
      for (const char* pattern : {"{} + {}", "{} == {}", "{} == reversed({})"})
        leaves.push_back({fmt::format(fmt::runtime(pattern), other.name, variable.name), 5});
    }
  }
  return leaves;
}

}  // namespace referee::patterns
