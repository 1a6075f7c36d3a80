#pragma once

// The rules language played as its reference says, with no theory and no short cut: every position
// is listed whole, and outcomes are found by sweeping over them until nothing changes.

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "rules/evaluator.hpp"

namespace referee::testing {

class NaiveGame {
 public:
  using Parts = std::vector<std::vector<Int128>>;
  using State = std::pair<Parts, rules::Player>;

  struct Verdict {
    rules::Outcome outcome = rules::Outcome::draw;
    std::optional<std::uint64_t> length;
  };

  NaiveGame(const rules::Game& game, const format::Case& inputs)
      : game_(game), evaluator_(game, budget_) {
    evaluator_.bind(inputs);
    append_parts(game.start, opening_.first);
    std::ranges::sort(opening_.first);
  }

  [[nodiscard]] const State& opening() const { return opening_; }

  /// False if there are more positions than that.
  bool solve(std::size_t most_positions) {
    std::vector<State> states{opening_};
    numbers_[opening_] = 0;
    std::vector<std::vector<std::size_t>> options;
    for (std::size_t next = 0; next < states.size(); ++next) {
      if (states.size() > most_positions || states[next].first.size() > 12) return false;
      options.emplace_back();
      std::optional<rules::Outcome> over = ending(states[next]);
      for (const State& option : over ? std::vector<State>{} : moves(states[next])) {
        const auto [place, is_new] = numbers_.emplace(option, states.size());
        if (is_new) states.push_back(option);
        options.back().push_back(place->second);
      }
      if (!over && options.back().empty())
        over = game_.misere ? rules::Outcome::win : rules::Outcome::loss;
      verdicts_.emplace_back();
      if (over && over != rules::Outcome::draw) verdicts_.back() = {*over, 0};
    }
    for (std::uint64_t length = 1; sweep(options, length);) ++length;
    return true;
  }

  [[nodiscard]] Verdict verdict(const State& state) const { return verdicts_[numbers_.at(state)]; }

  std::optional<rules::Outcome> ending(const State& state) {
    for (const rules::Ending& rule : game_.endings) {
      for (const auto& part : state.first) {
        evaluator_.set_state(part);
        if (evaluator_.value(rule.condition) != 0) return rule.outcome;
      }
    }
    return std::nullopt;
  }

  std::vector<State> moves(const State& state) {
    std::vector<State> options;
    for (std::size_t moved = 0; moved < state.first.size(); ++moved) {
      for (const rules::MoveRule& rule : game_.moves) {
        if (rule.only_for && rule.only_for != state.second) continue;
        evaluator_.set_state(state.first[moved]);
        evaluator_.for_each(evaluator_.compile(rule.clauses), [&] {
          Parts parts = state.first;
          parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(moved));
          append_parts(rule.position, parts);
          std::ranges::sort(parts);
          if (std::ranges::all_of(parts,
                                  [](const auto& part) { return std::ranges::min(part) >= 0; })) {
            options.emplace_back(parts, opponent_of(state.second));
          }
          return true;
        });
      }
    }
    return options;
  }

 private:
  void append_parts(const rules::Expr& position, Parts& parts) {
    if (position->op == rules::Op::choose) {
      return append_parts(position->operands[evaluator_.value(position->operands[0]) != 0 ? 1 : 2],
                          parts);
    }
    if (position->op == rules::Op::part) {
      parts.emplace_back();
      for (const rules::Expr& value : position->operands)
        parts.back().push_back(evaluator_.value(value));
      return;
    }
    evaluator_.for_each(evaluator_.compile(position->clauses), [&] {
      for (const rules::Expr& inner : position->operands) append_parts(inner, parts);
      return true;
    });
  }

  /// Decides the positions that last exactly that long. False if there are none.
  bool sweep(const std::vector<std::vector<std::size_t>>& options, std::uint64_t length) {
    bool changed = false;
    for (std::size_t state = 0; state < options.size(); ++state) {
      if (verdicts_[state].length || options[state].empty()) continue;
      const auto is = [&](rules::Outcome outcome) {
        return [&, outcome](std::size_t option) {
          return verdicts_[option].outcome == outcome && verdicts_[option].length < length;
        };
      };
      if (std::ranges::any_of(options[state], is(rules::Outcome::loss))) {
        verdicts_[state] = {rules::Outcome::win, length};
      } else if (std::ranges::all_of(options[state], is(rules::Outcome::win))) {
        verdicts_[state] = {rules::Outcome::loss, length};
      }
      changed = changed || verdicts_[state].length;
    }
    return changed;
  }

  const rules::Game& game_;
  rules::Budget budget_;
  rules::Evaluator evaluator_;
  State opening_{{}, rules::Player::first};
  std::map<State, std::size_t> numbers_;
  std::vector<Verdict> verdicts_;
};

}  // namespace referee::testing
