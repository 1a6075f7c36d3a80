#include "judge/export/sample_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "format/generating/case_builder.hpp"
#include "problems/explanations/line_of_play.hpp"

namespace referee::judge::exporting {
namespace {

using problems::LineOfPlay;
using rules::Outcome;

constexpr std::uint64_t kStepsForSamplePlay = 1'000'000;
constexpr std::size_t kMostValuesInPlayedCase = 40;
constexpr std::size_t kMostMovesShown = 8;
constexpr std::size_t kLongestPositionShown = 70;
constexpr std::size_t kMostPlaysShown = 2;

std::string end_of_play(const LineOfPlay& line, search::Engine& engine) {
  const search::Position& last = line.positions.back();
  const std::string over = line.ending != nullptr
                               ? "That ends the game"
                               : fmt::format("Now the {} player has no move", name_of(last.mover));
  if (engine.game().objective)
    return fmt::format("{}, and the value of the game is {}.", over,
                       engine.value(line.positions.front()));
  const Outcome outcome = engine.outcome(last);
  if (outcome == Outcome::draw) return over + " in a draw.";
  return fmt::format("{}, so the {} player wins.", over,
                     name_of(outcome == Outcome::win ? last.mover : opponent_of(last.mover)));
}

std::optional<SamplePlay> play_out(problems::Workbench& bench) {
  search::Engine& engine = bench.engine();
  const LineOfPlay line =
      problems::follow_play(engine.opening(), engine, bench.budget(), kStepsForSamplePlay, nullptr);
  if ((line.end != LineOfPlay::End::no_move && line.end != LineOfPlay::End::ending) ||
      line.moves.size() > kMostMovesShown)
    return std::nullopt;
  SamplePlay play{.end = end_of_play(line, engine)};
  for (std::size_t played = 0; played < line.positions.size(); ++played) {
    const std::string position = engine.text_of(line.positions[played].parts);
    if (position.size() > kLongestPositionShown) return std::nullopt;
    if (played == 0) {
      play.opening = position;
      continue;
    }
    const Int128 score = line.moves[played - 1].score;
    play.moves.push_back(
        fmt::format("The {} player {}leaves {}.", name_of(line.positions[played - 1].mover),
                    score != 0 ? fmt::format("scores {} and ", score) : "", position));
  }
  return play;
}

}  // namespace

SamplePlayer::SamplePlayer(const problems::Problem& problem, problems::SolverOptions options) {
  const std::shared_ptr<const rules::Game> game = problem.rules();
  options.compiles = false;
  options.warn = nullptr;
  if (game && game->start && game->asks_about_opening()) bench_.emplace(game, std::move(options));
}

std::optional<SamplePlay> SamplePlayer::play(const format::Case& asked) {
  if (!bench_ || format::value_count(asked) > kMostValuesInPlayedCase) return std::nullopt;
  bench_->take_case(asked);
  return bench_->within(kStepsForSamplePlay, [&] { return play_out(*bench_); });
}

std::vector<SamplePlay> SamplePlayer::explain(std::span<const TestFile> samples) {
  std::map<std::string, SamplePlay> by_answer;
  for (std::size_t file = 0; file < samples.size(); ++file) {
    const std::vector<Solved>& cases = samples[file].cases;
    for (std::size_t index = 0; index < cases.size(); ++index) {
      std::optional<SamplePlay> played = play(cases[index].asked);
      const auto kept = by_answer.find(cases[index].line);
      if (!played || (kept == by_answer.end() ? by_answer.size() == kMostPlaysShown
                                              : played->moves.size() <= kept->second.moves.size()))
        continue;
      played->opening =
          fmt::format("In sample {}{}, the game starts from {}.", file + 1,
                      cases.size() > 1 ? fmt::format(", case {}", index + 1) : "", played->opening);
      by_answer[cases[index].line] = std::move(*played);
    }
  }
  std::vector<SamplePlay> plays;
  plays.reserve(by_answer.size());
  for (auto& [answer, played] : by_answer) plays.push_back(std::move(played));
  std::ranges::sort(plays, {}, &SamplePlay::opening);
  return plays;
}

std::string play_blocks(std::span<const SamplePlay> plays, const Markup& markup) {
  std::string blocks;
  for (const auto& [opening, moves, end] : plays) {
    std::vector<std::string> items(moves.size());
    std::ranges::transform(moves, items.begin(),
                           [&](const std::string& move) { return markup.text(move); });
    blocks +=
        moves.empty()
            ? markup.paragraph(markup.text(opening) + " " + markup.text(end))
            : markup.paragraph(markup.text(opening) + " With perfect play it may go as follows.") +
                  markup.list(items) + markup.paragraph(markup.text(end));
  }
  return blocks;
}

}  // namespace referee::judge::exporting
