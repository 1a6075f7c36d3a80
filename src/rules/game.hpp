#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/case.hpp"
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

[[nodiscard]] constexpr const char* name_of(Player player) {
  return player == Player::first ? "first" : "second";
}

/// The same result as the other player sees it.
[[nodiscard]] constexpr Outcome reversed(Outcome outcome) {
  return outcome == Outcome::draw  ? outcome
         : outcome == Outcome::win ? Outcome::loss
                                   : Outcome::win;
}

/// "loss", "win" or "draw".
[[nodiscard]] const char* name_of(Outcome outcome);
[[nodiscard]] constexpr const char* verb_for(Outcome outcome) {
  return outcome == Outcome::loss ? "loses" : outcome == Outcome::win ? "wins" : "draws";
}

enum class Role {
  state,
  input,
  loop,
  turn,         ///< `first_to_move`
  case_number,  ///< `case`
  score,        ///< `first_score` or `second_score`
};

/// Every variable of a game has a slot of its own, each loop's included.
struct Variable {
  std::string name;
  Role role = Role::loop;
  std::size_t index = 0;  ///< in Game::state, or in Game::inputs, which is its field in a Case
  Type type = Type::integer;
  bool is_sorted = false;
  bool is_signed = false;

  [[nodiscard]] bool is_input_list() const { return role == Role::input && type.is_list(); }
};

/// How a file holds its cases.
enum class Framing {
  until_eof,
  until_zero,  ///< a case whose first line is all zeros ends the input
  counted,
  one,
};

/// A value that a case holds: an item, or lists of them. An item is a number, a character or a
/// word.
struct Input {
  std::size_t slot = 0;
  Type item = Type::integer;
  /// The judge's limits on a number or a character's code; null for a word. Within
  /// `read N lines of`, an earlier list of the same line stands as Op::current.
  Expr low;
  Expr high;
  Expr members;  ///< all the items that are allowed, unless the limit is a range
  Expr length;   ///< null unless it is a list; in `read N lines of`, N
  Expr width;    ///< null unless each of N lines holds a list
  /// Null unless the input does not give the length of the list on a line. That length then lies
  /// between this and `width`, or `length` if there is no width.
  Expr shortest;
  Expr total;  ///< null unless the judge bounds its sum over a file

  /// A number, or a list of them whose length is given.
  [[nodiscard]] bool is_numbers() const { return item == Type::integer && !width && !shortest; }
  /// Whether `length` is exactly that of its value.
  [[nodiscard]] bool states_length() const { return length && (width || !shortest); }
};

/// The next `input_count` inputs.
struct InputLine {
  std::size_t input_count = 0;
  Expr repeats;  ///< null unless it is `read N lines of`
};

/// `total AMOUNT <= MOST`, for any amount but the name of numbers that were read.
struct Total {
  Expr amount;
  Expr most;
};

/// `TARGET -= VALUE`, as it was written.
struct Change {
  Expr target;
  std::string sign;
  Expr value;
};

struct MoveRule {
  std::optional<Player> only_for;
  std::vector<Clause> clauses;
  Expr position;
  text::Position where;
  Expr score;          ///< null if the mover collects nothing
  bool again = false;  ///< the same player moves next
  /// If the move was written as changes. They only describe `position`.
  std::vector<Change> changes;
};

struct Ending {
  Outcome outcome = Outcome::loss;  ///< for the player to move, unless it names a winner
  Expr condition;
  std::optional<Player> winner;

  [[nodiscard]] Outcome outcome_for(Player mover) const {
    return !winner ? outcome : winner == mover ? Outcome::win : Outcome::loss;
  }
};

/// Of two endings of one game, either of which may be null, the one that is written first.
[[nodiscard]] inline const Ending* earlier_of(const Ending* one, const Ending* other) {
  return one == nullptr || (other != nullptr && other < one) ? other : one;
}

/// A scoring game's value is `at_end + weights[0] * first_score + weights[1] * second_score`.
struct Objective {
  bool maximizes = true;  ///< the opener does
  Expr at_end;
  std::array<Expr, 2> weights;  ///< they use nothing but what is read
  Expr written;

  [[nodiscard]] Player maximizer() const { return maximizes ? Player::first : Player::second; }
  /// Whether swapping the players only negates the value.
  [[nodiscard]] bool is_difference_of_scores() const;
  /// For the player to move.
  [[nodiscard]] Outcome outcome_of(Int128 value, Player mover) const;
};

/// One `output` statement.
struct OutputLine {
  std::vector<Expr> items;
  std::vector<Clause> clauses;
};

struct SampleTest {
  std::string input;
  std::string output;
  text::Position where;
};

/// A `let` without parameters. Its uses share `meaning`, unless a rewrite has changed them.
struct NamedValue {
  std::string name;
  Expr meaning;
};

/// The method that the judge calls.
struct ClassMethod {
  std::string class_name;
  std::string name;
  std::vector<std::size_t> arguments;  ///< in Game::inputs
  Type result;
};

/// A rules file as a checked tree: names are resolved, types agree and every `let` is written out.
struct Game {
  SourceText source;
  std::vector<Variable> variables;  ///< by slot
  std::vector<std::size_t> state;   ///< slots
  std::optional<std::size_t> turn_slot;
  std::optional<std::size_t> case_slot;
  std::vector<NamedValue> lets;  ///< only for describing the rules

  std::vector<Input> inputs;
  std::vector<InputLine> lines;
  Framing framing = Framing::until_eof;
  Expr fewest_cases;  ///< where the framing is `counted`
  Expr most_cases;
  /// The first line's inputs stand once in a file, after the count of cases.
  bool shares_first_line = false;
  std::vector<Expr> promises;
  std::vector<Total> totals;

  Expr start;  ///< uses inputs only; null if `output` needs no opening and there is none
  std::vector<MoveRule> moves;
  std::vector<Ending> endings;  ///< in a scoring game they only end play
  bool misere = false;
  std::optional<Objective> objective;  ///< of a scoring game

  /// For a win of the opener, a win of the other player, and a draw.
  std::array<std::string, 3> answers{"First", "Second", "Draw"};
  bool has_print = false;
  std::vector<OutputLine> outputs;  ///< none for the default line
  std::vector<SampleTest> samples;
  bool ignores_case = false;
  std::optional<ClassMethod> method;
  double seconds = 2;
  std::uint64_t megabytes = 256;
  bool states_seconds = false;  ///< or else the limit is a default
  bool states_megabytes = false;

  /// Of what is allowed but can hardly be meant, each ready to show.
  std::vector<std::string> warnings;

  [[nodiscard]] const std::string& name_of(std::size_t slot) const { return variables[slot].name; }
  [[nodiscard]] bool is_state(std::size_t slot) const {
    return variables[slot].role == Role::state;
  }
  [[nodiscard]] const Input& input_at(std::size_t slot) const {
    return inputs[variables[slot].index];
  }
  /// Whether an input has that name.
  [[nodiscard]] bool reads(std::string_view name) const;
  /// The variable as an expression.
  [[nodiscard]] Expr variable_at(std::size_t slot) const;
  /// The state variables as one part.
  [[nodiscard]] Expr whole_state() const;
  /// The position that a question of `output` is about.
  [[nodiscard]] const Expr& position_in(const Expr& question) const {
    return question->operands.empty() ? start : question->operands.front();
  }
  /// A case of zeros and empty lists.
  [[nodiscard]] Case blank_case() const;
  /// Whether the expression depends on nothing but what is read.
  [[nodiscard]] bool is_fixed(const Expr& expression) const;
  /// Whether it depends on the state, or on whose turn it is.
  [[nodiscard]] bool uses_position(const Expr& expression) const;

  /// Whether it matters whose turn it is.
  [[nodiscard]] bool is_partizan() const;
  /// Whether a position can ever be anything but one part.
  [[nodiscard]] bool has_sums() const;
  /// Whether a move can leave anything but one part.
  [[nodiscard]] bool has_splits() const;
  [[nodiscard]] bool has_extra_turns() const;
  [[nodiscard]] bool has_ending(Outcome outcome) const;
  [[nodiscard]] Outcome outcome_with_no_move() const {
    return misere ? Outcome::win : Outcome::loss;
  }
  [[nodiscard]] bool has_list_in_state() const;
  /// Whether any move collects a score.
  [[nodiscard]] bool has_scores() const;
  /// Whether a part is just its state variables: integers, none negative.
  [[nodiscard]] bool has_plain_state() const;
  /// Whether the players take turns with plain parts, to win or to lose as the player to move.
  [[nodiscard]] bool has_plain_play() const;
  /// Whether it also has an opening, and reads only numbers and lists of them. Proofs by induction
  /// and tables of numbers need that.
  [[nodiscard]] bool is_plain() const;
  /// The slots of the inputs that play uses. Cases that agree on them share a game.
  [[nodiscard]] std::vector<std::size_t> constants() const;
  /// The questions in `output`.
  [[nodiscard]] std::vector<Expr> questions() const;
  [[nodiscard]] bool asks_for_length() const;
  /// Whether the output is just one of `answers`.
  [[nodiscard]] bool prints_only_word() const {
    return outputs.empty() && (!objective || has_print);
  }
  /// Whether the output needs the opening.
  [[nodiscard]] bool asks_about_opening() const;
  /// The judge's line when the opener's outcome is that. It may hold kCaseMark.
  [[nodiscard]] const std::string& answer_for(Outcome outcome) const;
};

/// 0, or an empty list.
[[nodiscard]] Value blank_value(Type type);

/// Where the judge's line holds the case's number.
inline constexpr std::string_view kCaseMark = "{case}";
[[nodiscard]] std::string with_case_number(std::string line, std::uint64_t case_number);

/// Whether the position can be anything but one part.
[[nodiscard]] bool can_be_sum(const Expr& position);

}  // namespace referee::rules
