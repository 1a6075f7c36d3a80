#include "native/native_search.hpp"

#include <algorithm>
#include <cmath>

#include "search/periodic/recognise.hpp"

namespace referee::native {
namespace {

using analysis::Plan;
using analysis::Valuation;
using search::Topic;
using Status = Table::Status;

// The interpreter gets about as long as the compiler would take on the smallest table.
constexpr std::uint64_t kStepsBeforeCompiling = 8'000'000;
constexpr double kSecondsBeforeCompiling = 0.05;
constexpr std::uint64_t kStepsForAnyCase = 2000;
// It may need only a few of the positions, so it also gets a share of the time that all would take.
constexpr double kStepsForEachPosition = 0.005;
constexpr double kMostStepsForFewPositions = 100'000;
constexpr std::uint64_t kStepsBeforeHashing = 2'000'000;
// The budget is looked at only between positions.
constexpr double kMostNanosecondsForPosition = 2e8;
constexpr double kMostPromisingNanoseconds = 1e9;

/// Gives the interpreter turns during long native work, since it leaves out far more at times.
class Race {
 public:
  /// If the interpreter wins, `head_start` becomes the steps of its last turn.
  Race(rules::Budget& budget, search::Shortcut::Interpret interpret, const Plan& plan,
       std::uint64_t& head_start)
      : budget_(budget), interpret_(interpret), head_start_(head_start) {
    // A search of an array is sure to end, and is given longer.
    if (plan.storage == analysis::Storage::array) first_turn_ = 4;
    // One that must try every move, for its errors, may well lose to one that stops at a win.
    if (plan.loop == analysis::Loop::descent && plan.may_fail &&
        plan.flat().valuation == Valuation::outcome) {
      first_turn_ = 0.1;
      steps_for_second_ *= 8;
    }
  }

  bool goes_on(std::optional<double> seconds_left) {
    constexpr double kFirstTurnInLongSweep = 0.25;
    constexpr double kLongestTurn = 100;
    const double now = budget_.seconds_spent();
    if (!start_) start_ = now;
    const double elapsed = now - *start_;
    const bool is_due =
        elapsed >= 2 * last_turn_ &&
        (seconds_left ? *seconds_left >= first_turn_ && elapsed >= kFirstTurnInLongSweep
                      : elapsed >= first_turn_);
    // Work that is counted in steps must not depend on the clock.
    if (!is_due || budget_.is_rationed() || budget_.is_memory_tight()) return true;
    // Its first turn grows with the work that it could save.
    const double seconds = std::max(
        {elapsed, std::min(first_turn_, 1.0), last_turn_ == 0 ? seconds_left.value_or(0) : 0});
    last_turn_ = elapsed;
    const auto steps =
        static_cast<std::uint64_t>(std::min(seconds, kLongestTurn) * steps_for_second_);
    if (!interpret_(steps)) return true;
    head_start_ = steps;
    return false;
  }

 private:
  rules::Budget& budget_;
  search::Shortcut::Interpret interpret_;
  std::uint64_t& head_start_;
  double first_turn_ = 1;
  double steps_for_second_ = 1e7;
  std::optional<double> start_;
  double last_turn_ = 0;
};

/// As the tables add Grundy values, of which a negative one settles the sum.
Int128 joined(Int128 sum, Int128 part, Int128 count) {
  return sum < 0 || part < 0 ? std::min(sum, part) : count % 2 != 0 ? sum ^ part : sum;
}

Int128 meaning_of(const Table::Entry& entry, Topic topic, const Plan& plan) {
  using rules::Outcome;
  if (topic == Topic::value) return entry.value;
  if (topic == Topic::grundy) return std::max<Int128>(entry.value, -1);
  if (topic != Topic::outcome) return entry.distance;
  if (plan.flat().valuation == Valuation::grundy)
    return static_cast<int>(entry.value > 0 || entry.value % 2 != 0 ? Outcome::win : Outcome::loss);
  return static_cast<int>(entry.value == 1   ? Outcome::loss
                          : entry.value == 2 ? Outcome::win
                                             : Outcome::draw);
}

}  // namespace

void load_part(search::Engine& engine, rules::Part part, rules::Evaluator& evaluator,
               std::vector<rules::Word>& state) {
  if (engine.has_plain_state()) return state.assign(part.begin(), part.end());
  state.clear();
  for (const rules::Value& value : engine.values_of(part))
    state.push_back(to_word(value, evaluator.arena()));
}

NativeSearch::NativeSearch(const analysis::Representation& representation, History& history,
                           rules::Budget& budget)
    : representation_(representation),
      history_(history),
      budget_(budget),
      valuation_(analysis::valuation_for(representation.game)) {}

void NativeSearch::bind(const rules::Case& inputs, const search::ConstantsKey& constants) {
  inputs_ = &inputs;
  ++case_count_;
  if (history_.constants &&
      (history_.constants == constants || *history_.constants == *constants)) {
    // A table that was made under other limits did not hold this case.
    history_.shares_tables = history_.shares_tables || case_count_ == 1;
    return;
  }
  history_.constants = constants;
  history_.shares_tables = false;
  steps_on_constants_ = 0;
  for (auto& [valuation, lane] : lanes_) {
    lane.ready = nullptr;
    if (std::exchange(lane.current, 0) != 0) lane.waiting.reset();
  }
}

NativeSearch::Lane& NativeSearch::lane_for(Topic topic) {
  const Valuation valuation = topic == Topic::grundy ? Valuation::grundy : valuation_;
  auto [place, is_new] = lanes_.try_emplace(valuation);
  Lane& lane = place->second;
  if (is_new || (history_.shares_tables && !lane.is_shared && lane.ready == nullptr) ||
      (!history_.shares_tables && lane.is_shared)) {
    lane.tables.clear();
    lane.evaluator.reset();
    lane = {.is_shared = history_.shares_tables};
    try {
      const rules::Budget::Aside aside(budget_, analysis::kStepsForPlanning);
      lane.plans = plans_for(
          representation_,
          {valuation, lane.is_shared, true, static_cast<double>(budget_.limits().bytes)}, budget_);
    } catch (const text::LimitError&) {
      lane.plans.clear();
    }
    // The interpreter's sequences reach heaps that no table does.
    const bool is_of_heaps = search::is_heap_game(representation_.game);
    std::erase_if(lane.plans, [&](const Plan& plan) {
      return !(plan.most_work <= kMostNanosecondsForPosition) ||
             (is_of_heaps && plan.storage != analysis::Storage::array);
    });
    if (const auto only = history_.options.only_plan)
      lane.plans = *only < lane.plans.size() ? std::vector{lane.plans[*only]} : std::vector<Plan>();
    if (!lane.plans.empty())
      lane.evaluator = std::make_unique<rules::Evaluator>(lane.plans[0].game(), budget_);
  }
  if (lane.evaluator && std::exchange(lane.case_bound, case_count_) != case_count_) {
    lane.evaluator->bind(*inputs_);
    if (lane.ready != nullptr && !lane.ready->is_ready_for(*lane.evaluator)) lane.ready = nullptr;
  }
  return lane;
}

const Compiler* NativeSearch::compiler() {
  if (!history_.compiler)
    history_.compiler =
        history_.options.compiles ? Compiler::find(history_.options.flags) : std::nullopt;
  return *history_.compiler ? &**history_.compiler : nullptr;
}

bool NativeSearch::is_promising() {
  Lane& lane = lane_for(Topic::outcome);
  if (lane.current >= lane.plans.size() || compiler() == nullptr) return false;
  const Plan& plan = lane.plans[lane.current];
  const std::optional<Box> box = box_of(plan, *lane.evaluator);
  return box && plan.storage == analysis::Storage::array &&
         box->positions() * plan.least_work <= kMostPromisingNanoseconds;
}

bool NativeSearch::interprets_within(std::uint64_t total, std::uint64_t& spent,
                                     Interpret interpret) {
  if (spent >= total || history_.options.is_eager ||
      history_.constants->size() > kLargestInterpretedInput)
    return false;
  const std::uint64_t before = budget_.steps_spent();
  const bool is_found = interpret(total - spent);
  for (std::uint64_t* count : {&steps_on_constants_, &history_.steps_interpreted})
    *count += budget_.steps_spent() - before;
  return is_found;
}

NativeSearch::Start NativeSearch::build(Lane& lane, Interpret interpret) {
  const Plan& plan = lane.plans[lane.current];
  if (!lane.waiting) {
    lane.is_not_cached = false;
    try {
      const rules::Budget::Aside aside(budget_, analysis::kStepsForPlanning);
      lane.waiting = codegen::native_module(plan, budget_);
    } catch (const text::LimitError&) {
      lane.tables[lane.current] = nullptr;
      return Start::unfit;
    }
  }
  std::unique_ptr<Library> library;
  // What is done within a ration of steps must not depend on the cache.
  if (!budget_.is_rationed() && !std::exchange(lane.is_not_cached, true))
    library = compiler()->cached(lane.waiting->source);
  if (!library) {
    {
      const rules::Budget::Ration briefly(
          budget_, UINT64_MAX, budget_.is_rationed() ? INFINITY : kSecondsBeforeCompiling);
      if (interprets_within(kStepsBeforeCompiling, history_.steps_interpreted, interpret))
        return Start::interpreted;
    }
    budget_.check();
    std::string complaint;
    library = compiler()->compiled(lane.waiting->source, budget_, complaint);
    if (!library && history_.options.on_failure)
      history_.options.on_failure(lane.waiting->source, complaint);
    // One that has failed once would only waste more time.
    if (!library) history_.has_failed = true;
  }
  const bool is_whole = library && library->symbol(codegen::kNativeCalls) != nullptr;
  lane.tables[lane.current] = is_whole ? std::make_unique<Table>(plan, std::move(*lane.waiting),
                                                                 std::move(library), budget_)
                                       : nullptr;
  lane.waiting.reset();
  return is_whole ? Start::ready : Start::unfit;
}

NativeSearch::Start NativeSearch::start(Lane& lane, Interpret interpret) {
  const Plan& plan = lane.plans[lane.current];
  const std::optional<Box> box = box_of(plan, *lane.evaluator);
  if (!box) return Start::unfit;
  const double share =
      plan.storage == analysis::Storage::array
          ? std::min(box->positions() * kStepsForEachPosition, kMostStepsForFewPositions)
          : kStepsBeforeHashing;
  if (interprets_within(std::max(kStepsForAnyCase, static_cast<std::uint64_t>(share)),
                        steps_on_constants_, interpret))
    return Start::interpreted;
  if (plan.visits_whole_region() && !budget_.has_steps(steps_for(plan, box->positions())))
    return Start::deferred;
  if (!lane.tables.contains(lane.current)) {
    if (history_.has_failed) return Start::unfit;
    if (const Start built = build(lane, interpret); built != Start::ready) return built;
  }
  Table* const table = lane.tables[lane.current].get();
  if (table == nullptr || !table->prepare(*lane.evaluator, !lane.is_shared && !lane.keeps_all_rows))
    return Start::unfit;
  lane.ready = table;
  lane.case_prepared = case_count_;
  return Start::ready;
}

Table::Entry NativeSearch::look_up(Lane& lane, analysis::Encoding& part,
                                   const Table::GoesOn& goes_on) {
  const Plan& plan = lane.plans[lane.current];
  for (const analysis::Encoder& encoder : plan.flat().encoders) {
    if (!encoder(part, *lane.evaluator)) return {Status::outside};
  }
  Table::Entry entry = lane.ready->look_up(part.state, goes_on);
  if (const auto& objective = plan.game().objective)
    entry.value = part.scored + (part.mover == objective->maximizer() ? entry.value : -entry.value);
  return entry;
}

Table::Entry NativeSearch::look_up(Lane& lane, const search::Position& position,
                                   Interpret interpret) {
  Race race(budget_, interpret, lane.plans[lane.current], history_.head_start);
  const Table::GoesOn goes_on = [&race](std::optional<double> seconds_left) {
    return race.goes_on(seconds_left);
  };
  const bool adds_up = lane.plans[lane.current].flat().valuation == Valuation::grundy;
  if (!adds_up && !position.parts.is_one_part()) return {Status::outside};
  const bool must_encode =
      &engine_->game() != &representation_.game && !representation_.changes.empty();
  Table::Entry sum;
  for (std::size_t index = 0; index < position.parts.size(); ++index) {
    lane.evaluator->arena().clear();
    load_part(*engine_, position.parts.part(index), *lane.evaluator, part_.state);
    part_.mover = position.mover;
    part_.scored = 0;
    auto parts = must_encode ? representation_.encode(part_, *lane.evaluator)
                             : std::vector<analysis::Encoding>();
    if (!parts) return {Status::outside};
    for (analysis::Encoding& part : must_encode ? std::span(*parts) : std::span(&part_, 1)) {
      const Table::Entry entry = look_up(lane, part, goes_on);
      if (!adds_up || entry.status != Status::done) return entry;
      sum.value = joined(sum.value, entry.value, position.parts.counts[index]);
    }
  }
  return sum;
}

std::optional<Int128> NativeSearch::answer(Topic topic, const search::Position& position,
                                           Interpret interpret) {
  if (compiler() == nullptr) return std::nullopt;
  if (history_.head_start > 0 && topic != Topic::distance && !budget_.is_rationed()) {
    if (interpret(history_.head_start)) return std::nullopt;
    history_.head_start = 0;
  }
  for (Lane* lane = &lane_for(topic); lane->current < lane->plans.size(); lane = &lane_for(topic)) {
    const Plan& plan = lane->plans[lane->current];
    if ((topic == Topic::length && !plan.counts_moves) ||
        (topic == Topic::distance &&
         (plan.loop != analysis::Loop::retrograde || lane->ready == nullptr)))
      return std::nullopt;
    if (lane->ready != nullptr && !lane->ready->is_prepared()) lane->ready = nullptr;
    const Start started = lane->ready != nullptr ? Start::ready : start(*lane, interpret);
    if (started == Start::interpreted || started == Start::deferred) return std::nullopt;
    const Table::Entry entry = started == Start::ready ? look_up(*lane, position, interpret)
                                                       : Table::Entry{Status::gave_up};
    if (entry.status == Status::done) {
      last_lane_ = lane;
      last_topic_ = topic;
      return meaning_of(entry, topic, plan);
    }
    if (entry.status == Status::interrupted) return std::nullopt;
    if (entry.status == Status::gave_up) {
      // Its memory is wanted for the next.
      std::erase_if(lane->tables,
                    [&](const auto& each) { return each.first == lane->current && each.second; });
      lane->waiting.reset();
      ++lane->current;
    } else if (lane->case_prepared != case_count_) {
      history_.shares_tables = true;
    } else if (lane->ready->keeps_few_rows()) {
      lane->keeps_all_rows = true;
    } else {
      return std::nullopt;
    }
    lane->ready = nullptr;
  }
  return std::nullopt;
}

bool NativeSearch::recall(Topic topic, rules::Part part, rules::Player mover, Int128& answer) {
  Lane& lane = *last_lane_;
  if (topic != last_topic_ || lane.ready == nullptr || !representation_.changes.empty())
    return false;
  const Plan& plan = lane.plans[lane.current];
  if (!plan.visits_whole_region()) return false;
  Table::Entry entry;
  if (plan.flat().encoders.empty() && !plan.game().objective) {
    if (!lane.ready->recall(part, entry)) return false;
  } else {
    part_.state.assign(part.begin(), part.end());
    part_.mover = mover;
    part_.scored = 0;
    entry = look_up(lane, part_, [](std::optional<double>) { return true; });
  }
  answer = meaning_of(entry, topic, plan);
  return entry.status == Status::done;
}

bool NativeSearch::play_ends() {
  return !plans().empty() && plans()[0].model->order.play != analysis::Order::Play::may_cycle;
}

search::TableReport NativeSearch::report() {
  const Plan& plan = last_lane_->plans[last_lane_->current];
  return {plan.flat().changes, name_of(plan.loop), true, last_lane_->ready->positions(),
          last_lane_->ready->bytes()};
}

}  // namespace referee::native
