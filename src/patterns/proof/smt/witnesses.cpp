#include "patterns/proof/smt/witnesses.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns::smt {
namespace {

constexpr std::size_t kMostRounds = 48;
using Positions = std::bitset<kMostRounds>;

/// The choice `(terms[plus] - terms[minus] + offset) / divisor` for one goal.
struct Witness {
  std::size_t goal = 0;
  std::size_t plus = 0;
  std::size_t minus = 0;
  int offset = 0;
  int divisor = 1;
  Positions serves;
};

class WitnessSearch {
 public:
  WitnessSearch(Prover& prover, const Numbers& numbers, const std::vector<Goal>& goals,
                const std::vector<z3::expr>& ingredients)
      : prover_(prover), numbers_(numbers), goals_(goals), settled_(numbers.truth(false)) {
    for (const Goal& goal : goals) {
      std::vector<z3::expr>& terms = terms_.emplace_back();
      if (goal.choices.empty()) {
        settled_ = either(settled_, goal.is_met);
        continue;
      }
      terms = {numbers.number(0), goal.choices[0].first, goal.choices[0].last};
      for (const z3::expr& term : ingredients) {
        if (std::ranges::none_of(terms, [&](const z3::expr& old) { return z3::eq(old, term); }))
          terms.push_back(term);
      }
    }
    // Simplest first, since ties go to the earliest.
    for (int divisor = 1; divisor <= (numbers.are_bit_vectors() ? 1 : 4); ++divisor) {
      for (const int offset : {0, 1, -1}) add_witnesses(offset, divisor);
    }
  }

  /// That one of a few witnesses, which between them serve every position seen, meets its goal.
  [[nodiscard]] z3::expr guess() const {
    z3::expr is_met = settled_;
    for (Positions left = seen_; left.any();) {
      const Witness& best = *std::ranges::max_element(
          witnesses_, {}, [&](const Witness& each) { return (each.serves & left).count(); });
      left &= ~best.serves;
      const std::vector<z3::expr>& terms = terms_[best.goal];
      const z3::expr sum = terms[best.plus] - terms[best.minus] + numbers_.number(best.offset);
      is_met = either(is_met, met_by(best.goal, best.divisor == 1 ? sum : sum / best.divisor));
    }
    return is_met;
  }

  /// False if no move at all meets a goal in that position.
  [[nodiscard]] bool learn(const z3::model& position, std::size_t round) {
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      if (!goals_[goal].choices.empty()) try_witnesses(goal, position, round);
    }
    if (seen_[round]) return true;
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      if (goals_[goal].choices.empty()) continue;
      const Answer answer = prover_.ask(at_position(goal, position));
      if (!answer.example) continue;
      const z3::expr choice = answer.example->eval(goals_[goal].choices[0].variable, true);
      settled_ = either(settled_, met_by(goal, choice));
      return true;
    }
    return false;
  }

 private:
  void add_witnesses(int offset, int divisor) {
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      for (std::size_t minus = 0; minus < terms_[goal].size(); ++minus) {
        for (std::size_t plus = 0; plus < terms_[goal].size(); ++plus) {
          if (plus != minus || plus == 0)
            witnesses_.push_back({goal, plus, minus, offset, divisor, {}});
        }
      }
    }
  }

  [[nodiscard]] z3::expr met_by(std::size_t goal, const z3::expr& choice) const {
    return substituted(goals_[goal].is_met, {goals_[goal].choices[0].variable}, {choice});
  }

  /// The goal with nothing but its choice left open.
  [[nodiscard]] z3::expr at_position(std::size_t goal, const z3::model& position) const {
    std::vector<z3::expr> variables;
    std::vector<z3::expr> values;
    for_each_subterm(goals_[goal].is_met, [&](const z3::expr& term) {
      if (term.decl().decl_kind() != Z3_OP_UNINTERPRETED ||
          z3::eq(term, goals_[goal].choices[0].variable)) {
        return;
      }
      variables.push_back(term);
      values.push_back(position.eval(term, true));
    });
    return substituted(goals_[goal].is_met, variables, values).simplify();
  }

  void try_witnesses(std::size_t goal, const z3::model& position, std::size_t round) {
    constexpr Int128 kLargest = kInt128Max / 4;
    std::vector<Int128> values;
    for (const z3::expr& term : terms_[goal]) {
      const Int128 value = value_of(position.eval(term, true)).value_or(kLargest);
      values.push_back(std::clamp(value, -kLargest, kLargest));
    }
    const z3::expr is_met = at_position(goal, position);
    std::map<Int128, bool> verdicts;
    for (Witness& each : witnesses_) {
      if (each.goal != goal) continue;
      const Int128 sum = values[each.plus] - values[each.minus] + each.offset;
      const Int128 choice = rules::floor_divide(sum, each.divisor).quotient;
      if (choice < values[1] || choice > values[2]) continue;
      const auto [verdict, is_new] = verdicts.try_emplace(choice);
      if (is_new) {
        prover_.check_time();
        const z3::expr closed =
            substituted(is_met, {goals_[goal].choices[0].variable}, {numbers_.number(choice)});
        verdict->second = position.eval(closed, true).is_true();
      }
      if (verdict->second) seen_[round] = each.serves[round] = true;
    }
  }

  Prover& prover_;
  const Numbers& numbers_;
  const std::vector<Goal>& goals_;
  /// For each goal: 0, the first and last of its range, and the ingredients.
  std::vector<std::vector<z3::expr>> terms_;
  std::vector<Witness> witnesses_;
  z3::expr settled_;  // moves that are part of every guess
  Positions seen_;
};

z3::expr can_be_met(const Goal& goal) {
  if (goal.choices.empty()) return goal.is_met;
  z3::expr_vector variables(goal.is_met.ctx());
  for (const Choice& choice : goal.choices) variables.push_back(choice.variable);
  return z3::exists(variables, goal.is_met);
}

}  // namespace

bool prove_some_goal(Prover& prover, const Numbers& numbers, const std::string& statement,
                     const z3::expr& premise, const std::vector<Goal>& goals,
                     const std::vector<z3::expr>& ingredients) {
  z3::expr quantified = premise;
  for (const Goal& goal : goals) quantified = both(quantified, !can_be_met(goal));
  if (std::ranges::all_of(goals, [](const Goal& goal) { return goal.choices.size() <= 1; })) {
    WitnessSearch search(prover, numbers, goals, ingredients);
    for (std::size_t round = 0; round < kMostRounds; ++round) {
      const Answer answer = prover.ask(premise && !search.guess());
      if (answer.is_impossible) {
        prover.obligations().push_back({statement, answer.asked, true});
        return true;
      }
      if (!answer.example) break;
      if (!search.learn(*answer.example, round)) {
        prover.obligations().push_back({statement, quantified});
        return false;
      }
    }
  }
  return prover.rules_out(statement, quantified);
}

}  // namespace referee::patterns::smt
