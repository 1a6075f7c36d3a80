#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "format/input_format.hpp"
#include "rules/expression.hpp"
#include "rules/source_text.hpp"

namespace referee::rules {

/// For the player to move.
enum class Outcome : std::uint8_t { loss, win, draw };

/// `first` is the opener.
enum class Player : std::uint8_t { first, second };

[[nodiscard]] constexpr Player opponent_of(Player player) {
  return player == Player::first ? Player::second : Player::first;
}

/// "loss", "win" or "draw".
[[nodiscard]] const char* name_of(Outcome outcome);

enum class Role { state, input, input_list, loop };

/// Every variable of a game has a slot of its own, each loop's included.
struct Variable {
  std::string name;
  Role role = Role::loop;
  std::size_t index = 0;  ///< in Game::state, or in Game::inputs, which is its field in a Case
};

/// A value that a case holds.
struct Input {
  std::size_t slot = 0;
  /// The judge's limits. Within `read N lines of`, an earlier list of the same line stands as a
  /// variable for its value on that line.
  Expr low;
  Expr high;
  Expr length;  ///< null unless it is a list
  Expr total;   ///< null unless the judge bounds its sum over a file
};

/// The next `input_count` inputs.
struct InputLine {
  std::size_t input_count = 0;
  Expr repeats;  ///< null unless it is `read N lines of`
};

struct MoveRule {
  std::optional<Player> only_for;
  std::vector<Clause> clauses;
  Expr position;
  text::Position where;
};

struct Ending {
  Outcome outcome = Outcome::loss;
  Expr condition;
};

/// Of two endings of one game, either of which may be null, the one that is written first.
[[nodiscard]] inline const Ending* earlier_of(const Ending* one, const Ending* other) {
  return one == nullptr || (other != nullptr && other < one) ? other : one;
}

/// A rules file as a checked tree: names are resolved, types agree and every `let` is written out.
struct Game {
  SourceText source;
  std::vector<Variable> variables;  ///< by slot
  std::vector<std::size_t> state;   ///< slots

  std::vector<Input> inputs;
  std::vector<InputLine> lines;
  format::Framing framing = format::Framing::until_eof;
  Expr fewest_cases;  ///< where the framing is `counted`
  Expr most_cases;

  Expr start;  ///< uses inputs only
  std::vector<MoveRule> moves;
  std::vector<Ending> endings;
  bool misere = false;

  /// For a win of the opener, a win of the other player, and a draw.
  std::array<std::string, 3> answers{"First", "Second", "Draw"};
  double seconds = 2;
  std::uint64_t megabytes = 256;

  [[nodiscard]] const std::string& name_of(std::size_t slot) const { return variables[slot].name; }
  [[nodiscard]] bool is_state(std::size_t slot) const {
    return variables[slot].role == Role::state;
  }

  [[nodiscard]] bool is_partizan() const;
  /// Whether a position can ever be anything but one part.
  [[nodiscard]] bool has_sums() const;
  /// Whether a move can leave anything but one part.
  [[nodiscard]] bool has_splits() const;
  /// The slots of the inputs that moves or endings use. Cases that agree on them share a game.
  [[nodiscard]] std::vector<std::size_t> constants() const;

  /// The judge's line when the opener's outcome is that. It may hold kCaseMark.
  [[nodiscard]] const std::string& answer_for(Outcome outcome) const;
};

/// Where the judge's line holds the case's number.
inline constexpr std::string_view kCaseMark = "{case}";
[[nodiscard]] std::string with_case_number(std::string line, std::uint64_t case_number);

/// Whether the position can be anything but one part.
[[nodiscard]] bool can_be_sum(const Expr& position);

}  // namespace referee::rules
