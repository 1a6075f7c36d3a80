#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/case.hpp"
#include "search/periodic/heap_sequence.hpp"
#include "search/position.hpp"

namespace referee::search {

/// Holds the same for two cases exactly if they agree on all that play uses.
using ConstantsKey = std::shared_ptr<const std::string>;

/// `slots` are the game's constants.
[[nodiscard]] ConstantsKey constants_key(const rules::Game& game,
                                         std::span<const std::size_t> slots,
                                         const rules::Case& inputs);

/// What is asked of a position, and the number that answers it.
enum class Topic {
  outcome,  ///< a rules::Outcome
  value,
  grundy,  ///< -1 if an ending leaves it none
  length,  ///< -1 for a draw
  /// Of a position whose outcome has been given: a number that falls along a win.
  distance,
};

/// What an answer was looked up in.
struct TableReport {
  /// How the state is held, beyond how it is written.
  std::vector<std::string> changes;
  std::string loop = "search";
  bool is_compiled = false;
  double positions = 0;
  std::optional<double> bytes;
  /// Certified, of single heaps: of their Grundy values, or else of their outcomes.
  std::optional<Period> period;
  bool is_period_of_grundy = false;
  bool is_product_race = false;
};

/// A faster way to an Engine's answers. It decides how much work the Engine does first.
class Shortcut {
 public:
  /// Lets the Engine search for that many steps. True if it has found the answer.
  using Interpret = absl::FunctionRef<bool(std::uint64_t steps)>;

  virtual ~Shortcut() = default;

  /// The case lasts until the next one is bound.
  virtual void bind(const rules::Case& inputs, const ConstantsKey& constants) = 0;

  /// Nothing if the Engine has found the answer, or must. Any error in the rules is left for the
  /// Engine to meet.
  [[nodiscard]] virtual std::optional<Int128> answer(Topic topic, const Position& position,
                                                     Interpret interpret) = 0;

  // These are about the last answer that it gave.

  /// The answer for another position of plain numbers, if the same table holds it already. An
  /// output may ask about millions.
  [[nodiscard]] virtual bool recall(Topic topic, rules::Part part, rules::Player mover,
                                    Int128& answer) = 0;
  /// Whether every move that keeps a win also brings it nearer.
  [[nodiscard]] virtual bool play_ends() = 0;
  [[nodiscard]] virtual TableReport report() = 0;
};

}  // namespace referee::search
