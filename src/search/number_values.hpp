#pragma once

#include <cstdint>
#include <optional>

#include "search/agenda.hpp"
#include "search/position_table.hpp"

namespace referee::search {

/// Conway's values for partizan games in normal play without endings, where they are numbers. That
/// is so when no part has a move that the mover is glad to make. Numbers add up, so a sum needs no
/// search of its own: the first player wins if it is above 0, the second if below.
class NumberValues final : private Agenda::Valuation {
 public:
  explicit NumberValues(rules::MoveGenerator& moves);

  /// Nothing unless every position that can follow is a number and play ends.
  [[nodiscard]] std::optional<Outcome> outcome(const rules::Sum& sum, Player mover,
                                               const DepthAlarm& alarm);

 private:
  struct NotANumber {};

  Agenda::State state_of(Part part) const override;
  void set_waiting(Part part, bool waiting) override;
  bool try_to_value(Part part) override;

  /// Nothing if a part is not valued yet.
  [[nodiscard]] std::optional<Int128> total(const rules::Sum& sum);

  rules::MoveGenerator& moves_;
  PositionTable<std::int64_t> codes_;
  Agenda agenda_;
  bool gave_up_ = false;
};

}  // namespace referee::search
