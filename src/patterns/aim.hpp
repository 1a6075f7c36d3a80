#pragma once

#include <vector>

#include "rules/budget.hpp"
#include "rules/game.hpp"
#include "rules/parser.hpp"

namespace referee::patterns {

/// What a formula says.
enum class Subject {
  losing,   ///< a condition: the player to move loses exactly when it holds
  outcome,  ///< that player wins, draws or loses as a number is above, at or below 0
  value,    ///< of a scoring game
  /// Of a part. A state variable that every opening sets to one number may be left out, and the
  /// formula then speaks only of parts in which it has that value.
  grundy,
  length,  ///< of perfect play
  item,    ///< a number or a condition in `output` that rests on questions
};

/// "losing", "outcome", "value", "grundy", "length" or "output".
[[nodiscard]] const char* name_of(Subject subject);

/// What a formula is about.
struct Aim {
  Subject subject = Subject::losing;
  /// It is about each part that the output asks about, and not one position for each case.
  bool is_of_any_part = false;
  rules::Player mover = rules::Player::first;
  /// The item, or a position that depends only on what is read. Null for the opening.
  rules::Expr about;

  /// Otherwise a formula names only what is read.
  [[nodiscard]] bool names_state() const { return subject == Subject::grundy || is_of_any_part; }
  [[nodiscard]] bool is_of_opening() const {
    return !names_state() && !about && mover == rules::Player::first;
  }
  /// A condition for losing is like the outcome that replaces it where there are draws.
  [[nodiscard]] bool is_like(const Aim& other) const;
  [[nodiscard]] rules::Vocabulary vocabulary() const {
    return names_state() ? rules::Vocabulary::part : rules::Vocabulary::opening;
  }
  [[nodiscard]] rules::Type type() const {
    return subject == Subject::item     ? about->type
           : subject == Subject::losing ? rules::Type::condition
                                        : rules::Type::integer;
  }
};

/// A question of the output, or the one that the default line asks.
struct Asking {
  rules::Expr question;
  rules::Expr position;
  /// The loops and conditions that lead to it, but for those that ask questions themselves.
  std::vector<rules::Clause> clauses;
  /// The least number or condition around it that depends only on what is read, or null.
  rules::Expr item;
};

[[nodiscard]] std::vector<Asking> askings_of(const rules::Game& game);

/// Whether a formula with that aim would answer the question.
[[nodiscard]] bool would_answer(const Aim& aim, const Asking& asking, const rules::Game& game);

/// The aims that would, the most useful first.
[[nodiscard]] std::vector<Aim> aims_for(const Asking& asking, const rules::Game& game,
                                        rules::Budget& budget);

/// What a claim with that subject is about. Throws InputError if the game has no such thing.
[[nodiscard]] Aim aim_of_claim(Subject subject, const rules::Game& game);

}  // namespace referee::patterns
