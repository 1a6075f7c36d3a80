#include "problems/explanations/line_of_play.hpp"

#include <algorithm>

#include "problems/games/options.hpp"

namespace referee::problems {
namespace {

using End = LineOfPlay::End;
using search::Position;

constexpr std::uint64_t kStepsForLength = 20'000'000;

/// Adds the moves that `choose` gives, and says why it stopped.
template <class Choose>
End extend_line(LineOfPlay& line, search::Engine& engine, const Choose& choose) {
  while (true) {
    const Position& now = line.positions.back();
    line.ending = engine.ending(now);
    if (line.ending != nullptr) return End::ending;
    if (is_over(engine, now)) return End::no_move;
    const auto is_same = [&](const Position& earlier) {
      return earlier.mover == now.mover && earlier.parts == now.parts;
    };
    if (std::ranges::count_if(line.positions, is_same) > 1) return End::repetition;
    if (line.moves.size() == LineOfPlay::kMostMoves) return End::too_long;
    const std::optional<search::Move> move = choose(now);
    if (!move) return End::too_costly;
    line.positions.push_back(after(now, *move));
    line.moves.push_back(*move);
  }
}

template <class Choose>
LineOfPlay line_within(const Position& opening, search::Engine& engine, rules::Budget& budget,
                       std::uint64_t steps, const Choose& choose) {
  LineOfPlay line{.positions = {opening}};
  try {
    const rules::Budget::Ration ration(budget, steps);
    line.end = extend_line(line, engine, choose);
  } catch (const text::LimitError&) {
    line.end = End::too_costly;
  } catch (const text::InputError&) {
    // The answer did not depend on the faulty position, so it stands.
    line.end = End::fault;
  }
  return line;
}

}  // namespace

LineOfPlay follow_play(const Position& opening, search::Engine& engine, rules::Budget& budget,
                       std::uint64_t steps, const MoveChooser& by_rule) {
  // A step takes far longer where a position is a whole sum, or a move makes one.
  constexpr std::uint64_t kCostOfSums = 10;
  std::uint64_t exact_steps = kStepsForLength / (engine.game().has_sums() ? kCostOfSums : 1);
  if (engine.game().has_splits()) steps /= kCostOfSums;
  if (engine.game().objective) exact_steps = steps;
  std::optional<std::uint64_t> length;
  LineOfPlay line =
      line_within(opening, engine, budget, exact_steps, [&](const Position& position) {
        const search::PerfectPlay play = engine.perfect_play(position);
        if (!length) length = play.length;
        return play.move;
      });
  line.length = length;
  if (line.end != End::too_costly && line.end != End::fault) return line;
  // Keeping the outcome takes far less search than keeping the length too.
  return line_within(
      opening, engine, budget, by_rule ? 4 * steps : steps, [&](const Position& position) {
        const std::optional<search::Move> move = by_rule ? by_rule(position) : std::nullopt;
        return move ? move : engine.best_move(position);
      });
}

}  // namespace referee::problems
