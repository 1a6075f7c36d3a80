#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/engine.hpp"
#include "text/output.hpp"

namespace referee::cli {

/// One game between the user and perfect play, as a dialogue.
class Match {
 public:
  /// The engine is bound to the case to play. All three must outlive the match.
  Match(search::Engine& engine, rules::Budget& budget, text::Output& output, rules::Player user);

  /// Each gives false once there is nothing more to ask.
  [[nodiscard]] bool begin();
  [[nodiscard]] bool obey(const std::string& line);

 private:
  [[nodiscard]] bool is_over();
  void reply_and_show();
  void show_turn();
  void show_moves(std::size_t most);
  void show_hint();
  void undo();
  void try_move(const std::string& line);
  [[nodiscard]] std::optional<search::Move> perfect_move();
  [[nodiscard]] std::string describe(const search::Move& move) const;

  search::Engine& engine_;
  rules::Budget& budget_;
  text::Output& output_;
  rules::Player user_;
  search::Position position_;
  std::vector<search::Position> earlier_turns_;
};

}  // namespace referee::cli
