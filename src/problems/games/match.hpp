#pragma once

#include <functional>
#include <string>
#include <vector>

#include "problems/games/turn.hpp"

namespace referee::problems {

/// One game between the user and perfect play, as a dialogue.
class Match {
 public:
  using Say = std::function<void(std::string_view line)>;

  /// The workbench has taken the case to play, and must outlive the match.
  Match(Workbench& bench, Say say, rules::Player user);

  /// Each gives false once there is nothing more to ask.
  [[nodiscard]] bool begin();
  [[nodiscard]] bool obey(const std::string& line);

 private:
  [[nodiscard]] bool has_ended();
  void reply_and_show();
  void show_position();
  void show_turn();
  void show_moves(std::size_t most);
  void show_hint();
  void show_why();
  void undo();
  void try_move(const std::string& line);
  /// Says so if the user's move leaves less than the turn before it offered.
  void remark_on_move(const Turn& before);
  [[nodiscard]] std::string describe(const search::Move& move) const;

  Workbench& bench_;
  const rules::Game& game_;
  search::Engine& engine_;
  Say say_;
  rules::Player user_;
  Turn now_;
  std::vector<Turn> earlier_turns_;
};

}  // namespace referee::problems
