#include "problems/games/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "problems/explanations/game.hpp"
#include "problems/games/options.hpp"
#include "problems/games/position_text.hpp"
#include "problems/games/typed_move.hpp"

namespace referee::problems {
namespace {

using rules::Outcome;

constexpr std::size_t kMovesShownUnasked = 12;
constexpr std::size_t kMovesShownOnRequest = 500;
constexpr const char* kHelp =
    "Type a move as it is listed, or its number as in #2. Or: moves, hint, why, undo, quit.";

}  // namespace

Match::Match(Workbench& bench, Say say, rules::Player user)
    : bench_(bench),
      game_(bench.game()),
      engine_(bench.engine()),
      say_(std::move(say)),
      user_(user),
      now_(bench, engine_.opening()) {}

bool Match::begin() {
  say_(kHelp);
  if (now_.position().mover != user_) show_position();
  reply_and_show();
  return !has_ended();
}

bool Match::obey(const std::string& line) {
  bench_.budget().restart_clock();
  std::string word = line;
  std::erase(word, ' ');
  // One letter may be a move, and then the command must be spelt out.
  if (word.size() == 1 && !has_ended() && read_move(bench_, now_.position(), word).move)
    return try_move(word), true;
  if (word == "quit" || word == "q" || word == "exit") return false;
  if (word == "undo" || word == "u") {
    undo();
  } else if (word == "why" || word == "why?" || word == "w") {
    show_why();
  } else if (has_ended()) {
    return false;
  } else if (word == "hint" || word == "h") {
    show_hint();
  } else if (word == "moves" || word == "m") {
    show_moves(kMovesShownOnRequest);
  } else if (word.empty() || word == "help" || word == "?") {
    say_(kHelp);
  } else {
    try_move(line);
  }
  return true;
}

bool Match::has_ended() {
  return is_over(engine_, now_.position());
}

void Match::reply_and_show() {
  // A draw may consist of extra turns without end.
  for (std::size_t replies = 0; now_.position().mover != user_ && !has_ended(); ++replies) {
    if (replies == kMovesShownOnRequest && now_.outcome_for(user_) == Outcome::draw &&
        !game_.objective)
      throw text::LimitError("the game is a draw: referee can keep the turn for ever");
    const search::Move reply = now_.perfect_move().value();
    say_("referee plays " + describe(reply));
    now_ = now_.after(reply);
  }
  show_turn();
}

void Match::show_position() {
  const rules::Sum& parts = now_.position().parts;
  const std::vector<std::string> board = board_lines(engine_, parts);
  say_(board.empty() ? "Position: " + shown(engine_, parts) : "Position:");
  for (const std::string& line : board) say_("  " + line);
  if (game_.has_scores())
    say_(fmt::format("Scores: you {}, referee {}", now_.score_of(user_),
                     now_.score_of(opponent_of(user_))));
}

void Match::show_turn() {
  show_position();
  if (!has_ended()) return show_moves(kMovesShownUnasked);
  const Outcome outcome = now_.outcome_for(user_);
  std::string verdict = outcome == Outcome::draw  ? "The game is a draw."
                        : outcome == Outcome::win ? "You win."
                                                  : "referee wins.";
  if (game_.objective) {
    // A value such as the opener's own total says little of who has won, unless the judge says so.
    const bool names_winner = game_.has_print || game_.objective->is_difference_of_scores();
    verdict = fmt::format("Play has ended with the value {}; perfect play gives {}.{}",
                          now_.final_value(), bench_.value(engine_.opening()),
                          names_winner ? " " + verdict : "");
  }
  say_(verdict +
       (earlier_turns_.empty() ? "" : " Type undo to go back, or anything else to leave."));
}

std::string Match::describe(const search::Move& move) const {
  return move_text(engine_, now_.position(), move);
}

void Match::show_moves(std::size_t most) {
  constexpr std::size_t kLineWidth = 96;
  std::string line = "Moves:";
  std::size_t count = 0;
  for_each_listed_move(engine_, now_.position(), [&](const search::Move& move) {
    const std::string entry =
        ++count > most ? "  and more" : fmt::format("  #{} {}", count, describe(move));
    if (count > 1 && line.size() + entry.size() > kLineWidth) say_(std::exchange(line, "      "));
    line += entry;
    return count <= most;
  });
  say_(line);
}

void Match::show_hint() {
  const Outcome outcome = now_.outcome_for(user_);
  const std::string move = describe(now_.perfect_move().value());
  if (game_.objective)
    return say_(
        fmt::format("The best value that you can force is {}. Play {}", now_.final_value(), move));
  say_(outcome == Outcome::win    ? "You can win. Play " + move
       : outcome == Outcome::draw ? "You can draw. Play " + move
                                  : "Every move loses against perfect play. Try " + move);
}

void Match::show_why() {
  figures::Figure figure = explain_turn(bench_, now_);
  figure.title = fmt::format("You are the {} player.", name_of(user_));
  std::string lines = to_terminal(figure, /*with_colour=*/false);
  lines.pop_back();
  say_(lines);
}

void Match::undo() {
  if (earlier_turns_.empty()) return say_("There is no move to undo.");
  now_ = earlier_turns_.back();
  earlier_turns_.pop_back();
  show_turn();
}

void Match::remark_on_move(const Turn& before) {
  if (game_.objective) {
    const Int128 best = before.final_value();
    if (const Int128 left = now_.final_value(); left != best)
      say_(fmt::format("That move gives something away: the value was {}, and is now {}.", best,
                       left));
    return;
  }
  const Outcome left = now_.outcome_for(user_);
  const Outcome best = left == Outcome::win ? left : before.outcome_for(user_);
  if (left != best) say_(fmt::format("That move throws the {} away.", name_of(best)));
}

void Match::try_move(const std::string& line) {
  using Miss = TypedMove::Miss;
  const auto [move, miss] = read_move(bench_, now_.position(), line);
  if (!move) {
    return say_(miss == Miss::is_no_move ? kHelp
                : miss == Miss::is_illegal
                    ? "That is not a legal move."
                    : "That move was not found, and there are too many to look through them all.");
  }
  earlier_turns_.push_back(std::exchange(now_, now_.after(*move)));
  remark_on_move(earlier_turns_.back());
  reply_and_show();
}

}  // namespace referee::problems
