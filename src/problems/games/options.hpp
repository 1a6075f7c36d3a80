#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "problems/games/workbench.hpp"

// The moves of a position as a person sees them. The workbench has taken the position's case.
namespace referee::problems {

/// What a position is worth to the player to move.
struct Worth {
  rules::Outcome outcome = rules::Outcome::draw;
  std::optional<Int128> grundy;
  std::optional<Int128> value;
};

/// Nothing unless a proved formula or that many steps of search tell.
[[nodiscard]] std::optional<Worth> glance_at(Workbench& bench, const search::Position& position,
                                             std::uint64_t steps);

/// Each different move, until `visit` gives false. Ignores endings.
void for_each_listed_move(search::Engine& engine, const search::Position& position,
                          const std::function<bool(const search::Move&)>& visit);

[[nodiscard]] bool is_over(search::Engine& engine, const search::Position& position);

/// A sum without those parts that hold nothing and can have no bearing on the game.
[[nodiscard]] search::Position without_empty_parts(search::Engine& engine,
                                                   search::Position position);

struct Option {
  search::Move move;
  /// The outcome is the mover's, and the value counts what the move scores.
  std::optional<Worth> worth;
};

struct Options {
  std::vector<Option> listed;
  bool has_more = false;
};

[[nodiscard]] Option option_for(Workbench& bench, const search::Position& position,
                                const search::Move& move, std::uint64_t steps);
/// The first moves, and what each is worth as far as `steps` for them all can tell.
[[nodiscard]] Options options_of(Workbench& bench, const search::Position& position,
                                 std::size_t most, std::uint64_t steps);

}  // namespace referee::problems
