#include "problems/games/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "patterns/answers/move_finder.hpp"
#include "problems/games/position_text.hpp"
#include "rules/parser.hpp"
#include "search/score_values.hpp"

namespace referee::problems {
namespace {

using rules::Outcome;
using search::Move;

constexpr std::size_t kMovesShownUnasked = 12;
constexpr std::size_t kMovesShownOnRequest = 500;
constexpr std::uint64_t kStepsForBestDefence = 20'000'000;
constexpr std::uint64_t kStepsForShortList = 200'000;
constexpr std::uint64_t kStepsToSpell = 200;
constexpr const char* kHelp =
    "Type a move as it is listed, or its number as in #2. Or: moves, hint, undo, quit.";

/// The sizes of heaps that are not empty, in order, as a person thinks of a sum.
std::vector<Int128> as_heaps(std::vector<Int128> values) {
  std::erase(values, 0);
  std::ranges::sort(values);
  return values;
}

/// Typed numbers can be what the part becomes, or the part and then what it becomes.
bool matches(std::vector<Int128> typed, bool names_part, rules::Part part, const Move& move) {
  if (names_part) {
    if (typed.size() < part.size() || !std::equal(part.begin(), part.end(), typed.begin()))
      return false;
    typed.erase(typed.begin(), typed.begin() + std::ssize(part));
  }
  return typed == move.result.values ||
         (part.size() == 1 && as_heaps(typed) == as_heaps(move.result.values));
}

/// The text with one space for each run of spaces, commas and semicolons, and none at its ends.
std::string without_spacing(std::string_view text) {
  std::string plain;
  for (const char character : text) {
    const bool parts = character == ' ' || character == ',' || character == ';';
    if (!parts || (!plain.empty() && plain.back() != ' ')) plain += parts ? ' ' : character;
  }
  if (plain.ends_with(' ')) plain.pop_back();
  return plain;
}

std::string without_names(std::string text, const rules::Game& game) {
  std::size_t from = 0;
  for (const std::size_t slot : game.state) {
    const std::string label = game.name_of(slot) + " = ";
    from = text.find(label, from);
    if (from == std::string::npos) break;
    text.erase(from, label.size());
  }
  return text;
}

}  // namespace

Match::Match(Workbench& bench, Say say, rules::Player user)
    : bench_(bench),
      game_(bench.game()),
      engine_(bench.engine()),
      budget_(bench.budget()),
      say_(std::move(say)),
      user_(user),
      now_{engine_.opening()} {}

bool Match::begin() {
  say_(kHelp);
  if (now_.position.mover != user_) show_position();
  reply_and_show();
  return !is_over();
}

bool Match::obey(const std::string& line) {
  budget_.restart_clock();
  std::string word = line;
  std::erase(word, ' ');
  if (word == "quit" || word == "q" || word == "exit") return false;
  if (word == "undo" || word == "u") {
    undo();
  } else if (is_over()) {
    return false;
  } else if (word == "hint" || word == "h") {
    show_hint();
  } else if (word == "moves" || word == "m") {
    show_moves(kMovesShownOnRequest);
  } else if (word.empty() || word == "help" || word == "?") {
    say_(kHelp);
  } else {
    try_move(word.starts_with('#') ? word : line);
  }
  return true;
}

bool Match::is_over() {
  if (engine_.ending(now_.position) != nullptr) return true;
  bool has_move = false;
  engine_.for_each_move(now_.position, [&](const Move&) { return !(has_move = true); });
  return !has_move;
}

std::optional<Move> Match::perfect_move() {
  // In a small game it also wins as fast, or loses as slowly, as it can.
  auto move = budget_.attempt(kStepsForBestDefence, [&]() -> std::optional<Move> {
    try {
      return engine_.perfect_play(now_.position).move;
    } catch (const rules::TooLarge&) {
      return std::nullopt;
    }
  });
  return move ? move : bench_.best_move(now_.position);
}

void Match::play(const Move& move) {
  if (game_.objective) {
    Int128& score = now_.scores[static_cast<std::size_t>(now_.position.mover)];
    score = search::sum_of_values(score, move.score);
    now_.scored_value =
        search::sum_of_values(now_.scored_value, engine_.worth_of(move.score, now_.position));
  }
  now_.position = after(now_.position, move);
}

void Match::reply_and_show() {
  // A draw may consist of extra turns without end.
  for (std::size_t replies = 0; now_.position.mover != user_ && !is_over(); ++replies) {
    if (replies == kMovesShownOnRequest && user_outcome() == Outcome::draw && !game_.objective)
      throw text::LimitError("the game is a draw: referee can keep the turn for ever");
    const Move reply = perfect_move().value();
    say_("referee plays " + describe(reply));
    play(reply);
  }
  show_turn();
}

void Match::show_position() {
  const std::vector<std::string> board = board_lines(engine_, now_.position.parts);
  say_(board.empty() ? "Position: " + shown(engine_, now_.position.parts) : "Position:");
  for (const std::string& line : board) say_("  " + line);
  if (std::ranges::none_of(game_.moves,
                           [](const rules::MoveRule& move) { return move.score != nullptr; }))
    return;
  const auto own = static_cast<std::size_t>(user_);
  say_(fmt::format("Scores: you {}, referee {}", now_.scores[own], now_.scores[1 - own]));
}

Int128 Match::final_value() {
  return search::sum_of_values(now_.scored_value, bench_.value(now_.position));
}

Outcome Match::user_outcome() {
  if (game_.objective) return game_.objective->outcome_of(final_value(), user_);
  const Outcome outcome = bench_.outcome(now_.position);
  return now_.position.mover == user_ ? outcome : reversed(outcome);
}

void Match::show_turn() {
  show_position();
  if (!is_over()) return show_moves(kMovesShownUnasked);
  const Outcome outcome = user_outcome();
  std::string verdict = outcome == Outcome::draw  ? "The game is a draw."
                        : outcome == Outcome::win ? "You win."
                                                  : "referee wins.";
  if (game_.objective) {
    // A value such as the opener's own total says little of who has won, unless the judge says so.
    const bool names_winner = game_.has_print || game_.objective->is_difference_of_scores();
    verdict =
        fmt::format("Play has ended with the value {}; perfect play gives {}.{}", final_value(),
                    bench_.value(engine_.opening()), names_winner ? " " + verdict : "");
  }
  say_(verdict +
       (earlier_turns_.empty() ? "" : " Type undo to go back, or anything else to leave."));
}

std::string Match::result_text(const Move& move) const {
  const rules::Sum& parts = now_.position.parts;
  return (parts.is_one_part() ? "" : shown(engine_, parts.part(move.part)) + " -> ") +
         shown(engine_, move.result);
}

std::string Match::describe(const Move& move) const {
  return result_text(move) + (move.score != 0 ? fmt::format(" (scoring {})", move.score) : "") +
         (move.again ? " (again)" : "");
}

// Equal items of a list give the same move many times over.
void Match::for_each_listed_move(const std::function<bool(const Move&)>& visit) {
  std::set<std::tuple<std::size_t, std::vector<Int128>, std::vector<Int128>, Int128, bool>> seen;
  engine_.for_each_move(now_.position, [&](const Move& move) {
    const bool is_new =
        game_.has_plain_state() ||
        seen.emplace(move.part, move.result.values, move.result.counts, move.score, move.again)
            .second;
    return !is_new || visit(move);
  });
}

void Match::show_moves(std::size_t most) {
  constexpr std::size_t kLineWidth = 96;
  std::string line = "Moves:";
  std::size_t count = 0;
  for_each_listed_move([&](const Move& move) {
    const std::string entry =
        ++count > most ? "  and more" : fmt::format("  #{} {}", count, describe(move));
    if (count > 1 && line.size() + entry.size() > kLineWidth) say_(std::exchange(line, "      "));
    line += entry;
    return count <= most;
  });
  say_(line);
}

void Match::show_hint() {
  const Outcome outcome = user_outcome();
  const std::string move = describe(perfect_move().value());
  if (game_.objective)
    return say_(
        fmt::format("The best value that you can force is {}. Play {}", final_value(), move));
  say_(outcome == Outcome::win    ? "You can win. Play " + move
       : outcome == Outcome::draw ? "You can draw. Play " + move
                                  : "Every move loses against perfect play. Try " + move);
}

void Match::undo() {
  if (earlier_turns_.empty()) return say_("There is no move to undo.");
  now_ = earlier_turns_.back();
  earlier_turns_.pop_back();
  show_turn();
}

std::function<bool(const Move&)> Match::matcher_for(const std::string& line) {
  const bool by_number = line.starts_with('#');
  if (!by_number && !game_.has_plain_state()) {
    // As it is listed, as the rules write it, or as the bare values of the variables.
    return [this, typed = without_spacing(line)](const Move& move) {
      budget_.spend(kStepsToSpell);
      return typed == without_spacing(describe(move)) ||
             typed == without_spacing(result_text(move)) ||
             typed == without_spacing(engine_.text_of(move.result)) ||
             typed == without_spacing(without_names(result_text(move), game_));
    };
  }
  const std::size_t arrow = line.find("->");
  std::vector<Int128> typed;
  try {
    const std::string numbers =
        arrow == std::string::npos ? line : std::string(line).replace(arrow, 2, " ");
    typed = rules::parse_integers(
        by_number ? line.substr(1)
                  : numbers.substr(0, std::min(numbers.find("(scoring"), numbers.find("(again"))),
        "move");
  } catch (const text::Error&) {
    return nullptr;
  }
  if (by_number)
    return
        [typed, count = Int128{0}](const Move&) mutable { return typed == std::vector{++count}; };
  const bool names_part = arrow != std::string::npos || !now_.position.parts.is_one_part();
  return [this, typed, names_part](const Move& move) {
    return matches(typed, names_part, now_.position.parts.part(move.part), move);
  };
}

std::optional<Move> Match::far_move_for(std::string line) {
  if (line.starts_with('#') || !game_.has_plain_state()) return std::nullopt;
  const rules::Sum& parts = now_.position.parts;
  const std::size_t arrow = line.find("->");
  if (arrow != std::string::npos) line.replace(arrow, 2, " ");
  const std::vector<Int128> typed = rules::parse_integers(
      line.substr(0, std::min(line.find("(scoring"), line.find("(again"))), "move");
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const rules::Part named = parts.part(index).first(
        arrow != std::string::npos || !parts.is_one_part() ? game_.state.size() : 0);
    if (typed.size() >= named.size() && std::equal(named.begin(), named.end(), typed.begin()))
      return patterns::move_to_values(engine_, bench_.asked(), now_.position, index,
                                      {typed.begin() + std::ssize(named), typed.end()}, budget_);
  }
  return std::nullopt;
}

void Match::try_move(const std::string& line) {
  if (!matcher_for(line)) return say_(kHelp);
  std::optional<Move> chosen;
  const auto look_through = [&](std::uint64_t steps) {
    const auto is_meant = matcher_for(line);  // it may count the moves
    return budget_.attempt(steps, [&] {
      for_each_listed_move([&](const Move& move) {
        if (is_meant(move)) chosen = move;
        return !chosen;
      });
      return true;
    });
  };
  bool looked_at_all = look_through(kStepsForShortList);
  if (!looked_at_all)
    chosen = budget_.attempt(kStepsForBestDefence, [&] { return far_move_for(line); });
  if (!chosen && !looked_at_all) looked_at_all = look_through(kStepsForBestDefence);
  if (!chosen) {
    return say_(looked_at_all
                    ? "That is not a legal move."
                    : "That move was not found, and there are too many to look through them all.");
  }
  earlier_turns_.push_back(now_);
  play(*chosen);
  reply_and_show();
}

}  // namespace referee::problems
