#include "patterns/proof/words/coding.hpp"

#include <algorithm>
#include <map>

#include "analysis/terms.hpp"
#include "patterns/point.hpp"
#include "patterns/proof/words/window.hpp"

namespace referee::patterns {
namespace {

using analysis::both;
using analysis::negation;
using analysis::plus;
using analysis::times;
using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

constexpr std::size_t kMostLettersInWords = 4;
constexpr Int128 kLongestCountTold = 8;
constexpr std::size_t kMostValuesChosen = 10;

std::vector<Int128> letters_of(const rules::Input& word) {
  std::vector<Int128> letters;
  if (word.members) {
    if (word.members->op != Op::members) throw Inexpressible();
    for (const Expr& each : word.members->operands) {
      if (each->op != Op::number) throw Inexpressible();
      letters.push_back(each->value);
    }
  } else if (word.low->op == Op::number && word.high->op == Op::number) {
    for (Int128 each = word.low->value;
         each <= word.high->value && letters.size() <= kMostLettersInWords; ++each)
      letters.push_back(each);
  }
  if (letters.empty()) throw Inexpressible();
  return letters;
}

class Coder {
 public:
  Coder(const Summary& summary, std::vector<Int128> letters, bool is_reversed,
        rules::Budget& budget)
      : summary_(summary),
        list_(summary.lists[0]),
        letters_(std::move(letters)),
        is_reversed_(is_reversed),
        budget_(budget),
        game_{.variables = summary.game.variables, .misere = summary.game.misere} {
    for (rules::Variable& each : game_.variables) each = {each.name};
    const Expr read = add_variable("code", rules::Role::input, 0);
    game_.inputs = {{.slot = read->slot, .low = number(1), .high = number(Int128{1} << 100)}};
    game_.lines = {{1}};
    code_ = add_state("word");
    std::vector<Expr> start{read};
    for (const SummarisedNumber& each : summary.numbers) {
      if (each.named->op != Op::number || each.is_signed) throw Inexpressible();
      known_[each.state->slot] = add_state(game_.name_of(each.state->slot));
      start.push_back(each.named);
    }
    game_.start = make(Op::part, std::move(start));
    before_ = analysis::new_variable(game_, "before");
    after_ = analysis::new_variable(game_, "after");
  }

  /// Nothing if a move raises the number.
  std::optional<rules::Game> code() && {
    known_[list_.length()->slot] = plus(before_, after_);
    for (const rules::Ending& ending : summary_.game.endings)
      game_.endings.push_back({ending.outcome, coded(ending.condition)});
    for (const ListMove& move : summary_.moves) {
      for (const Window& window : windows_of(move, list_)) {
        width_ = window.size;
        for (Int128 digits = 0; digits < place_value(width_); ++digits)
          add_move(move, window, digits);
      }
    }
    if (may_rise_) return std::nullopt;
    return std::move(game_);
  }

 private:
  Expr add_variable(const std::string& name, rules::Role role, std::size_t index) {
    game_.variables.push_back({name, role, index});
    return rules::variable(game_.variables.size() - 1);
  }

  Expr add_state(const std::string& name) {
    Expr variable = add_variable(name, rules::Role::state, game_.state.size());
    game_.state.push_back(variable->slot);
    return variable;
  }

  [[nodiscard]] Int128 place_value(Int128 place) const {
    return place == 0 ? 1 : std::ssize(letters_) * place_value(place - 1);
  }

  /// That a sum is at least 0, which counts the letters before the window, or after it, or both.
  [[nodiscard]] Expr is_not_negative(const Expr& sum) const {
    const Int128 before = analysis::factor_in(sum, before_->slot).value_or(2);
    const Int128 after = analysis::factor_in(sum, after_->slot).value_or(2);
    const auto [higher, lower] = is_reversed_ ? std::pair(after, before) : std::pair(before, after);
    if (before < 0 || after < 0) {
      if (before > 0 || after > 0) throw Inexpressible();
      return negation(is_not_negative(plus(times(sum, -1), -1)));
    }
    const std::optional<Int128> rest =
        analysis::constant_difference(sum, plus(times(before_, before), times(after_, after)));
    if (before > 1 || after > 1 || !rest || *rest < -kLongestCountTold) throw Inexpressible();
    if (*rest >= 0 || before + after == 0) return rules::truth(*rest >= 0);
    if (higher == 0) return analysis::at_most(number(place_value(-*rest)), lowest_);
    const Int128 least = place_value(width_ - *rest);
    return analysis::at_most(lower == 0 ? times(lowest_, least) : number(least), code_);
  }

  [[nodiscard]] Expr compared(Op op, const Expr& left, const Expr& right) const {
    const auto exceeds = [&](const Expr& one, const Expr& other, int by) {
      return is_not_negative(plus(analysis::minus(one, other), -by));
    };
    if (op == Op::member) {
      if (right->op != Op::range) throw Inexpressible();
      return both(exceeds(left, right->operands[0], 0), exceeds(right->operands[1], left, 0));
    }
    if (op == Op::less || op == Op::less_equal) return exceeds(right, left, op == Op::less ? 1 : 0);
    if (op == Op::greater || op == Op::greater_equal)
      return exceeds(left, right, op == Op::greater ? 1 : 0);
    const Expr are_equal = both(exceeds(left, right, 0), exceeds(right, left, 0));
    return op == Op::equal ? are_equal : negation(are_equal);
  }

  [[nodiscard]] Expr failure() const { return make(Op::divide, {code_, number(0)}); }

  /// With its value in place of each test or number that is fixed, and has one.
  Expr folded(const Expr& node) {
    if (!node->free_slots.empty() || node->type.is_list() || node->operands.empty()) return node;
    const std::optional<Int128> value =
        unless_faulty([&] { return std::optional(rules::Evaluator(game_, budget_).value(node)); });
    if (!value && node->type.is_number()) return failure();
    return !value                                 ? node
           : node->type == rules::Type::condition ? rules::truth(*value != 0)
                                                  : number(*value);
  }

  Expr coded(const Expr& expression) {
    const auto is_count = [&](std::size_t slot) {
      return slot == before_->slot || slot == after_->slot;
    };
    const Expr made = rewritten(expression, [&](const Expr& node) {
      if (node->op == Op::variable && known_.contains(node->slot)) return known_.at(node->slot);
      if (node->op == Op::logical_and && node->operands[0]->op == Op::truth)
        return node->operands[node->operands[0]->value != 0 ? 1 : 0];
      if (node->op == Op::choose && node->operands[0]->op == Op::truth)
        return node->operands[node->operands[0]->value != 0 ? 1 : 2];
      const bool tests_count = (is_comparison(node->op) || node->op == Op::member) &&
                               std::ranges::any_of(node->free_slots, is_count);
      return folded(tests_count ? compared(node->op, node->operands[0], node->operands[1]) : node);
    });
    const auto is_unknown = [&](std::size_t slot) {
      return slot < summary_.game.variables.size() || is_count(slot);
    };
    if (std::ranges::any_of(made->free_slots, is_unknown)) throw Inexpressible();
    return made;
  }

  /// Null if there is no such move, as where a letter would be negative.
  Expr rewritten_code(const ListMove& move, const Window& window, Int128 digits) {
    std::optional<std::vector<Expr>> written = letters_after(move, window, letters_in(digits));
    if (!written) return failure();
    if (is_reversed_) std::ranges::reverse(*written);
    Int128 value = 0;
    for (const Expr& each : *written) {
      const Expr letter = coded(each);
      if (letter->op != Op::number) return failure();
      if (letter->value < 0 && !list_.is_signed) return nullptr;
      const auto digit = std::ranges::find(letters_, letter->value);
      if (digit == letters_.end()) return failure();
      value = value * std::ssize(letters_) + (digit - letters_.begin());
    }
    const Int128 removed = width_ - std::ssize(*written);
    if (removed == 0) {
      may_rise_ = may_rise_ || value > digits;
      return plus(code_, times(lowest_, value - digits));
    }
    const Expr start = analysis::minus(code_, plus(below_, times(lowest_, digits)));
    return make(Op::add, {make(Op::divide, {start, number(place_value(removed))}),
                          plus(times(lowest_, value), below_)});
  }

  [[nodiscard]] std::vector<Expr> letters_in(Int128 digits) const {
    std::vector<Expr> letters;
    for (Int128 place = width_; place-- > 0;)
      letters.push_back(number(
          letters_[static_cast<std::size_t>(digits / place_value(place)) % letters_.size()]));
    if (is_reversed_) std::ranges::reverse(letters);
    return letters;
  }

  void add_move(const ListMove& move, const Window& window, Int128 digits) {
    budget_.spend(2000);
    lowest_ = analysis::new_variable(game_, "place");
    below_ = analysis::new_variable(game_, "below");
    const Expr before = window.is_at_start ? number(0) : before_;
    const Expr after = window.is_at_end ? number(0) : after_;
    known_[list_.length()->slot] = plus(plus(before, after), width_);
    const std::vector<Expr> letters = letters_in(digits);
    for (std::size_t index = 0; index < move.touches.size(); ++index) {
      const std::optional<std::size_t> cell = window.cell_of(window.touches[index]);
      known_[move.touches[index].item->slot] = cell ? letters[*cell] : number(letters_[0]);
    }
    const Expr highest = make(Op::divide, {code_, number(place_value(width_))});
    const Expr above = make(Op::modulo, {code_, times(lowest_, place_value(width_))});
    rules::MoveRule rule{
        .clauses = {
            {lowest_->slot, make(Op::powers, {number(letters_.size()), highest})},
            analysis::binding(below_->slot, make(Op::modulo, {code_, lowest_})),
            analysis::condition(analysis::equal(above, plus(below_, times(lowest_, digits))))}};
    for (const Expr& count :
         {window.is_at_start ? before_ : nullptr, window.is_at_end ? after_ : nullptr}) {
      if (count) rule.clauses.push_back(analysis::condition(is_not_negative(times(count, -1))));
    }
    if (window.chosen) known_[window.chosen->slot] = plus(before, -window.first);
    for_each_choice(move.choices, window.chosen, [&] {
      const Expr exists = coded(move.exists);
      const Expr code =
          are_same(exists, rules::truth(false)) ? nullptr : rewritten_code(move, window, digits);
      if (!code) return;
      std::vector<Expr> values{code};
      for (const Expr& each : move.numbers) values.push_back(coded(each));
      rules::MoveRule& own = game_.moves.emplace_back(rule);
      own.clauses.push_back(analysis::condition(exists));
      own.position = make(Op::part, std::move(values));
    });
  }

  /// But for the place, each must be from a few values that the window's letters fix.
  void for_each_choice(std::span<const Selection> choices, const Expr& place,
                       const std::function<void()>& visit) {
    budget_.spend(2000);
    if (choices.empty()) return visit();
    const auto& [variable, written] = choices.front();
    if (variable == place) return for_each_choice(choices.subspan(1), place, visit);
    const Expr set = coded(written);
    const auto is_number = [](const Expr& each) { return each->op == Op::number; };
    if ((set->op != Op::range && set->op != Op::members) ||
        !std::ranges::all_of(set->operands, is_number))
      throw Inexpressible();
    std::vector<Expr> values = set->op == Op::members ? set->operands : std::vector<Expr>();
    if (set->op == Op::range) {
      for (Int128 value = set->operands[0]->value; value <= set->operands[1]->value; ++value) {
        if (values.size() == kMostValuesChosen) throw Inexpressible();
        values.push_back(number(value));
      }
    }
    // It is no member, but the clauses before it may still fail.
    if (values.empty()) values.push_back(number(0));
    for (const Expr& value : values) {
      known_[variable->slot] = value;
      for_each_choice(choices.subspan(1), place, visit);
    }
  }

  const Summary& summary_;
  const SummarisedList& list_;
  std::vector<Int128> letters_;
  bool is_reversed_;
  rules::Budget& budget_;
  rules::Game game_;
  std::map<std::size_t, Expr> known_;  // what the summary's variables stand for
  Expr code_;
  bool may_rise_ = false;
  // Of the window in hand: its width, its lowest place value, the number that the digits below it
  // make, and stand-ins for how many letters come before it and after it.
  Int128 width_ = 0;
  Expr lowest_;
  Expr below_;
  Expr before_;
  Expr after_;
};

WordCoding coding_or_throw(const Summary& summary, rules::Budget& budget) {
  const rules::Game& game = summary.game;
  const SummarisedList& list = summary.lists[0];
  const auto is_draw = [](const rules::Ending& each) {
    return each.outcome == rules::Outcome::draw;
  };
  if (summary.lists.size() != 1 || !list.keeps_order || game.objective ||
      game.is_state(list.named->slot) || std::ranges::any_of(game.endings, is_draw))
    throw Inexpressible();
  const std::vector<Int128> read = letters_of(game.input_at(list.named->slot));
  std::vector<Int128> letters = read;
  for (const ListMove& move : summary.moves) {
    for (const Touch& touch : move.touches) {
      if (touch.after && touch.after->op == Op::number) letters.push_back(touch.after->value);
    }
  }
  std::ranges::sort(letters);
  letters.erase(std::ranges::unique(letters).begin(), letters.end());
  if (letters.size() < 2 || letters.size() > kMostLettersInWords) throw Inexpressible();
  for (const bool is_reversed : {false, true}) {
    do {
      if (std::optional<rules::Game> coded = Coder(summary, letters, is_reversed, budget).code())
        return {std::move(*coded), letters, read, is_reversed};
    } while (std::ranges::next_permutation(letters).found);
  }
  throw Inexpressible();
}

}  // namespace

std::optional<WordCoding> coding_of(const Summary& summary, rules::Budget& budget) {
  try {
    return coding_or_throw(summary, budget);
  } catch (const Inexpressible&) {
    return std::nullopt;
  }
}

}  // namespace referee::patterns
