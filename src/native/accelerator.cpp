#include "native/accelerator.hpp"

#include <algorithm>

#include "analysis/context.hpp"
#include "format/generating/case_builder.hpp"
#include "search/score_values.hpp"

namespace referee::native {
namespace {

using search::Topic;

// About the time that it takes to analyse the rules.
constexpr std::uint64_t kStepsBeforeAnalysis = 100'000;
// Cases with lists can share their positions as written, and seldom once they are rewritten.
constexpr std::uint64_t kStepsBeforeRewriting = 2000;
// A position with a longer list takes more of those steps than it is worth.
constexpr std::size_t kLongestInterpretedList = 1000;
constexpr std::uint64_t kStepsForRewriting = 100'000'000;

bool may_fail(const analysis::Representation& representation, rules::Budget& budget) {
  const rules::Game& game = representation.game;
  const analysis::Bounds bounds = representation.bounds(budget);
  const auto counted = analysis::Failures::in_play;
  return (game.objective && may_fail(game.objective->at_end, bounds, counted)) ||
         std::ranges::any_of(
             game.endings,
             [&](const auto& ending) { return may_fail(ending.condition, bounds, counted); }) ||
         std::ranges::any_of(game.moves, [&](const auto& move) {
           return may_fail(move, past_endings(game, bounds), counted);
         });
}

}  // namespace

/// An Engine for a representation's game.
struct RewrittenEngine {
  RewrittenEngine(const rules::Game& game, rules::Budget& budget)
      : engine(game, budget), evaluator(game, budget), positions(evaluator) {
    part = &evaluator.compile(game.whole_state());
  }

  search::Engine engine;
  rules::Evaluator evaluator;
  rules::PositionMaker positions;
  const rules::Code* part;
};

/// All that holds for one set of limits.
struct Accelerator::Stage {
  Stage(analysis::Representation found, History& history, rules::Budget& budget)
      : representation(std::move(found)), native(representation, history, budget) {}

  analysis::Representation representation;
  NativeSearch native;
  /// Null if nothing was rewritten, or if play may fail: a search in another order might then miss
  /// an error that the rules as written meet.
  std::unique_ptr<RewrittenEngine> rewritten;
};

Accelerator::Accelerator(search::Engine& engine, rules::Budget& budget, Options options)
    : engine_(engine), budget_(budget), history_{std::move(options)} {
  engine.take_shortcut(this);
}

Accelerator::~Accelerator() {
  engine_.take_shortcut(nullptr);
}

void Accelerator::bind(const rules::Case& inputs, const search::ConstantsKey& constants) {
  inputs_ = &inputs;
  constants_ = constants;
  is_large_ = constants->size() > kLargestInterpretedInput ||
              (!engine_.has_plain_state() && format::value_count(inputs) > kLongestInterpretedList);
  is_staged_ = has_failed_ = false;
  steps_on_case_ = 0;
}

Accelerator::Stage* Accelerator::stage() {
  if (std::exchange(is_staged_, true)) return stage_.get();
  try {
    const rules::Budget::Aside aside(budget_, kStepsForRewriting);
    if (!covering_) covering_.emplace(engine_.game(), budget_);
    const bool is_new = covering_->take(*inputs_);
    if (is_new) {
      stage_.reset();
      analysis::Representation found = analysis::representation_of(covering_->game(), budget_);
      // Beside another list a mask gets no table, and it keeps equal positions apart.
      if (found.game.has_list_in_state() && (found.changes.empty() || !found.masks.empty()))
        return nullptr;
      stage_ = std::make_unique<Stage>(std::move(found), history_, budget_);
    }
    if (!stage_) return nullptr;
    auto& [representation, native, rewritten] = *stage_;
    if (is_new || !rewritten) {
      const rules::Game& game = representation.game;
      native.bind(*inputs_, representation.changes.empty()
                                ? constants_
                                : search::constants_key(game, game.constants(), *inputs_));
    }
    if (is_new) {
      native.serve(engine_);
      if (representation.changes.empty() ||
          (native.plans().empty() ? may_fail(representation, budget_) : native.plans()[0].may_fail))
        return stage_.get();
      rewritten = std::make_unique<RewrittenEngine>(representation.game, budget_);
      rewritten->engine.take_shortcut(&native);
      native.serve(rewritten->engine);
    }
    if (rewritten) {
      rewritten->engine.bind(*inputs_);
      rewritten->evaluator.bind(*inputs_);
      rewritten->positions.use_store(rewritten->engine.parts());
    }
  } catch (const text::LimitError&) {
    stage_.reset();
  }
  return stage_.get();
}

std::optional<Int128> Accelerator::by_rewritten_rules(Topic topic,
                                                      const search::Position& position) {
  auto& [engine, evaluator, positions, part_code] = *stage_->rewritten;
  search::Position there{.mover = position.mover};
  Int128 scored = 0;
  for (std::size_t index = 0; index < position.parts.size(); ++index) {
    evaluator.arena().clear();
    analysis::Encoding whole{.mover = position.mover};
    load_part(engine_, position.parts.part(index), evaluator, whole.state);
    const auto parts = stage_->representation.encode(std::move(whole), evaluator);
    if (!parts) return std::nullopt;
    for (const analysis::Encoding& part : *parts) {
      std::ranges::copy(part.state, evaluator.state());
      positions.append_parts(*part_code, position.parts.counts[index], there.parts);
      scored += part.scored;
    }
  }
  const std::optional<Int128> found = engine.answer(topic, there);
  return found && topic == Topic::value ? search::sum_of_values(*found, scored) : found;
}

// Lists that seldom fall apart need far more work for their Grundy values than for an outcome.
std::optional<Int128> Accelerator::by_turns(Topic topic, const search::Position& position,
                                            Interpret interpret) {
  constexpr std::uint64_t kTimesAsMany = 8;
  for (std::uint64_t steps = kStepsBeforeAnalysis;; steps *= 2) {
    const std::uint64_t last_step = budget_.steps_spent() + kTimesAsMany * steps;
    try {
      const rules::Budget::Ration ration(budget_, kTimesAsMany * steps);
      return by_rewritten_rules(topic, position);
    } catch (const rules::OutOfBudget&) {
      if (budget_.steps_spent() <= last_step) throw;
    }
    if (interpret(steps)) return std::nullopt;
  }
}

std::optional<Int128> Accelerator::answer(Topic topic, const search::Position& position,
                                          Interpret interpret) {
  if (has_failed_) return std::nullopt;
  const auto left_of = [](std::uint64_t allowed, std::uint64_t spent) {
    return allowed - std::min(allowed, spent);
  };
  const std::uint64_t steps =
      std::max(left_of(kStepsBeforeAnalysis, history_.steps_interpreted),
               engine_.has_plain_state() ? 0 : left_of(kStepsBeforeRewriting, steps_on_case_));
  if (steps > 0 && !is_staged_ && !is_large_ && !history_.options.is_eager) {
    const std::uint64_t before = budget_.steps_spent();
    const bool is_found = interpret(steps);
    for (std::uint64_t* count : {&steps_on_case_, &history_.steps_interpreted})
      *count += budget_.steps_spent() - before;
    if (is_found) return std::nullopt;
  }
  if (stage() == nullptr) return std::nullopt;
  // The interpreter's own errors pass.
  bool is_interpreting = false;
  const auto watched = [&](std::uint64_t allowed) {
    is_interpreting = true;
    const bool is_found = interpret(allowed);
    is_interpreting = false;
    return is_found;
  };
  try {
    const analysis::Representation& held = stage_->representation;
    if (stage_->rewritten && held.game.has_list_in_state() && !held.splitters.empty())
      return by_turns(topic, position, watched);
    return stage_->rewritten ? by_rewritten_rules(topic, position)
                             : stage_->native.answer(topic, position, watched);
  } catch (const rules::OutOfBudget&) {
    throw;
  } catch (const text::Error&) {
    if (is_interpreting) throw;
    has_failed_ = true;
    return std::nullopt;
  }
}

bool Accelerator::recall(Topic topic, rules::Part part, rules::Player mover, Int128& answer) {
  return !stage_->rewritten && stage_->native.recall(topic, part, mover, answer);
}

bool Accelerator::play_ends() {
  return stage_->native.play_ends() ||
         (stage_->rewritten && stage_->rewritten->engine.has_seen_play_end());
}

search::TableReport Accelerator::report() {
  if (!stage_->rewritten) return stage_->native.report();
  search::TableReport found = stage_->rewritten->engine.report();
  if (!found.is_compiled) found.changes = stage_->representation.changes;
  return found;
}

bool Accelerator::is_promising() {
  return !has_failed_ && stage() != nullptr && stage_->native.is_promising();
}

std::span<const analysis::Plan> Accelerator::plans() {
  return stage() != nullptr ? stage_->native.plans() : std::span<const analysis::Plan>();
}

}  // namespace referee::native
