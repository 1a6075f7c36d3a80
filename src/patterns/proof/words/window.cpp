#include "patterns/proof/words/window.hpp"

#include <algorithm>

#include "analysis/terms.hpp"

namespace referee::patterns {
namespace {

using analysis::constant_difference;
using rules::Expr;
using rules::Interval;

constexpr Int128 kWidestWindow = 4;

bool is_among_places(const Expr& set, const Expr& length) {
  return set->op == rules::Op::range &&
         constant_difference(set->operands[0], rules::number(0)).value_or(-1) >= 0 &&
         constant_difference(set->operands[1], length).value_or(0) < 0;
}

}  // namespace

std::vector<Window> windows_of(const ListMove& move, const SummarisedList& list) {
  const Expr some_place = move.segment           ? move.segment->from
                          : move.touches.empty() ? list.length()
                                                 : move.touches[0].place;
  const bool is_from_start = some_place->free_slots.empty();
  Window whole;
  for (const auto& [variable, set] : move.choices) {
    if (rules::depends_on(some_place, variable->slot) && is_among_places(set, list.length()))
      whole.chosen = variable;
  }
  const Expr origin = whole.chosen    ? whole.chosen
                      : is_from_start ? rules::number(0)
                                      : list.length();
  const auto place_of = [&](const Expr& place) {
    const std::optional<Int128> offset = constant_difference(place, origin);
    if (!offset || *offset < -kWidestWindow || *offset > kWidestWindow) throw Inexpressible();
    return *offset;
  };
  Interval span{0, whole.chosen ? 0 : -1};
  const auto reach = [&](Interval more) {
    span = {std::min(span.low, more.low), std::max(span.high, more.high)};
  };
  for (const Touch& touch : move.touches) {
    const Int128 place = whole.touches.emplace_back(place_of(touch.place));
    reach({place, place});
  }
  if (move.segment) {
    whole.removed = {place_of(move.segment->from), place_of(move.segment->to) - 1};
    if (whole.removed.is_empty()) throw Inexpressible();
    reach(whole.removed);
  }
  const bool is_from_end = !whole.chosen && !is_from_start;
  if (span.high - span.low >= kWidestWindow || (is_from_start && span.low < 0) ||
      (is_from_end && span.high >= 0))
    throw Inexpressible();

  std::vector<Window> windows;
  for (Int128 first = span.low; first <= 0; ++first) {
    for (Int128 last = whole.chosen ? 0 : -1; last <= span.high; ++last) {
      Window& own = windows.emplace_back(whole);
      own.first = first;
      own.size = last - first + 1;
      own.is_at_start = is_from_start || first > span.low;
      own.is_at_end = is_from_end || last < span.high;
    }
  }
  return windows;
}

std::optional<std::vector<Expr>> letters_after(const ListMove& move, const Window& window,
                                               std::vector<Expr> letters) {
  const auto write = [&](Int128 place, const Expr& letter) {
    const std::optional<std::size_t> cell = window.cell_of(place);
    if (cell) letters[*cell] = letter;
    return cell.has_value();
  };
  for (std::size_t index = 0; index < move.touches.size(); ++index) {
    const Touch& touch = move.touches[index];
    if (touch.after != touch.item && !write(window.touches[index], touch.after))
      return std::nullopt;
  }
  for (Int128 place = window.removed.low; place <= window.removed.high; ++place) {
    if (!write(place, nullptr)) return std::nullopt;
  }
  std::erase(letters, nullptr);
  return letters;
}

}  // namespace referee::patterns
