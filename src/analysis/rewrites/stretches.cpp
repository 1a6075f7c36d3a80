#include <algorithm>
#include <map>

#include "analysis/rewrites/rewrites.hpp"
#include "analysis/simplify.hpp"

namespace referee::analysis {
namespace {

// A table has a place for each start and length of a stretch.
constexpr Int128 kLongestRow = 5000;

/// A move that fills neighbouring blank cells.
struct Filling {
  std::size_t loop = 0;  ///< the clause that chooses the place
  Expr first_cell;
  std::vector<Expr> marks;
};

/// The places that the condition needs to hold a literal, each with that literal.
std::vector<std::pair<Expr, Expr>> cells_fixed_by(const Expr& holds, const Expr& list) {
  std::vector<std::pair<Expr, Expr>> cells;
  if (holds->builtin == nullptr || holds->builtin->name != "==") return cells;
  for (const std::size_t side : {0, 1}) {
    const Expr& read = holds->operands[side];
    const Expr& written = holds->operands[1 - side];
    if (read->operands.empty() || !are_same(read->operands[0], list)) continue;
    if (read->op == Op::element) cells.emplace_back(read->operands[1], written);
    if (read->op != Op::slice || written->op != Op::members) continue;
    for (const Expr& item : written->operands)
      cells.emplace_back(plus(read->operands[1], std::ssize(cells)), item);
  }
  std::erase_if(cells, [](const auto& cell) { return cell.second->op != Op::number; });
  return cells;
}

/// The writes themselves cannot, since they are to cells that have been read.
bool may_fail_before_writing(MoveRule move, const Filling& filling, const Bounds& bounds) {
  move.position = make(Op::members, filling.marks);
  return may_fail(move, bounds);
}

/// The state is one longest stretch of blank cells, and what the two cells beside it hold.
class StretchRewrite {
 public:
  StretchRewrite(Game& game, Expr opening, Expr length)
      : game_(game),
        list_(game.variable_at(game.state[0])),
        opening_(std::move(opening)),
        length_(std::move(length)),
        first_(new_state_variable(game, "first")),
        count_(new_state_variable(game, "count")) {}

  /// False unless the move fills blank cells, reads no further than their neighbours, and cannot
  /// fail. Call it for every move before the rest.
  bool take(MoveRule& move, Bounds bounds) {
    bounds.assume(equal(make(Op::length, {list_}), length_));
    std::optional<Filling> filling = filling_of(move);
    if (!filling || may_fail_before_writing(move, *filling, bounds)) return false;
    bool is_local = true;
    const auto in_stretch = [&](const Expr& expression) {
      return rewritten(expression, [&](const Expr& node) {
        if (node->operands.empty() || !are_same(node->operands[0], list_)) return node;
        const Expr read = looked_up(node, *filling);
        is_local = is_local && read;
        return read ? read : node;
      });
    };
    for (Clause& clause : move.clauses) clause.expression = in_stretch(clause.expression);
    std::ranges::transform(filling->marks, filling->marks.begin(), in_stretch);

    bounds.enter(move.clauses);
    const auto reads_more = [&](const Clause& each) {
      return depends_on(each.expression, list_->slot);
    };
    const auto is_mark = [&](const Expr& mark) {
      return !depends_on(mark, list_->slot) && bounds.proves(equal(mark, blank_), false) &&
             (game_.variables[list_->slot].is_signed || !bounds.may_be_negative(mark));
    };
    fillings_.push_back(*filling);
    return is_local && std::ranges::none_of(move.clauses, reads_more) &&
           std::ranges::all_of(filling->marks, is_mark);
  }

  void split_moves() {
    for (std::size_t index = 0; index < fillings_.size(); ++index) {
      const auto& [loop, first_cell, marks] = fillings_[index];
      MoveRule& move = game_.moves[index];
      const Expr place = rules::variable(*move.clauses[loop].slot);
      const Expr after = plus(first_cell, std::ssize(marks));
      const std::vector<Expr> ends = move.clauses[loop].expression->operands;
      move.clauses[loop].expression =
          range(greatest_of(ends[0], minus(first_, minus(first_cell, place))),
                least_of(ends[1], minus(end(), minus(after, place))));
      move.position =
          make(Op::side_by_side, {part(first_, minus(first_cell, first_), before_, marks.front()),
                                  part(after, minus(end(), after), marks.back(), after_)});
    }
  }

  [[nodiscard]] Expr opening_parts() {
    const Expr first = new_variable(game_, "first");
    const Expr last = new_variable(game_, "last");
    const Expr inner = new_variable(game_, "i");
    const Expr last_place = plus(length_, -1);
    const auto is_blank = [&](const Expr& place) {
      return equal(make(Op::element, {opening_, place}), blank_);
    };
    const auto beside = [&](const Expr& place, int step, const Expr& edge) {
      return make(Op::choose, {step < 0 ? at_most(place, edge) : at_most(edge, place), blank_,
                               make(Op::element, {opening_, plus(place, step)})});
    };
    const Expr before = beside(first, -1, number(0));
    const Expr after = beside(last, 1, last_place);
    const auto stops = [&](const Expr& is_at_edge, const Expr& neighbour) {
      return condition(make(Op::logical_or, {is_at_edge, negation(equal(neighbour, blank_))}));
    };
    return fold(Op::comprehension, part(first, plus(minus(last, first), 1), before, after),
                {{first->slot, range(number(0), last_place)},
                 condition(is_blank(first)),
                 stops(equal(first, number(0)), before),
                 {last->slot, range(first, last_place)},
                 stops(equal(last, last_place), after),
                 condition(fold(Op::all, is_blank(inner), {{inner->slot, range(first, last)}}))});
  }

  [[nodiscard]] std::vector<Expr> state() const {
    return part(first_, count_, before_, after_)->operands;
  }
  [[nodiscard]] std::vector<Expr> invariants() const {
    return {at_most(first_, length_), at_most(count_, length_), at_most(end(), length_)};
  }

  [[nodiscard]] Splitter splitter() const {
    return
        [blank = blank_->value, length = length_, keeps = std::pair<bool, bool>(before_, after_)](
            const Encoding& whole, rules::Evaluator& evaluator, std::vector<Encoding>& parts) {
          const rules::List cells = rules::unpacked(whole.state[0]);
          for (std::size_t first = 0, end = 0; first < cells.size(); first = ++end) {
            while (end < cells.size() && cells[end] == blank) ++end;
            if (end == first) continue;
            std::vector<rules::Word> state{first, end - first};
            if (keeps.first) state.push_back(first > 0 ? cells[first - 1] : blank);
            if (keeps.second) state.push_back(end < cells.size() ? cells[end] : blank);
            parts.push_back({std::move(state), whole.mover});
          }
          return evaluator.value(length) == std::ssize(cells);
        };
  }

 private:
  [[nodiscard]] Expr end() const { return plus(first_, count_); }

  [[nodiscard]] Expr part(const Expr& first, const Expr& count, const Expr& before,
                          const Expr& after) const {
    std::vector<Expr> values{first, count};
    if (before_) values.push_back(before);
    if (after_) values.push_back(after);
    return make(Op::part, std::move(values));
  }

  std::optional<Filling> filling_of(const MoveRule& move) {
    const auto writes =
        move.position->op == Op::part ? writes_in(move.position->operands[0], list_) : std::nullopt;
    if (!writes || writes->empty()) return std::nullopt;
    const auto loop = std::ranges::find_if(move.clauses, [&](const Clause& clause) {
      return clause.slot && clause.expression->op == Op::range &&
             constant_difference(writes->front().place[0], rules::variable(*clause.slot));
    });
    if (loop == move.clauses.end()) return std::nullopt;
    std::map<Int128, Expr> marks;  // by their distance from the loop's variable
    const Expr place = rules::variable(*loop->slot);
    for (const Write& write : *writes) {
      const std::optional<Int128> offset = constant_difference(write.place[0], place);
      if (!offset || !needs_blank(move, write.place[0])) return std::nullopt;
      marks[*offset] = write.mark;
    }
    if (marks.rbegin()->first - marks.begin()->first >= std::ssize(marks)) return std::nullopt;
    Filling filling{static_cast<std::size_t>(loop - move.clauses.begin()),
                    plus(place, marks.begin()->first)};
    for (const auto& [offset, mark] : marks) filling.marks.push_back(mark);
    return filling;
  }

  bool needs_blank(const MoveRule& move, const Expr& place) {
    for (const Clause& clause : move.clauses) {
      if (clause.slot) continue;
      for (const auto& [fixed, literal] : cells_fixed_by(clause.expression, list_)) {
        if (constant_difference(fixed, place) != 0) continue;
        if (!blank_) blank_ = literal;
        return blank_->value == literal->value && blank_->type == list_->type.item();
      }
    }
    return false;
  }

  /// What a cell of the stretch holds, or one next to it.
  Expr cell_at(const Expr& place, bool may_be_before, bool may_be_after) {
    const auto border = [&](Expr& variable, const char* name) {
      if (variable) return variable;
      const std::size_t slot = new_state_variable(game_, name)->slot;
      game_.variables[slot].type = list_->type.item();
      game_.variables[slot].is_signed = game_.variables[list_->slot].is_signed;
      return variable = game_.variable_at(slot);
    };
    Expr cell = blank_;
    if (may_be_after)
      cell = make(Op::choose, {at_most(end(), place), border(after_, "after"), cell});
    if (may_be_before)
      cell = make(Op::choose, {at_most(first_, place), cell, border(before_, "before")});
    return cell;
  }

  /// What a function of the list gives, or null if the stretch does not tell.
  Expr looked_up(const Expr& read, const Filling& filling) {
    if (read->op == Op::length) return length_;
    if (read->op != Op::element && read->op != Op::slice) return nullptr;
    const Expr& low = read->operands[1];
    const Expr high = read->op == Op::slice ? plus(read->operands[2], -1) : low;
    const std::optional<Int128> from = constant_difference(low, filling.first_cell);
    const std::optional<Int128> to = constant_difference(high, filling.first_cell);
    const Int128 width = std::ssize(filling.marks);
    if (!from || !to || *from < -1 || *to > width || *to < *from) return nullptr;
    if (read->op == Op::element) return cell_at(low, *from < 0, *to == width);
    const Expr place = new_variable(game_, "i");
    return fold(Op::collect, cell_at(place, *from < 0, *to == width),
                {{place->slot, range(low, least_of(high, plus(length_, -1)))}});
  }

  Game& game_;
  Expr list_;
  Expr opening_;
  Expr length_;
  Expr first_;
  Expr count_;
  Expr blank_;
  // Null unless some move reads them.
  Expr before_;
  Expr after_;
  std::vector<Filling> fillings_;  // for each move
};

}  // namespace

Rewritten with_stretches_apart(const Representation& from, rules::Budget& budget) {
  if (!may_fall_apart(from.game) || from.game.moves.empty()) return std::nullopt;
  const rules::Variable& whole = from.game.variables[from.game.state[0]];
  const Expr opening = only_asked_value(from, 0, budget);
  const Bounds before = from.bounds(budget);
  if (!opening || opening->type != whole.type || whole.type.depth != 1 || whole.is_sorted ||
      before.most_members(opening) > kLongestRow)
    return std::nullopt;

  Representation changed = from;
  Game& game = changed.game;
  StretchRewrite rewrite(game, opening, before.length_of(opening));
  for (MoveRule& move : game.moves) {
    if (!rewrite.take(move, changed.bounds(budget))) return std::nullopt;
  }
  rewrite.split_moves();
  rewrite_asked_parts(game, Bounds(game, budget),
                      [&](const Expr&, const Bounds&) { return rewrite.opening_parts(); });
  game.variables[game.state[0]].role = rules::Role::loop;
  game.state.clear();
  for (const Expr& variable : rewrite.state()) game.state.push_back(variable->slot);
  changed.invariants = rewrite.invariants();
  simplify_play(game, changed.bounds(budget));
  changed.splitters.push_back(rewrite.splitter());
  changed.changes.push_back(whole.name + " as a sum of its blank stretches");
  return changed;
}

}  // namespace referee::analysis
