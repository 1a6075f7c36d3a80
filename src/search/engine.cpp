#include "search/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "rules/printer.hpp"
#include "search/tables.hpp"

namespace referee::search {
namespace {

// Tables that took less work than this are quicker to make again than to keep.
constexpr std::uint64_t kStepsWorthShelving = 50'000;
constexpr std::size_t kMostShelved = 1024;
constexpr std::uint64_t kOpeningsChecked = 16;
constexpr std::uint64_t kStepsForStandstill = 1000;

}  // namespace

Engine::Engine(const rules::Game& game, rules::Budget& budget, EngineOptions options)
    : game_(game),
      budget_(budget),
      options_(std::move(options)),
      constants_(game.constants()),
      search_moves_(game, budget),
      search_endings_(game, budget),
      listed_moves_(game, budget),
      context_(std::make_unique<const TablesContext>(TablesContext{
          Traits(game), search_moves_, search_endings_,
          [this](const rules::MoveRule& rule, Part part) { warn_of_standstill(rule, part); },
          options_.use_fast_paths,
          options_.use_fast_paths ? ProductRace::recognise(search_moves_) : nullptr})),
      has_plain_state_(game.has_plain_state()) {}

Engine::~Engine() = default;

void Engine::bind(const format::Case& inputs) {
  for (auto* generator : {&search_moves_, &search_endings_, &listed_moves_})
    generator->bind(inputs);
  took_shortcut_ = false;
  ConstantsKey key = constants_key(game_, constants_, inputs);
  const bool is_same = key_ && *key == *key_;
  if (shortcut_ != nullptr) shortcut_->bind(inputs, is_same ? key_ : key);
  // Cases with lists share few positions, so their tables are not worth the last of the memory.
  if (!has_plain_state_ && budget_.is_memory_tight()) tables_.reset();
  if (tables_ && is_same) return;

  if (budget_.is_memory_tight() || shelved_.size() == kMostShelved) {
    shelved_.clear();
  } else if (tables_ && budget_.steps_spent() - steps_at_switch_ >= kStepsWorthShelving) {
    shelved_[*key_] = std::move(tables_);
  }
  key_ = std::move(key);
  tables_.reset();
  auto shelved = shelved_.extract(*key_);
  // What was worth shelving once still is.
  steps_at_switch_ = shelved ? 0 : budget_.steps_spent();
  tables_ = shelved ? std::move(shelved.mapped()) : std::make_unique<Tables>(*context_);
  for (auto* generator : {&search_moves_, &search_endings_, &listed_moves_})
    generator->positions().use_store(parts());
}

rules::PartStore& Engine::parts() {
  return tables_->parts();
}

std::string Engine::text_of(Part part) {
  std::vector<std::string> texts;
  for (const format::Value& value : values_of(part))
    texts.push_back(rules::literal_text(value, game_.variables[game_.state[texts.size()]].type));
  return texts.size() == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", "));
}

std::string Engine::text_of(const rules::Sum& sum) {
  return to_text(sum, [&](Part part) { return text_of(part); });
}

Position Engine::opening() {
  Position position{listed_moves_.opening()};
  if (options_.warn && openings_checked_++ < kOpeningsChecked) look_for_standstill(position);
  return position;
}

// A search may prune such a move, or never come back from it, as with `[a, n - a] for a in 0..n`.
void Engine::look_for_standstill(const Position& position) {
  try {
    if (ending(position) != nullptr) return;
    const rules::Budget::Ration ration(budget_, kStepsForStandstill);
    for_each_move(position, [&](const Move& move) {
      const Part part = position.parts.part(move.part);
      std::size_t same = 0;
      std::size_t others = 0;
      for (std::size_t index = 0; index < move.result.size(); ++index) {
        const Part left = move.result.part(index);
        if (std::ranges::equal(left, part) && move.result.counts[index] == 1) {
          ++same;
        } else if (!game_.has_plain_state() || std::ranges::max(left) > 0) {
          ++others;
        }
      }
      if (same == 1 && others == 0) warn_of_standstill(listed_moves_.current_rule(), part);
      return true;
    });
  } catch (const text::Error&) {
    // Whether that matters is for the search to say.
    return;
  }
}

Int128 Engine::searched(Topic topic, const Position& position) {
  if (topic == Topic::outcome) return static_cast<int>(tables_->outcome(position));
  if (topic == Topic::grundy) {
    const auto sum = tables_->nimber(position.parts);
    return sum && sum->kind == Nimber::Kind::value ? Int128{sum->value} : -1;
  }
  const Tables::Node node = tables_->node_of(position, position);
  if (topic == Topic::value)
    return tables_->score_values(position).value(node.position, position.mover);
  const std::optional<std::uint64_t> moves = node.solver.length(node.position, position.mover);
  return moves ? Int128{*moves} : -1;
}

std::optional<Int128> Engine::answer(Topic topic, const Position& position) {
  if (topic == Topic::distance) {
    return shortcut_ != nullptr && took_shortcut_
               ? shortcut_->answer(topic, position, [](std::uint64_t) { return false; })
               : std::nullopt;
  }
  took_shortcut_ = false;
  if (shortcut_ == nullptr || tables_->has_recognised_game()) return searched(topic, position);
  std::optional<Int128> found;
  const auto interpret = [&](std::uint64_t steps) {
    found = budget_.attempt(steps, [&] { return std::optional(searched(topic, position)); });
    if (!found && tables_->recognises_game()) found = searched(topic, position);
    return found.has_value();
  };
  const std::optional<Int128> quick = shortcut_->answer(topic, position, interpret);
  took_shortcut_ = quick.has_value();
  return quick ? quick : found ? found : searched(topic, position);
}

TableReport Engine::report() {
  return took_shortcut_ ? shortcut_->report() : tables_->report();
}

bool Engine::has_seen_play_end() {
  return took_shortcut_ ? shortcut_->play_ends() : !tables_->used_graph();
}

Int128 Engine::value(const Position& position) {
  return *answer(Topic::value, position);
}

Int128 Engine::worth_of(Int128 score, const Position& position) {
  return tables_->score_values(position).worth_of(score, position.mover);
}

Outcome Engine::outcome(const Position& position) {
  if (game_.objective) return game_.objective->outcome_of(value(position), position.mover);
  return static_cast<Outcome>(*answer(Topic::outcome, position));
}

std::optional<std::uint32_t> Engine::grundy_value(const rules::Sum& parts) {
  if (!context_->traits.has_grundy_values) return std::nullopt;
  const Int128 value = *answer(Topic::grundy, {parts});
  return value < 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(value));
}

std::optional<Nimber> Engine::nimber(const rules::Sum& parts) {
  // A shortcut does not say how an ending settles a sum.
  if (!game_.endings.empty()) return tables_->nimber(parts);
  const std::optional<std::uint32_t> value = grundy_value(parts);
  return value ? std::optional(Nimber{.value = *value}) : std::nullopt;
}

HeapSequence* Engine::heap_sequence() {
  return tables_->grundy_sequence();
}

const rules::Ending* Engine::ending(const Position& position) {
  const rules::Ending* first = nullptr;
  for (std::size_t index = 0; index < position.parts.size(); ++index) {
    first = earlier_of(first, search_endings_.ending(position.parts.part(index), position.mover));
  }
  return first;
}

void Engine::for_each_move(const Position& position,
                           const std::function<bool(const Move&)>& visit) {
  Move move;
  const auto visit_result = [&](const rules::Sum& result) {
    move.result = result;
    move.score = listed_moves_.current_score();
    move.again = listed_moves_.current_rule().again;
    return visit(move);
  };
  while (
      move.part < position.parts.size() &&
      listed_moves_.for_each_move(position.parts.part(move.part), position.mover, visit_result)) {
    ++move.part;
  }
}

std::optional<Move> Engine::find_move(const Position& position,
                                      const std::function<bool(const Move&)>& is_wanted) {
  std::optional<Move> found;
  for_each_move(position, [&](const Move& move) {
    if (is_wanted(move)) found = move;
    return !found;
  });
  return found;
}

std::optional<Move> Engine::move_to(const Position& position, const std::vector<Int128>& option,
                                    bool again) {
  if (option.empty()) return std::nullopt;
  if (tables_->is_single(position))
    return Move{.result = position_of(option).parts, .again = again};
  return find_move(position, [&](const Move& move) {
    return move.again == again &&
           tables_->node_of(after(position, move), position).position == option;
  });
}

PerfectPlay Engine::perfect_play(const Position& position) {
  if (game_.objective) return {outcome(position), std::nullopt, best_move(position)};
  const Tables::Node node = tables_->node_of(position, position);
  const auto result = node.solver.perfect_play(node.position, position.mover);
  return {result.outcome, result.length, move_to(position, result.best_option, result.keeps_turn)};
}

std::optional<std::uint64_t> Engine::length(const Position& position) {
  const Int128 moves = *answer(Topic::length, position);
  return moves < 0 ? std::nullopt : std::optional(static_cast<std::uint64_t>(moves));
}

std::optional<Move> Engine::move_by_shortcut(const Position& position, Outcome result) {
  const bool needs_progress = result == Outcome::win && !shortcut_->play_ends();
  const std::optional<Int128> distance =
      needs_progress ? answer(Topic::distance, position) : std::nullopt;
  if (needs_progress && !distance) return std::nullopt;
  if (position.parts.size() > 1 && game_.endings.empty()) return winning_move_in_sum(position);
  return find_move(position, [&](const Move& move) {
    const Position next = after(position, move);
    return outcome(next) == (move.again ? result : reversed(result)) &&
           (!needs_progress || answer(Topic::distance, next).value_or(*distance) < *distance);
  });
}

std::optional<Move> Engine::best_move(const Position& position) {
  auto any_move = ending(position) != nullptr
                      ? std::nullopt
                      : find_move(position, [](const Move&) { return true; });
  if (any_move && game_.objective) {
    const Int128 best = value(position);
    return find_move(position, [&](const Move& move) {
      return sum_of_values(worth_of(move.score, position), value(after(position, move))) == best;
    });
  }
  const Outcome result = outcome(position);
  if (!any_move || result == Outcome::loss) return any_move;

  if (took_shortcut_) {
    if (auto move = move_by_shortcut(position, result)) return move;
    std::ignore = searched(Topic::outcome, position);
  }
  if (tables_->used_graph()) {
    const Tables::Node node = tables_->node_of(position, position);
    // Where play can cycle, a move that only keeps the win may never bring it nearer.
    if (node.solver.may_be_endless()) return perfect_play(position).move;
    if (const auto option = result == Outcome::win
                                ? node.solver.winning_option(node.position, position.mover)
                                : std::nullopt) {
      return move_to(position, *option);
    }
  } else if (position.parts.size() > 1) {
    if (auto move = winning_move_in_sum(position)) return move;
  }
  return find_move(position, [&](const Move& move) {
    return outcome(after(position, move)) == (move.again ? result : reversed(result));
  });
}

// Sprague and Grundy say which part to move in, so the rest of a long sum is added up only once.
std::optional<Move> Engine::winning_move_in_sum(const Position& position) {
  const std::optional<Nimber> total = nimber(position.parts);
  for (std::size_t index = 0; total && index < position.parts.size(); ++index) {
    const Position part = position_of(position.parts.part(index));
    const Nimber own = nimber(part.parts).value();
    const std::uint32_t wanted = own.value ^ total->value;
    if (total->kind == Nimber::Kind::value ? wanted > own.value : own.kind == Nimber::Kind::value)
      continue;
    auto move = find_move(part, [&](const Move& each) {
      if (const rules::Ending* met = ending({each.result})) return met->outcome == Outcome::loss;
      return own.kind == Nimber::Kind::value && grundy_value(each.result) == wanted;
    });
    if (move) move->part = index;
    return move;
  }
  return std::nullopt;
}

void Engine::warn_of_standstill(const rules::MoveRule& rule, Part part) {
  // There a pass can be meant.
  if (game_.is_partizan() || game_.objective) return;
  if (!options_.warn || std::ranges::count(warned_of_, &rule) > 0) return;
  warned_of_.push_back(&rule);
  const std::string message =
      "warning: from " + text_of(part) + ", a move of this rule leaves the position as it was";
  options_.warn(
      text::Error(game_.source.name, rule.where, game_.source.with_caret(rule.where, message))
          .what());
}

}  // namespace referee::search
