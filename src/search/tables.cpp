#include "search/tables.hpp"

#include <algorithm>
#include <utility>

#include "search/periodic/recognise.hpp"

namespace referee::search {
namespace {

// With large amounts, few heaps may be in reach although a sequence would compute them all.
constexpr std::uint64_t kLargeAmount = 1 << 12;
constexpr Int128 kFarHeap = 1 << 22;
constexpr std::uint64_t kStepsForFewHeaps = 1'000'000;

bool has_ending(const rules::Game& game, Outcome outcome) {
  return std::ranges::count(game.endings, outcome, &rules::Ending::outcome) > 0;
}

}  // namespace

Traits::Traits(const rules::Game& game)
    : splits(game.has_splits()),
      sums(game.has_sums()),
      has_grundy_values(!game.misere && !game.is_partizan() && !has_ending(game, Outcome::draw) &&
                        (sums || !has_ending(game, Outcome::win))),
      may_have_numbers(!game.misere && game.is_partizan() && game.endings.empty()) {}

void Tables::recognise() {
  if (std::exchange(recognised_, true) || !context_.use_fast_paths) return;
  rules::Budget& budget = context_.moves.budget();
  amounts_ = recognise_subtraction(context_.moves);
  has_large_amounts_ = amounts_ && std::ranges::any_of(*amounts_, [](Amounts each) {
                         return each.most > kLargeAmount;
                       });
  if (!context_.traits.has_grundy_values) return;
  if (amounts_) {
    grundy_sequence_ = subtraction_sequence(*amounts_, SubtractionValues::grundy, budget);
  } else if (auto code = recognise_octal(context_.moves)) {
    grundy_sequence_ = octal_sequence(std::move(*code), budget);
  }
}

HeapSequence* Tables::grundy_sequence() {
  recognise();
  return grundy_sequence_.get();
}

bool Tables::is_single(const Position& position) const {
  return !context_.traits.splits && position.parts.is_one_part();
}

bool Tables::is_far_for(const HeapSequence& sequence, Int128 heap) const {
  return has_large_amounts_ && !sequence.known_period() && heap > kFarHeap + sequence.computed();
}

Tables::Node Tables::node_of(const Position& position, const Position& like) {
  if (is_single(like)) {
    if (!part_solver_)
      part_solver_.emplace(part_graph_.emplace(context_.moves, context_.on_standstill));
    return {*part_graph_, *part_solver_, position.parts.values};
  }
  if (!sum_solver_) sum_solver_.emplace(sum_graph_.emplace(context_.moves, context_.on_standstill));
  return {*sum_graph_, *sum_solver_, {sum_graph_->position_of(position.parts)}};
}

Outcome Tables::outcome(const Position& position) {
  recognise();
  const auto known = is_single(position) ? outcome_of_heap(position) : outcome_by_values(position);
  used_graph_ = !known;
  if (known) return *known;
  const Node node = node_of(position, position);
  return node.solver.outcome(node.position, position.mover);
}

std::optional<Outcome> Tables::outcome_of_heap(const Position& position) {
  if (context_.product_race) return context_.product_race->outcome(position.parts.values.front());
  if (!amounts_) return grundy_sequence_ ? outcome_by_values(position) : std::nullopt;
  rules::Budget& budget = context_.moves.budget();
  if (!outcome_sequence_) {
    const bool misere = context_.moves.game().misere;
    outcome_sequence_ = subtraction_sequence(
        *amounts_, misere ? SubtractionValues::misere_outcome : SubtractionValues::normal_outcome,
        budget);
  }
  const Int128 heap = position.parts.values.front();
  if (is_far_for(*outcome_sequence_, heap)) {
    const auto searched = budget.attempt(kStepsForFewHeaps, [&]() -> std::optional<Outcome> {
      return node_of(position, position).solver.outcome({&heap, 1}, position.mover);
    });
    if (searched) return searched;
  }
  return outcome_sequence_->value(heap) != 0 ? Outcome::win : Outcome::loss;
}

std::optional<Outcome> Tables::outcome_by_values(const Position& position) {
  // A part may never end although the sum is decided, so a deep search stops to look at the whole.
  const DepthAlarm alarm = [&](std::uint64_t depth) {
    const Node node = node_of(position, position);
    return node.solver.glance(node.position, position.mover, depth / 8).has_value();
  };
  try {
    if (const auto sum = nimber(position.parts, alarm)) return sum->outcome();
    if (context_.traits.may_have_numbers && context_.use_fast_paths) {
      if (!number_values_) number_values_.emplace(context_.moves);
      if (const auto found = number_values_->outcome(position.parts, position.mover, alarm))
        return found;
    }
  } catch (const rules::TooLarge&) {
    // If the whole position depends on that value too, its search throws this again.
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<Nimber> Tables::nimber(const rules::Sum& parts) {
  recognise();
  return nimber(parts, [](std::uint64_t) { return false; });
}

std::optional<Nimber> Tables::nimber(const rules::Sum& parts, const DepthAlarm& alarm) {
  if (!context_.traits.has_grundy_values) return std::nullopt;
  Nimber sum;
  // Nothing is played from a position that has ended, so nothing there may be searched.
  for (std::size_t index = 0; context_.traits.sums && index < parts.size(); ++index) {
    sum.ending = earlier_of(sum.ending, context_.endings.ending(parts.part(index)));
  }
  if (sum.ending != nullptr) return Nimber{.kind = Nimber::Kind::ended, .ending = sum.ending};
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const auto each = nimber(parts.part(index), alarm);
    if (!each) return std::nullopt;
    sum.add(*each, parts.counts[index]);
  }
  return sum;
}

std::optional<Nimber> Tables::nimber(Part part, const DepthAlarm& alarm) {
  const auto search = [&] {
    if (!grundy_values_) grundy_values_.emplace(context_.moves, context_.endings);
    return grundy_values_->of(part, alarm);
  };
  if (!grundy_sequence_) return search();
  if (is_far_for(*grundy_sequence_, part[0])) {
    if (const auto searched = context_.moves.budget().attempt(kStepsForFewHeaps, search))
      return searched;
  }
  return Nimber{.value = grundy_sequence_->value(part[0])};
}

}  // namespace referee::search
