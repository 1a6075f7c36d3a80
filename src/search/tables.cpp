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

constexpr std::uint64_t kFirstStepsToRecognise = 2000;
constexpr std::uint64_t kMostStepsToRecognise = 200'000'000;

bool is_normal_play(const rules::Game& game) {
  return !game.misere && !game.objective && !game.has_extra_turns();
}

}  // namespace

Traits::Traits(const rules::Game& game)
    : splits(game.has_splits()),
      sums(game.has_sums()),
      has_grundy_values(is_normal_play(game) && !game.is_partizan() &&
                        !game.has_ending(Outcome::draw) &&
                        (sums || !game.has_ending(Outcome::win))),
      may_have_numbers(is_normal_play(game) && game.is_partizan() && game.endings.empty()),
      is_heap_game(search::is_heap_game(game)) {}

// Below `found.from` the rules may say anything. If they give the plain game's results there, they
// do for every heap, by induction.
void Tables::adopt(const Subtraction& found) {
  rules::Budget& budget = context_.moves.budget();
  const rules::Game& game = context_.moves.game();
  if (context_.traits.sums && !game.endings.empty()) return;
  const auto agrees = [&](HeapSequence& sequence, Int128 end, const auto& searched) {
    for (Int128 heap = 0; heap < end; ++heap) {
      budget.spend(16);
      if (searched(Part(&heap, 1)) != sequence.value(heap)) return false;
    }
    return true;
  };
  const auto searched_outcome = [&](Part heap) -> std::optional<std::uint32_t> {
    const Position position = position_of(heap);
    const Outcome outcome = node_of(position, position).solver.outcome(heap, Player::first);
    return outcome == Outcome::draw ? std::nullopt
                                    : std::optional<std::uint32_t>(outcome == Outcome::win);
  };
  const auto searched_value = [&](Part heap) {
    const auto value = searched_nimber(heap, [](std::uint64_t) { return false; });
    return value ? std::optional(value->value) : std::nullopt;
  };
  const Int128 least = found.amounts.empty()
                           ? kInt128Max
                           : std::ranges::min(found.amounts, {}, &Amounts::least).least;
  std::unique_ptr<HeapSequence> outcomes;
  // Endings can say that the last move loses, as `misere` does. They must cover each stuck heap.
  for (const bool misere : {game.misere, !game.misere}) {
    if (outcomes || (misere != game.misere && found.from < least)) break;
    outcomes = subtraction_sequence(
        found.amounts,
        misere ? SubtractionValues::misere_outcome : SubtractionValues::normal_outcome, budget);
    if (!agrees(*outcomes, found.from, searched_outcome)) outcomes.reset();
  }
  if (context_.traits.has_grundy_values) {
    auto values = subtraction_sequence(found.amounts, SubtractionValues::grundy, budget);
    if (agrees(*values, found.from, searched_value)) grundy_sequence_ = std::move(values);
  }
  outcome_sequence_ = std::move(outcomes);
  has_large_amounts_ =
      std::ranges::any_of(found.amounts, [](Amounts each) { return each.most > kLargeAmount; });
}

void Tables::recognise() {
  if (const auto found = recognise_subtraction(context_.moves)) adopt(*found);
  if (grundy_sequence_ || outcome_sequence_ || !context_.traits.has_grundy_values) return;
  if (auto code = recognise_octal(context_.moves))
    grundy_sequence_ = octal_sequence(std::move(*code), context_.moves.budget());
}

void Tables::recognise_within(std::uint64_t steps) {
  recognised_ = recognised_ || !context_.traits.is_heap_game || !context_.use_fast_paths;
  if (recognised_) return;
  rules::Budget& budget = context_.moves.budget();
  const std::uint64_t steps_before = budget.steps_spent();
  try {
    recognised_ = budget.attempt(steps, [&] { return recognise(), true; });
  } catch (const text::Error&) {
    // The general search reports the fault, if play ever meets it.
    recognised_ = true;
  }
  // It may have been stopped by a limit that is not its own, and then deserves another attempt.
  if (steps >= kMostStepsToRecognise && budget.steps_spent() - steps_before >= steps)
    recognised_ = true;
}

// Each gets the same growing allowance in turn, so that neither costs much more than the other.
template <class Search>
auto Tables::while_recognising(const Search& search) {
  rules::Budget& budget = context_.moves.budget();
  while (!recognised_) {
    if (steps_to_search_ == 0) {
      steps_to_search_ = steps_to_recognise_ =
          std::clamp(4 * steps_to_recognise_, kFirstStepsToRecognise, kMostStepsToRecognise);
      recognise_within(steps_to_recognise_);
      continue;
    }
    const std::uint64_t steps_before = budget.steps_spent();
    const auto found = budget.attempt(steps_to_search_,
                                      [&] { return std::optional<decltype(search())>(search()); });
    const std::uint64_t spent = budget.steps_spent() - steps_before;
    const bool met_other_limit = !found && spent < steps_to_search_;
    steps_to_search_ -= std::min(steps_to_search_, spent);
    if (found) return *found;
    if (met_other_limit) break;
  }
  if (!recognised_) recognise_within(kMostStepsToRecognise);
  return search();
}

HeapSequence* Tables::grundy_sequence() {
  recognise_within(kMostStepsToRecognise);
  return grundy_sequence_.get();
}

ScoreValues& Tables::score_values(const Position& like) {
  std::optional<ScoreValues>& values = is_single(like) ? part_scores_ : sum_scores_;
  if (values) return *values;
  const auto& [first, second] = context_.moves.game().objective->weights;
  rules::Evaluator& evaluator = context_.moves.evaluator();
  return values.emplace(node_of(like, like).graph,
                        std::array{evaluator.value(first), evaluator.value(second)});
}

bool Tables::recognises_game() {
  constexpr std::uint64_t kStepsForLongerLook = 2'000'000;
  if (!std::exchange(has_looked_longer_, true)) {
    const rules::Budget::Aside aside(context_.moves.budget(), kStepsForLongerLook + 1);
    recognise_within(kStepsForLongerLook);
  }
  return has_recognised_game();
}

TableReport Tables::report() const {
  std::uint64_t positions = grundy_values_ ? grundy_values_->size() : 0;
  for (const auto* sequence : {&grundy_sequence_, &outcome_sequence_})
    positions += *sequence ? (*sequence)->computed() : 0;
  for (const auto* solver : {&part_solver_, &sum_solver_})
    positions += *solver ? (*solver)->size() : 0;
  for (const auto* scores : {&part_scores_, &sum_scores_})
    positions += *scores ? (*scores)->size() : 0;
  TableReport table{.loop = has_recognised_game() ? "sequence" : "search",
                    .positions = static_cast<double>(positions),
                    .is_product_race = raced_};
  if (outcome_sequence_) table.period = outcome_sequence_->known_period();
  if (!table.period && grundy_sequence_) {
    table.period = grundy_sequence_->known_period();
    table.is_period_of_grundy = true;
  }
  return table;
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
  return while_recognising([&] { return outcome_by_known_methods(position); });
}

Outcome Tables::outcome_by_known_methods(const Position& position) {
  const auto known = is_single(position) ? outcome_of_heap(position) : outcome_by_values(position);
  used_graph_ = !known;
  raced_ = known && context_.product_race && is_single(position);
  if (known) return *known;
  const Node node = node_of(position, position);
  return node.solver.outcome(node.position, position.mover);
}

std::optional<Outcome> Tables::outcome_of_heap(const Position& position) {
  if (context_.product_race) return context_.product_race->outcome(position.parts.values.front());
  if (!outcome_sequence_) return grundy_sequence_ ? outcome_by_values(position) : std::nullopt;
  rules::Budget& budget = context_.moves.budget();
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
  return while_recognising([&] { return nimber(parts, [](std::uint64_t) { return false; }); });
}

std::optional<Nimber> Tables::nimber(const rules::Sum& parts, const DepthAlarm& alarm) {
  if (!context_.traits.has_grundy_values) return std::nullopt;
  Nimber sum;
  // Nothing is played from a position that has ended, so nothing there may be searched.
  for (std::size_t index = 0; context_.traits.sums && index < parts.size(); ++index) {
    sum.ending = earlier_of(sum.ending, context_.endings.ending(parts.part(index), Player::first));
  }
  if (sum.ending != nullptr) return Nimber{.kind = Nimber::Kind::ended, .ending = sum.ending};
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const auto each = nimber(parts.part(index), alarm);
    if (!each) return std::nullopt;
    sum.add(*each, parts.counts[index]);
  }
  return sum;
}

std::optional<Nimber> Tables::searched_nimber(Part part, const DepthAlarm& alarm) {
  if (!grundy_values_) grundy_values_.emplace(context_.moves, context_.endings);
  return grundy_values_->of(part, alarm);
}

std::optional<Nimber> Tables::nimber(Part part, const DepthAlarm& alarm) {
  const auto search = [&] { return searched_nimber(part, alarm); };
  if (!grundy_sequence_) return search();
  if (is_far_for(*grundy_sequence_, part[0])) {
    if (const auto searched = context_.moves.budget().attempt(kStepsForFewHeaps, search))
      return searched;
  }
  return Nimber{.value = grundy_sequence_->value(part[0])};
}

}  // namespace referee::search
