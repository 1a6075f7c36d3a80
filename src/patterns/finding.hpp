#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "patterns/aim.hpp"

namespace referee::patterns {

struct Proof {
  /// Otherwise it holds for every case within the `read` limits.
  bool for_all_values = false;
  /// Completes "proved by ...", as in "induction, checked by Z3".
  std::string method;
  /// A condition in the formula's vocabulary. It holds for every case, or every part of an opening,
  /// within the `read` limits, and the formula is proved wherever it holds. No game there is drawn,
  /// unless the formula can say so.
  rules::Expr domain;
};

enum class Status { proved, checked, table, refuted };

/// "proved", "checked", "table" or "refuted".
[[nodiscard]] const char* name_of(Status status);

/// Each variable's name and value.
using Spelling = std::vector<std::pair<std::string, std::string>>;

/// What may help a person where no short formula was found. Expressions are in the rules language.
struct Hints {
  /// Together they decide the answer on every example.
  std::vector<std::string> deciders;
  std::string near_miss;
  /// How often it is right, and then the smallest cases that it gets wrong.
  std::string near_miss_record;
  std::vector<std::string> wrong_at;
  /// Beside an automaton: a short formula that is only checked.
  std::string unproved_formula;
};

/// An automaton that reads the digits of some variables side by side, highest first, from state 0.
struct AutomatonDrawing {
  std::string numeration;
  int radix = 0;
  std::vector<std::string> variables;
  /// By state, and then by the digits as one number whose lowest is the first variable's.
  std::vector<std::uint32_t> next;
  std::vector<int> answers;  ///< if it stops in each state
  /// If it reads a word, from its start, and has no numeration: the letter for each digit.
  std::vector<std::string> letters;
};

/// What an analysis found out about one aim, or about a claim.
struct Finding {
  /// The game that the expressions here belong to: the one analysed, with slots for their loops.
  std::shared_ptr<const rules::Game> game;
  Aim aim;
  Status status = Status::table;
  rules::Expr formula;         ///< null if the status is `table`
  std::optional<Proof> proof;  ///< if it is `proved`
  /// One line that follows the status: the proof's scope and method, what was and was not tried, or
  /// the counterexample.
  std::string evidence;
  Spelling counterexample;  ///< if it is `refuted`
  /// The proof's obligations in SMT-LIB 2, if they could be stated.
  std::string smt2;
  std::string mona;  ///< the same for MONA, of a proof by automata
  /// What the formula runs, where no short one was proved. Otherwise it has no states.
  AutomatonDrawing automaton;
  /// Some games are drawn, which a condition for losing does not tell from wins.
  bool hides_draws = false;
  /// Time ran out, so more of it might find more.
  bool was_cut_short = false;
  /// The parts that a formula of the state speaks of. Null if it was tested only on those that the
  /// output asks about.
  rules::Expr parts_meant;
  std::string strategy;  ///< how to win, if that is short
  Hints hints;

  [[nodiscard]] bool is_usable() const {
    return (status == Status::proved || status == Status::checked) && !hides_draws;
  }
};

/// Marks the finding as proved, and says for what and how.
void accept(Proof proof, Finding& finding);

/// What the formula completes, as in "the player to move loses exactly when".
[[nodiscard]] std::string lead_in(const Finding& finding);

/// One for each thing that the output needs. They share one game.
using Findings = std::vector<Finding>;

}  // namespace referee::patterns
