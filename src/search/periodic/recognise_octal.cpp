// People write a take-and-break game in many ways, so its code is read off the moves of small
// heaps. What makes that exact is a check of the rules' shape. With x the heap and a the point of
// the cut, every expression must be linear in both, piece by piece, and the pieces may meet only
// within a fixed distance of a = 0, a = x / 2 and a = x, or at a fixed x. Far beyond that distance
// the moves of x + 2 are those of x, stretched. So a code that fits every heap up to there fits
// all.

#include <algorithm>
#include <set>
#include <utility>

#include "rules/evaluation/arithmetic.hpp"
#include "search/game_graph.hpp"
#include "search/periodic/recognise.hpp"

namespace referee::search {
namespace {

using rules::Expr;
using rules::Op;

constexpr Int128 kFarthestOffset = 160;

struct WrongShape {};

/// Each piece is `cut * a + half_heap * x / 2`, plus an offset of bounded size.
struct Pieces {
  using Slope = std::pair<Int128, Int128>;  // cut, half_heap
  std::set<Slope> slopes{{0, 0}};
  Int128 offset = 0;
};

class ShapeCheck {
 public:
  explicit ShapeCheck(rules::MoveGenerator& generator)
      : heap_(generator.game().state.front()), slots_(generator.evaluator().intervals()) {}

  /// The fixed distance. Throws WrongShape.
  Int128 reach_of(const rules::MoveRule& rule) {
    cut_.reset();
    for (const auto& [slot, expression] : rule.clauses) {
      if (!slot) {
        check_condition(expression);
      } else if (is_fixed(expression)) {
        slots_[*slot] = interval_of(*expression, slots_);
      } else {
        if (cut_ || expression->op != Op::range) throw WrongShape{};
        cut_ = slot;
        for (const Expr& end : expression->operands) check_boundary(rules::variable(*slot), end);
      }
    }
    const auto values = rules::fixed_values_of(rule.position);
    if (!values) throw WrongShape{};
    for (const Expr& value : *values) check_boundary(value, rules::number(0), 1);
    return reach_;
  }

 private:
  [[nodiscard]] bool is_fixed(const Expr& expression) const {
    return !uses(expression, [&](std::size_t slot) { return slot == heap_ || slot == cut_; });
  }

  void check_condition(const Expr& condition) {
    if (is_fixed(condition)) return;
    if (is_comparison(condition->op))
      return check_boundary(condition->operands[0], condition->operands[1]);
    if (condition->op != Op::logical_not && condition->op != Op::logical_and &&
        condition->op != Op::logical_or)
      throw WrongShape{};
    for (const Expr& operand : condition->operands) check_condition(operand);
  }

  void check_boundary(const Expr& one, const Expr& other, Int128 steepest = 2) {
    check_boundary(pieces_of(one), pieces_of(other), steepest);
  }

  void check_boundary(const Pieces& one, const Pieces& other, Int128 steepest = 2) {
    const Pieces difference = combined(one, other, -1);
    reach_ = std::max(reach_, difference.offset);
    for (const auto& [cut, half_heap] : difference.slopes) {
      const bool meets_in_place =
          cut == 0 || half_heap == 0 || half_heap == -cut || half_heap == -2 * cut;
      if (!meets_in_place || cut > steepest || cut < -steepest) throw WrongShape{};
    }
  }

  static Pieces combined(const Pieces& one, const Pieces& other, Int128 factor) {
    Pieces sum{{}, one.offset + other.offset * (factor < 0 ? -factor : factor)};
    for (const auto& left : one.slopes) {
      for (const auto& right : other.slopes) {
        const Pieces::Slope slope{left.first + factor * right.first,
                                  left.second + factor * right.second};
        if (rules::magnitude(slope.first) > 4 || rules::magnitude(slope.second) > 8)
          throw WrongShape{};
        sum.slopes.insert(slope);
      }
    }
    if (sum.offset > kFarthestOffset) throw WrongShape{};
    return sum;
  }

  Pieces halved(const Pieces& whole) {
    Pieces half{{}, whole.offset / 2 + 1};
    for (const auto& [cut, half_heap] : whole.slopes) {
      if (cut != 0 || half_heap != 2) throw WrongShape{};
      half.slopes.insert({0, 1});
    }
    return half;
  }

  Pieces pieces_of(const Expr& value) {
    if (value->type != rules::Type::integer) throw WrongShape{};
    if (is_fixed(value)) {
      const auto [low, high] = interval_of(*value, slots_);
      const UInt128 largest = std::max(rules::magnitude(low), rules::magnitude(high));
      if (largest > kFarthestOffset) throw WrongShape{};
      return {.offset = static_cast<Int128>(largest)};
    }
    const std::vector<Expr>& operands = value->operands;
    const auto is_two = [](const Expr& each) { return rules::is_number(each, 2); };
    switch (value->op) {
      case Op::variable:
        return {{value->slot == heap_ ? Pieces::Slope{0, 2} : Pieces::Slope{1, 0}}};
      case Op::add:
      case Op::subtract:
        return combined(pieces_of(operands[0]), pieces_of(operands[1]),
                        value->op == Op::add ? 1 : -1);
      case Op::multiply:
        if (!is_two(operands[0]) && !is_two(operands[1])) throw WrongShape{};
        return combined({}, pieces_of(operands[is_two(operands[0]) ? 1 : 0]), 2);
      case Op::divide:
        if (!is_two(operands[1]) || rules::contains(operands[0], Op::divide)) throw WrongShape{};
        return halved(pieces_of(operands[0]));
      case Op::min:
      case Op::max: {
        Pieces either = pieces_of(operands[0]);
        const Pieces other = pieces_of(operands[1]);
        check_boundary(either, other);
        either.slopes.insert(other.slopes.begin(), other.slopes.end());
        either.offset = std::max(either.offset, other.offset);
        return either;
      }
      default:
        throw WrongShape{};
    }
  }

  std::size_t heap_;
  std::optional<std::size_t> cut_;
  std::vector<rules::Interval> slots_;
  Int128 reach_ = 0;
};

/// For each amount taken, and each size of the smaller heap left (0 if fewer than two are), whether
/// that is a move.
using Moves = std::vector<std::vector<bool>>;

Moves moves_from(Int128 heap, std::size_t most_taken, rules::MoveGenerator& generator) {
  Moves moves;
  while (moves.size() <= most_taken) {
    generator.budget().spend(16 + static_cast<std::uint64_t>(heap) / 2);
    moves.emplace_back(static_cast<std::size_t>(heap) / 2 + 1);
  }
  generator.for_each_move({&heap, 1}, Player::first, [&](const rules::Sum& option) {
    Int128 taken = heap;
    Int128 smaller = heap;
    int heaps = 0;
    for (const Int128 size : option.values) {
      if (size == 0) continue;
      taken -= size;
      smaller = std::min(smaller, size);
      ++heaps;
    }
    if (heaps > 2 || taken < (heaps == 2 ? 0 : 1) || taken > most_taken) throw WrongShape{};
    moves[static_cast<std::size_t>(taken)][heaps == 2 ? static_cast<std::size_t>(smaller) : 0] =
        true;
    return true;
  });
  return moves;
}

bool fits(const OctalCode& code, std::size_t heap, const Moves& moves) {
  for (std::size_t taken = 0; taken < moves.size() && taken <= heap; ++taken) {
    const std::size_t left = heap - taken;
    const std::uint8_t digit = code.digits[taken];
    if (moves[taken][0] != ((digit & (left == 0 ? kLeavesNothing : kLeavesOneHeap)) != 0))
      return false;
    for (std::size_t smaller = 1; 2 * smaller <= left; ++smaller) {
      const bool allowed =
          (digit & kLeavesTwoHeaps) != 0 && !(code.unequal_heaps && 2 * smaller == left);
      if (moves[taken][smaller] != allowed) return false;
    }
  }
  return true;
}

std::optional<OctalCode> read_code(rules::MoveGenerator& generator, std::size_t reach) {
  const std::size_t most_taken = 2 * reach + 2;
  const std::size_t far = 16 * reach + 32;
  OctalCode code{std::vector<std::uint8_t>(most_taken + 1)};
  for (const std::size_t heap : {far, far + 1}) {
    const Moves moves = moves_from(heap, most_taken, generator);
    for (std::size_t taken = 0; taken <= most_taken; ++taken) {
      if (moves[taken][0]) code.digits[taken] |= kLeavesOneHeap;
      if (moves[taken][1]) code.digits[taken] |= kLeavesTwoHeaps;
      if (moves[taken][1] && !moves[taken][(heap - taken) / 2]) code.unequal_heaps = true;
    }
  }
  for (std::size_t heap = 0; heap < far + 4; ++heap) {
    const Moves moves = moves_from(heap, most_taken, generator);
    if (heap <= most_taken && moves[heap][0]) code.digits[heap] |= kLeavesNothing;
    if (!fits(code, heap, moves)) return std::nullopt;
  }
  while (code.digits.size() > 1 && code.digits.back() == 0) code.digits.pop_back();
  return code;
}

}  // namespace

std::optional<OctalCode> recognise_octal(rules::MoveGenerator& generator) {
  if (!is_heap_game(generator.game()) || !generator.game().endings.empty()) return std::nullopt;
  try {
    ShapeCheck check(generator);
    Int128 reach = 0;
    for (const rules::MoveRule& rule : generator.game().moves) reach = check.reach_of(rule);
    return read_code(generator, static_cast<std::size_t>(reach));
  } catch (const WrongShape&) {
    return std::nullopt;
  } catch (const rules::OutOfBudget&) {
    throw;
  } catch (const text::Error&) {
    // The general search reports the fault, if play ever meets it.
    return std::nullopt;
  }
}

}  // namespace referee::search
