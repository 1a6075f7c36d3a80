#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/game.hpp"

namespace referee::patterns {

enum class Subject {
  /// A condition on what is read: the opener loses exactly when it holds.
  losing,
  /// An integer from a part's state variables and the constants: its Grundy value. A state variable
  /// that every opening sets to one number may be left out, and the formula then speaks only of
  /// parts in which it has that value.
  grundy,
};

struct Formula {
  Subject subject = Subject::losing;
  rules::Expr expression;
};

struct Proof {
  /// Otherwise it holds for every case within the `read` limits.
  bool for_all_values = false;
  /// Completes "proved by ...", as in "induction, checked by Z3".
  std::string method;
  /// A condition in the formula's vocabulary. It holds for every case, or every part of an opening,
  /// within the `read` limits, and the formula is proved wherever it holds. No game there is drawn.
  rules::Expr domain;
};

enum class Status { proved, checked, table, refuted };

/// "proved", "checked", "table" or "refuted".
[[nodiscard]] const char* name_of(Status status);

/// What an analysis found out about a game's pattern, or about a claim.
struct Finding {
  /// The game that the expressions here belong to: the one analysed, with slots for their loops.
  std::shared_ptr<const rules::Game> game;
  Status status = Status::table;
  std::optional<Formula> formula;  ///< unless the status is `table`
  std::optional<Proof> proof;      ///< if it is `proved`
  /// One line that follows the status: the proof's scope and method, the positions that were tried,
  /// or the counterexample.
  std::string evidence;
  /// If it is `refuted`: each variable's name and value.
  std::vector<std::pair<std::string, std::string>> counterexample;
  /// The proof's obligations in SMT-LIB 2, if they could be stated.
  std::string smt2;
};

}  // namespace referee::patterns
