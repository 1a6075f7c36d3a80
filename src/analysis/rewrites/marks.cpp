#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "analysis/rewrites/rewrites.hpp"
#include "analysis/simplify.hpp"

namespace referee::analysis {
namespace {

constexpr Int128 kMostCells = 61;
constexpr std::size_t kMostMarks = 3;

/// A list or a grid whose cells are as at the opening, unless a mask says that they hold its mark.
class Board {
 public:
  Board(Game& game, Expr opening, std::vector<Expr> sizes)
      : game_(game), opening_(std::move(opening)), sizes_(std::move(sizes)) {}

  std::vector<Expr> marks;
  std::vector<Expr> masks;

  void add_mark(const Expr& mark, const std::string& list_name) {
    if (std::ranges::any_of(marks, [&](const Expr& each) { return each->value == mark->value; }))
      return;
    const bool is_letter = mark->type == rules::Type::character &&
                           std::isalnum(static_cast<unsigned char>(mark->value)) != 0;
    masks.push_back(new_state_variable(
        game_, is_letter ? fmt::format("{}_{}", list_name, static_cast<char>(mark->value))
                         : list_name + "_mask"));
    marks.push_back(mark);
  }

  [[nodiscard]] Expr cells() const {
    return sizes_.size() == 1 ? sizes_[0] : make(Op::multiply, {sizes_[0], sizes_[1]});
  }

  [[nodiscard]] Expr meaning() {
    const std::vector<Clause> loops = over_cells();
    const std::vector<Expr> place = place_in(loops);
    Expr list = at_opening(place);
    for (std::size_t mark = marks.size(); mark-- > 0;)
      list = make(Op::choose, {has_bit(masks[mark], number_of(place)), marks[mark], list});
    for (std::size_t level = loops.size(); level-- > 0;)
      list = fold(Op::collect, list, {loops[level]});
    return list;
  }

  /// Each mask starts with the cells that hold its mark already, so that equal boards are equal.
  [[nodiscard]] std::vector<Expr> opening_masks() {
    std::vector<Expr> values;
    for (const Expr& mark : marks) {
      std::vector<Clause> loops = over_cells();
      const std::vector<Expr> place = place_in(loops);
      loops.push_back(condition(equal(at_opening(place), mark)));
      values.push_back(fold(Op::sum, bit(number_of(place)), std::move(loops)));
    }
    return values;
  }

  [[nodiscard]] std::vector<Expr> masks_after(const std::vector<Write>& writes,
                                              const Bounds& bounds) {
    std::vector<Expr> values = masks;
    for (const auto& [written_place, mark] : writes) {
      std::vector<Expr> place;
      place.reserve(written_place.size());
      for (const Expr& index : written_place)
        place.push_back(simplified(checked(index, sizes_[place.size()]), game_, bounds));
      const Expr cell = simplified(number_of(place), game_, bounds);
      for (std::size_t each = 0; each < marks.size(); ++each) {
        Expr& mask = values[each];
        const bool is_clear = bounds.proves(has_bit(masks[each], cell), false);
        if (marks[each]->value == mark->value) {
          // A sum shows that the move makes progress.
          mask = make(is_clear && mask == masks[each] ? Op::add : Op::bit_or, {mask, bit(cell)});
        } else if (!is_clear || mask != masks[each]) {
          mask = make(Op::bit_and, {mask, make(Op::subtract, {number(-1), bit(cell)})});
        }
      }
    }
    return values;
  }

  [[nodiscard]] Encoder encoder(std::size_t index) const {
    return
        [index, opening = opening_, literals = marks](Encoding& part, rules::Evaluator& evaluator) {
          std::vector<rules::Word> words(literals.size());
          std::size_t cell = 0;
          const auto take = [&](const auto& self, rules::Word now, rules::Word then,
                                int depth) -> bool {
            if (depth > 0) {
              return std::ranges::equal(rules::unpacked(now), rules::unpacked(then),
                                        [&](rules::Word one, rules::Word other) {
                                          return self(self, one, other, depth - 1);
                                        });
            }
            const auto mark = std::ranges::find(literals, now, &rules::Expression::value);
            if (mark != literals.end()) words[mark - literals.begin()] |= rules::Word{1} << cell;
            ++cell;
            return mark != literals.end() || now == then;
          };
          const bool fits =
              take(take, part.state[index], evaluator.value(opening), opening->type.depth);
          splice(part, index, words);
          return fits;
        };
  }

 private:
  static Expr checked(const Expr& index, const Expr& size) {
    const Expr place = index->op == Op::from_end ? plus(size, index->value) : index;
    return make(Op::provided,
                {both(at_most(number(0), place), make(Op::less, {place, size})), place});
  }

  std::vector<Clause> over_cells() {
    std::vector<Clause> loops;
    loops.reserve(sizes_.size());
    for (const Expr& size : sizes_)
      loops.push_back(
          {new_variable(game_, loops.empty() ? "i" : "j")->slot, range(number(0), plus(size, -1))});
    return loops;
  }

  static std::vector<Expr> place_in(const std::vector<Clause>& loops) {
    std::vector<Expr> place(loops.size());
    std::ranges::transform(loops, place.begin(),
                           [](const Clause& loop) { return rules::variable(*loop.slot); });
    return place;
  }

  [[nodiscard]] Expr number_of(const std::vector<Expr>& place) const {
    return place.size() == 1 ? place[0]
                             : make(Op::add, {make(Op::multiply, {place[0], sizes_[1]}), place[1]});
  }

  [[nodiscard]] Expr at_opening(const std::vector<Expr>& place) const {
    Expr cell = opening_;
    for (const Expr& index : place) cell = make(Op::element, {cell, index});
    return cell;
  }

  Game& game_;
  Expr opening_;
  std::vector<Expr> sizes_;
};

}  // namespace

Rewritten with_marks_as_masks(const Representation& from, std::size_t index,
                              rules::Budget& budget) {
  const std::size_t slot = from.game.state[index];
  const rules::Variable& variable = from.game.variables[slot];
  const Expr list = from.game.variable_at(slot);
  const Expr opening = only_asked_value(from, index, budget);
  if (!opening || opening->type != variable.type || variable.is_sorted || variable.type.depth > 2)
    return std::nullopt;

  Representation changed = from;
  Game& game = changed.game;
  const Bounds before = changed.bounds(budget);
  std::vector<Expr> sizes{before.length_of(opening)};
  if (variable.type.depth == 2)
    sizes.push_back(before.length_of(make(Op::element, {opening, new_variable(game, "row")})));
  Board board(game, opening, sizes);
  if (!game.is_fixed(board.cells()) || before.of(board.cells()).high > kMostCells)
    return std::nullopt;
  for (const MoveRule& move : game.moves) {
    const auto writes = move.position->op == Op::part
                            ? writes_in(move.position->operands[index], list)
                            : std::nullopt;
    if (!writes) return std::nullopt;
    for (const Write& write : *writes) {
      if (write.mark->op != Op::number || write.mark->value < 0) return std::nullopt;
      board.add_mark(write.mark, variable.name);
    }
  }
  if (board.marks.empty() || board.marks.size() > kMostMarks) return std::nullopt;

  // The conditions come first, since they tell which cells are clear.
  const Expr meaning = board.meaning();
  for (const Expr& mask : board.masks)
    changed.invariants.push_back(at_most(mask, plus(bit(board.cells()), -1)));
  for (MoveRule& move : game.moves) {
    Bounds inside = past_endings(game, changed.bounds(budget));
    for (Clause& clause : move.clauses) {
      clause.expression = simplified(replaced(clause.expression, slot, meaning), game, inside);
      inside.enter(clause);
    }
  }
  if (!convert_variable(
          changed, index, board.masks,
          [&](const Expr&, const Bounds&) { return board.opening_masks(); },
          [&](const Expr& value, const Bounds& there) {
            return board.masks_after(*writes_in(value, list), there);
          },
          budget))
    return std::nullopt;
  write_out(changed, slot, meaning, budget);
  changed.is_sparse = true;
  changed.changes.push_back(variable.name +
                            (board.masks.size() == 1 ? " as a bit mask" : " as bit masks"));
  changed.encoders.push_back(board.encoder(index));
  return changed;
}

}  // namespace referee::analysis
