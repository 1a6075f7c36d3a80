#pragma once

#include <gmpxx.h>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// Link with referee::games.
namespace referee {

/// What one call may spend. In solve(), each case has the whole time.
struct Budget {
  double seconds = 60;
  std::uint64_t bytes = 0;  ///< 0 for half of the machine's memory
  std::stop_token stop{};   ///< the call throws Cancelled soon after a stop is requested
};

/// There is no exact answer within the budget, or within a limit that the manual states.
class [[gnu::visibility("default")]] LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class [[gnu::visibility("default")]] Cancelled : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An integer, a text, or a list of values. A character is a text of length 1.
struct Value {
  std::variant<mpz_class, std::string, std::vector<Value>> held;

  template <std::integral Integer>
  Value(Integer number) : held(mpz_class(std::to_string(number))) {}
  Value(char character) : held(std::string(1, character)) {}
  /// An mpz_class, or arithmetic on them.
  template <std::convertible_to<mpz_class> Big>
    requires std::is_class_v<Big>
  Value(const Big& number) : held(mpz_class(number)) {}
  Value(std::string text) : held(std::move(text)) {}
  Value(const char* text) : held(std::string(text)) {}
  Value(std::initializer_list<Value> items) : held(std::vector<Value>(items)) {}
  template <class Item>
  Value(const std::vector<Item>& items) : held(std::vector<Value>(items.begin(), items.end())) {}
};

/// A position, by the names in the rules: `{{"n", 7}}` or `{{"heaps", {3, 4, 5}}}`. Values that are
/// read give that case's opening, and state variables give that one part. The first player is to
/// move. A list implies its length, and what play does not use may be left out.
using Position = std::map<std::string, Value>;

/// For the player to move.
enum class Outcome { loss, win, draw };

/// One thing shown in two ways. What they say may change from release to release.
struct Picture {
  std::string text;
  std::string svg;
};

struct Finding {
  enum class Status {
    proved,   ///< for all values or within the `read` limits, as the evidence says
    checked,  ///< on many cases, which is no proof
    table,    ///< no formula was found
  };

  Status status = Status::table;
  std::string formula;   ///< in the rules language; empty if there is none
  std::string words;     ///< what the formula says
  std::string evidence;  ///< how it was proved or checked
  Picture picture;
};

struct Program {
  std::string source;  ///< one C++17 file
  /// What to know before submitting it, such as that it rests on a formula that is only checked.
  std::vector<std::string> notes;
};

/// A game, or one of the judge problems. Answers come from search or from proved formulas, never
/// from a guess. A mistake in rules or input throws std::invalid_argument, with the message that
/// the command gives.
///
/// Copies share what has been found out. Any thread may call them; such calls take turns.
class [[gnu::visibility("default")]] Game {
 public:
  /// From text in the rules language.
  [[nodiscard]] static Game parse(const std::string& rules);
  /// By a name that `referee list` shows, or from the path of a `.game` file.
  [[nodiscard]] static Game load(const std::string& name);

  /// What is allowed in the rules but can hardly be meant, and the like.
  [[nodiscard]] std::vector<std::string> remarks() const;

  /// The judge's output for a whole input file.
  [[nodiscard]] std::string solve(const std::string& input, const Budget& budget = {}) const;
  /// Why the first case of an input file has its answer.
  [[nodiscard]] Picture explain(const std::string& input, const Budget& budget = {}) const;

  [[nodiscard]] Outcome outcome(const Position& position, const Budget& budget = {}) const;
  /// Throws std::invalid_argument if the position has none.
  [[nodiscard]] mpz_class grundy(const Position& position, const Budget& budget = {}) const;
  /// Of a scoring game; any other throws std::invalid_argument.
  [[nodiscard]] mpz_class value(const Position& position, const Budget& budget = {}) const;

  /// The small positions, or the smallest cases.
  [[nodiscard]] Picture table(const Budget& budget = {}) const;

  // These two first try the rules' samples, and one that differs is a mistake in the rules.

  /// Looks for a formula and its proof. Where the output needs several, it gives the least sure.
  [[nodiscard]] Finding analyze(const Budget& budget = {}) const;
  [[nodiscard]] Program emit(const Budget& budget = {}) const;

 private:
  class State;
  explicit Game(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace referee
