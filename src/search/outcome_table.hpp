#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "search/game_graph.hpp"
#include "search/position_table.hpp"

namespace referee::search {

/// What is known of a position. `open` means that the search is below it.
enum Mark : std::uint8_t { kUnknown, kLoss, kWin, kDraw, kOpen };

[[nodiscard]] constexpr Mark mark_of(Outcome outcome) {
  return static_cast<Mark>(static_cast<int>(outcome) + 1);
}

[[nodiscard]] constexpr std::optional<Outcome> outcome_of(std::uint8_t mark) {
  if (mark == kUnknown || mark == kOpen) return std::nullopt;
  return static_cast<Outcome>(mark - 1);
}

/// A table for each player to move.
template <class Value>
class PlayerTables {
 public:
  PlayerTables(std::size_t width, rules::Budget& budget)
      : tables_{{{width, budget}, {width, budget}}} {}

  [[nodiscard]] PositionTable<Value>& operator[](Player mover) {
    return tables_[static_cast<std::size_t>(mover)];
  }
  [[nodiscard]] std::uint64_t size() const { return tables_[0].size() + tables_[1].size(); }

 private:
  std::array<PositionTable<Value>, 2> tables_;
};

using OutcomeTable = PlayerTables<std::uint8_t>;

}  // namespace referee::search
