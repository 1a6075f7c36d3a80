#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "problems/games/workbench.hpp"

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
  struct Turn {
    search::Position position;
    std::array<Int128, 2> scores{};
    Int128 scored_value = 0;  // what the scores so far add to the game's value
  };

  [[nodiscard]] bool is_over();
  void play(const search::Move& move);
  void reply_and_show();
  void show_position();
  void show_turn();
  void show_moves(std::size_t most);
  void show_hint();
  void undo();
  void try_move(const std::string& line);
  /// Tells whether a move is the one that the line names. Null if the line is no move at all.
  [[nodiscard]] std::function<bool(const search::Move&)> matcher_for(const std::string& line);
  /// The same move where there are too many to list. The line holds only numbers.
  [[nodiscard]] std::optional<search::Move> far_move_for(std::string line);
  /// Each different move, until `visit` gives false.
  void for_each_listed_move(const std::function<bool(const search::Move&)>& visit);
  /// For the user, under perfect play from here.
  [[nodiscard]] rules::Outcome user_outcome();
  [[nodiscard]] Int128 final_value();
  [[nodiscard]] std::optional<search::Move> perfect_move();
  [[nodiscard]] std::string result_text(const search::Move& move) const;
  [[nodiscard]] std::string describe(const search::Move& move) const;

  Workbench& bench_;
  const rules::Game& game_;
  search::Engine& engine_;
  rules::Budget& budget_;
  Say say_;
  rules::Player user_;
  Turn now_;
  std::vector<Turn> earlier_turns_;
};

}  // namespace referee::problems
