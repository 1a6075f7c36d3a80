// Leaves and constants from the rules. A statement that speaks of a sum of digits, or of vowels,
// mostly has a solution that does.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/terms.hpp"
#include "patterns/leaves/leaves.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;
using rules::Type;

constexpr std::size_t kMostFromRules = 24;
constexpr std::size_t kLargestLeaf = 40;
constexpr std::size_t kMostConstants = 8;
constexpr Int128 kSmallAlphabet = 4;

/// What is done to each item of a slice may be done to those of the whole.
Expr whole_list_of(const Expr& list) {
  const bool is_part = list->op == Op::slice || list->op == Op::tail || list->op == Op::without;
  return is_part ? whole_list_of(list->operands[0]) : list;
}

class Harvest {
 public:
  explicit Harvest(const Question& question) : question_(question), game_(question.game()) {
    const Aim& aim = question.aim();
    if (!aim.names_state() && aim.subject != Subject::item)
      opening_ = aim.about ? aim.about : game_.start;
    if (opening_) gather(opening_, {});
    for (const rules::Ending& ending : game_.endings) gather(ending.condition, {});
    if (game_.objective) gather(game_.objective->at_end, {});
    for (const rules::MoveRule& move : game_.moves) {
      gather(rules::make({.op = Op::comprehension,
                          .operands = {move.position, move.score ? move.score : move.position},
                          .clauses = move.clauses}),
             {});
      const auto loops = std::ranges::count_if(
          move.clauses, [](const Clause& each) { return each.slot.has_value(); });
      if (loops == 1 && move.clauses.size() > 1 && move.clauses[0].slot)
        add(analysis::fold(Op::count, rules::truth(true), move.clauses));
    }
  }

  [[nodiscard]] std::vector<Leaf> leaves() const {
    std::vector<Leaf> all;
    for (const auto& [cost, size, text] : found_) {
      if (all.size() < kMostFromRules) all.push_back({text, cost});
    }
    return all;
  }

 private:
  void gather(const Expr& node, std::vector<Clause> loops) {
    if (node->size == 1) return;
    // A function's body is looked at with its argument in place.
    if (node->op == Op::bind)
      return gather(analysis::replaced(node->operands[0], *node->clauses[0].slot,
                                       node->clauses[0].expression->operands[0]),
                    loops);
    std::vector<Clause> used = loops;
    std::erase_if(used, [&](const Clause& loop) { return !rules::depends_on(node, *loop.slot); });
    const bool is_value = node->type.base != Type::Base::position && node->op != Op::range &&
                          node->op != Op::repeat && node->op != Op::with_item;
    if (is_value && used.empty()) add(node);
    // How far the opening is from an ending is often the length of play.
    if (is_comparison(node->op) && used.empty() && node->operands[0]->type == Type::integer &&
        !rules::is_number(node->operands[1], 0))
      add(analysis::minus(node->operands[0], node->operands[1]));
    if (is_value && used.size() == 1 && !node->type.is_list()) add_for_each(node, used[0]);
    for (const Clause& clause : node->clauses) {
      gather(clause.expression, loops);
      if (clause.slot) loops.push_back({clause.slot, whole_list_of(clause.expression)});
    }
    for (const Expr& operand : node->operands) gather(operand, loops);
  }

  void add_for_each(const Expr& node, const Clause& loop) {
    const bool is_over_items =
        loop.expression->op != Op::range || any_node(node, rules::is_list_variable);
    if (!is_over_items || node->op == Op::element) return;
    if (node->type != Type::condition) return add(analysis::fold(Op::collect, node, {loop}));
    add(analysis::fold(Op::count, node, {loop}));
    add(analysis::fold(Op::collect, make(Op::choose, {node, rules::number(1), rules::number(0)}),
                       {loop}));
  }

  void add(Expr leaf) {
    const auto is_named = [&](std::size_t slot) {
      return game_.is_state(slot) || game_.variables[slot].role == rules::Role::input;
    };
    const auto is_unwritable = [](const Expr& node) {
      return node->op == Op::with_item || node->op == Op::has_length;
    };
    if (leaf->size > kLargestLeaf || !std::ranges::all_of(leaf->free_slots, is_named) ||
        any_node(leaf, is_unwritable))
      return;
    if (!question_.aim().names_state() && game_.uses_position(leaf)) {
      if (!opening_ || opening_->op != Op::part) return;
      leaf = analysis::in_part(leaf, opening_, game_);
    }
    const auto is_variable = [&](std::size_t slot) {
      return std::ranges::count(question_.variables(), slot, &Question::Variable::slot) > 0;
    };
    // Among a few numbers, enumeration finds the rules' own small terms and counts at once.
    const bool is_trivial = question_.is_numeric() && !leaf->type.is_list() &&
                            (leaf->size < 4 || (!leaf->clauses.empty() &&
                                                leaf->clauses[0].expression->op == Op::range));
    if (leaf->free_slots.empty() || !std::ranges::all_of(leaf->free_slots, is_variable) ||
        is_trivial)
      return;
    // Folds of a number's divisors can imitate much that has a plainer cause.
    const int cost = (contains(leaf, Op::divisors) ? 4 : 0) + (leaf->size < 6    ? 3
                                                               : leaf->size < 12 ? 4
                                                               : leaf->size < 20 ? 5
                                                                                 : 7);
    found_.emplace(cost - (leaf->type == Type::integers && !question_.is_numeric() ? 1 : 0),
                   leaf->size, to_text(leaf, game_));
  }

  const Question& question_;
  const rules::Game& game_;
  Expr opening_;
  std::set<std::tuple<int, std::size_t, std::string>> found_;  // by cost and size
};

}  // namespace

std::vector<Leaf> leaves_of_rules(const Question& question) {
  std::vector<Leaf> leaves = Harvest(question).leaves();
  // A text of the rules may hold the mark of a loop.
  std::erase_if(leaves, [](const Leaf& leaf) { return leaf.text.find('$') != std::string::npos; });
  return leaves;
}

std::vector<synthesis::Term> constants_of(const Question& question) {
  using synthesis::Sort;
  std::map<std::pair<Sort, Int128>, int> costs{{{Sort::number, 0}, 2},
                                               {{Sort::number, 1}, 2},
                                               {{Sort::number, 2}, 2},
                                               {{Sort::number, 3}, 3},
                                               {{Sort::number, 4}, 4}};
  const auto look_in = [&](const Expr& expression) {
    std::ignore = any_node(expression, [&](const Expr& node) {
      const bool is_character = node->type == Type::character;
      if (node->op == Op::number && costs.size() < 5 + kMostConstants && node->value >= 0 &&
          node->value < INT32_MAX)
        costs.try_emplace({is_character ? Sort::character : Sort::number, node->value},
                          is_character ? 1 : 4);
      return false;
    });
  };
  rules::Game game = question.game();
  for (const rules::Input& input : game.inputs) {
    if (input.item == Type::character && input.members &&
        Int128{input.members->operands.size()} <= kSmallAlphabet)
      look_in(input.members);
  }
  analysis::for_each_expression(game, look_in);
  for (const Question::Variable& variable : question.variables()) {
    if (variable.type.base != Type::Base::character ||
        variable.limits.high - variable.limits.low >= kSmallAlphabet)
      continue;
    for (Int128 code = variable.limits.low; code <= variable.limits.high; ++code)
      costs.try_emplace({Sort::character, code}, 1);
  }
  std::vector<synthesis::Term> constants;
  constants.reserve(costs.size());
  for (const auto& [constant, cost] : costs)
    constants.push_back(
        synthesis::Term::constant(static_cast<synthesis::Number>(constant.second), constant.first)
            .costing(cost));
  return constants;
}

}  // namespace referee::patterns
