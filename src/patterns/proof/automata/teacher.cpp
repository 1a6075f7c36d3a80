#include "patterns/proof/automata/teacher.hpp"

#include <algorithm>

#include "analysis/terms.hpp"

namespace referee::patterns::automata {
namespace {

constexpr double kSmallPositions = 4000;

std::vector<std::vector<Int128>> small_positions_in(const Region& domain) {
  const auto values_of = [&](std::size_t slot, Int128 side) {
    const rules::Interval range = domain.box[slot];
    return range.high - side < range.low ? range.high - range.low + 1 : side;
  };
  const auto size_with = [&](Int128 side) {
    double size = 1;
    for (const std::size_t slot : domain.slots) size *= static_cast<double>(values_of(slot, side));
    return size;
  };
  // Search may take as long for one position as for all before it.
  constexpr Int128 kLongestSide = 250;
  Int128 side = 1;
  while (side < kLongestSide && size_with(side + 1) <= kSmallPositions) ++side;
  std::vector<std::vector<Int128>> all(1);
  for (const std::size_t slot : domain.slots) {
    for (const std::vector<Int128>& start : std::exchange(all, {})) {
      for (Int128 step = 0; step < values_of(slot, side); ++step)
        all.emplace_back(start).push_back(domain.box[slot].low + step);
    }
  }
  std::ranges::sort(all, {},
                    [](const auto& values) { return std::pair(std::ranges::max(values), values); });
  return all;
}

/// The turn is no variable of the game as written.
rules::Expr without_turn(const Theorem& theorem, const Region& domain) {
  return theorem.turn ? analysis::replaced(domain.condition(), *theorem.turn, rules::number(0))
                      : domain.condition();
}

}  // namespace

Teacher::Teacher(const Theorem& theorem, const rules::Game& written, const Region& domain,
                 rules::Budget& budget)
    : theorem_(theorem),
      written_(written),
      domain_(domain),
      budget_(budget),
      engine_(written, budget),
      is_in_domain_(written, without_turn(theorem, domain), budget),
      small_positions_(small_positions_in(domain)) {
  inputs_ = written.blank_case();
}

void Teacher::use(const Numeration& numeration) {
  numeration_ = numeration;
  small_words_.clear();
  for (const std::vector<Int128>& values : small_positions_)
    small_words_.push_back(word_of(values, numeration));
}

std::optional<search::Position> Teacher::position_at(const std::vector<Int128>& values) {
  const std::size_t width = written_.state.size();
  const Int128 turn = theorem_.turn ? values[width] : 0;
  for (std::size_t index = theorem_.game.state.size(); index < values.size(); ++index)
    inputs_.values[written_.variables[domain_.slots[index]].index] = values[index];
  const auto part = std::span(values).first(width);
  if (turn > 1 || is_in_domain_.try_at(inputs_, {part.begin(), part.end()}) != 1)
    return std::nullopt;
  engine_.bind(inputs_);
  return search::position_of(part, turn == 0 ? rules::Player::first : rules::Player::second);
}

int Teacher::searched(const std::vector<Int128>& values) {
  const std::optional<search::Position> position = position_at(values);
  if (!position) return 0;
  // Scattered positions cost far more for each step than a table's do.
  const std::uint64_t before = budget_.steps_spent();
  const std::optional<int> label = unless_faulty([&]() -> std::optional<int> {
    if (theorem_.subject == Subject::losing)
      return engine_.outcome(*position) == rules::Outcome::loss ? 1 : 0;
    const std::optional<std::uint32_t> value = engine_.grundy_value(position->parts);
    return value && *value <= kLargestGrundyValue ? std::optional<int>(*value + 1) : std::nullopt;
  });
  budget_.spend(300 + 2 * (budget_.steps_spent() - before));
  has_given_up_ = has_given_up_ || !label;
  if (!label) throw Inexpressible();
  return *label;
}

int Teacher::label_of(const Word& word) {
  budget_.spend(100 + 4 * word.size() * domain_.slots.size());
  const auto values = numbers_in(word, domain_.slots.size(), numeration_);
  if (!values) return 0;
  const auto known = labels_.find(*values);
  return known != labels_.end() ? known->second : labels_[*values] = searched(*values);
}

std::vector<Word> Teacher::with_options(const std::vector<Int128>& values) {
  std::vector<Word> words{word_of(values, numeration_)};
  const std::optional<search::Position> position = position_at(values);
  if (!position) return words;
  engine_.for_each_move(*position, [&](const search::Move& move) {
    for (std::size_t index = 0; index < move.result.size(); ++index) {
      std::vector<Int128> next = values;
      const auto turn = std::ranges::copy(move.result.part(index), next.begin()).out;
      if (theorem_.turn) *turn = 1 - *turn;
      budget_.make_room(words);
      budget_.spend(100);
      words.push_back(word_of(next, numeration_));
    }
    return true;
  });
  return words;
}

}  // namespace referee::patterns::automata
