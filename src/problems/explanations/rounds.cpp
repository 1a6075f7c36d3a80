#include <fmt/format.h>
#include <fmt/ranges.h>

#include "problems/explanations/explanations.hpp"
#include "problems/explanations/numerals.hpp"

namespace referee::problems {
namespace {

using figures::Strip;
using figures::Tone;

constexpr long kMostRoundsApart = 24;

mpz_class worth_of_first(const mpz_class& rounds, RoundValues values) {
  if (values == RoundValues::odd) return rounds * rounds;
  return rounds * (rounds + 1) / 2;
}

mpz_class worth_of(const RoundRange& range, RoundValues values) {
  return worth_of_first(range.last, values) - worth_of_first(range.first - 1, values);
}

figures::Inks possibility_inks() {
  return {{Tone::green, '#', "can happen"}, {Tone::pale, '.', "cannot"}};
}

figures::Figure explain_bad_total(const mpz_class& total, const mpz_class& rounds,
                                  RoundValues values) {
  const mpz_class below = worth_of_first(rounds, values);
  const mpz_class above = worth_of_first(rounds + 1, values);
  const mpz_class totals = above - below + 1;
  const double unit = ratio_of(1, totals);
  const Strip strip{.bands = {{0, unit, 0}, {unit, 1 - unit, 1}, {1 - unit, 1, 0}},
                    .ticks = {{unit / 2, numeral(below)}, {1 - unit / 2, numeral(above)}},
                    .pins = {{ratio_of(total - below, totals) + unit / 2, numeral(total)}},
                    .inks = possibility_inks()};
  return {.words = {fmt::format("No game ends so. The scores add up to {}, but a game of {} gives "
                                "out {} in all, and one more round makes it {}.",
                                numeral(total), numeral(rounds, "round"), numeral(below, "point"),
                                numeral(above))},
          .panels = {{"Totals of both scores", strip}}};
}

// With a total that whole rounds give, no other score is out of reach.
figures::Figure explain_score_of_two(const std::string& player, const mpz_class& rounds) {
  const Strip strip{.bands = {{0, 0.2, 0, "0"},
                              {0.2, 0.4, 0, "1"},
                              {0.4, 0.6, 1, "2"},
                              {0.6, 0.8, 0, "3"},
                              {0.8, 1, 0, "4 = 1 + 3"}},
                    .pins = {{0.5, player}},
                    .inks = possibility_inks()};
  return {.words = {fmt::format("No game ends so. The total is that of {}, but {} cannot have 2 "
                                "points: round 1 is worth 1, and every other round at least 3.",
                                numeral(rounds, "round"), player)},
          .panels = {{"The smallest scores", strip}}};
}

figures::Panel rounds_panel(const RoundSchedule& game, RoundValues values) {
  const mpz_class& played = game.rounds_played;
  const bool apart = played <= kMostRoundsApart;
  Strip strip{.inks = {{Tone::green, 'A', "Alice wins"}, {Tone::pale, '.', "Kirito wins"}}};
  const auto add_band = [&](const RoundRange& range, std::size_t ink) {
    const double from = ratio_of(range.first - 1, played);
    const double to = ratio_of(range.last, played);
    strip.bands.push_back({from, to, ink, numeral(worth_of(range, values))});
  };
  const auto add_range = [&](const RoundRange& range, std::size_t ink) {
    if (range.first > range.last) return;
    if (!apart) return add_band(range, ink);
    for (mpz_class round = range.first; round <= range.last; ++round) add_band({round, round}, ink);
  };
  mpz_class next = 1;
  for (const RoundRange& range : game.won) {
    add_range({next, range.first - 1}, 1);
    add_range(range, 0);
    next = range.last + 1;
  }
  add_range({next, played}, 1);

  const auto pin = [&](const mpz_class& round) {
    strip.pins.push_back(
        {ratio_of(2 * round - 1, 2 * played), (round == 1 ? "round " : "") + numeral(round)});
  };
  pin(1);
  if (played > 1) pin(played);
  for (auto range = game.won.rbegin(); !apart && range != game.won.rend(); ++range) {
    if (range->first > 1 && range->first < played) pin(range->first);
  }
  return {apart ? "The rounds and their points" : "The rounds, and the points of each stretch",
          strip};
}

std::string rounds_text(const RoundSchedule& game, RoundValues values) {
  std::vector<std::string> ranges;
  std::vector<std::string> points;
  ranges.reserve(game.won.size());
  points.reserve(game.won.size());
  mpz_class score = 0;
  for (const RoundRange& range : game.won) {
    ranges.push_back(range_text(range.first, range.last));
    points.push_back(numeral(worth_of(range, values)));
    score += worth_of(range, values);
  }
  return fmt::format("Alice can win {} {}, for {}{}.", game.rounds_won == 1 ? "round" : "rounds",
                     fmt::join(ranges, ranges.size() == 2 ? " and " : ", "),
                     points.size() > 1 ? fmt::format("{} = ", fmt::join(points, " + ")) : "",
                     numeral(score, "point"));
}

/// For a game in which Alice wins at least two rounds.
std::string why_not_fewer(const RoundSchedule& game, const mpz_class& alice, RoundValues values,
                          figures::Figure& figure) {
  const auto most_from = [&](const mpz_class& rounds) {
    return worth_of({game.rounds_played - rounds + 1, game.rounds_played}, values);
  };
  const mpz_class& won = game.rounds_won;
  const bool parity_decides = most_from(won - 1) >= alice;
  const mpz_class too_few = won - (parity_decides ? 2 : 1);

  figures::Bars bars;
  const auto add_bar = [&](const std::string& name, const mpz_class& points, Tone tone) {
    bars.bars.push_back({name, ratio_of(points, alice), numeral(points), tone});
  };
  const auto best = [&](const mpz_class& rounds, const char* in_general) {
    return "the best " + (won.fits_sint_p() ? numeral(rounds, "round") : in_general);
  };
  add_bar(best(too_few, parity_decides ? "with two rounds fewer" : "with one round fewer"),
          most_from(too_few), Tone::orange);
  add_bar("Alice's score", alice, Tone::green);
  add_bar(best(won, "with her number"), most_from(won), Tone::purple);
  figure.panels.push_back({"The most that so many rounds can give", bars});

  const std::string too_little =
      too_few == 0 ? "she needs at least one."
                   : fmt::format("from {} she gets at most {}.", numeral(too_few, "round"),
                                 numeral(most_from(too_few), "point"));
  if (!parity_decides) return "Fewer cannot do: " + too_little;
  const bool is_odd = mpz_odd_p(alice.get_mpz_t()) != 0;
  return fmt::format(
      "Fewer cannot do: every round is worth an odd number, so an {0} score takes an {0} number "
      "of rounds, and {1}",
      is_odd ? "odd" : "even", too_little);
}

}  // namespace

figures::Figure explain_rounds(const mpz_class& alice, const mpz_class& kirito,
                               RoundValues values) {
  const mpz_class total = alice + kirito;
  if (total == 0) return {.words = {"Both scores are 0, so no round was played."}};
  const std::optional<RoundSchedule> game = schedule_rounds(alice, kirito, values);
  if (!game) {
    const mpz_class rounds = values == RoundValues::odd ? mpz_class(sqrt(total))
                                                        : mpz_class((sqrt(8 * total + 1) - 1) / 2);
    if (worth_of_first(rounds, values) != total) return explain_bad_total(total, rounds, values);
    return explain_score_of_two(alice == 2 ? "Alice" : "Kirito", rounds);
  }

  figures::Figure figure{.panels = {rounds_panel(*game, values)}};
  std::string words = fmt::format("The scores add up to {}, so the game had {}. ", numeral(total),
                                  numeral(game->rounds_played, "round"));
  if (alice == 0) {
    words += "Alice has no points, so she won no round.";
  } else {
    words += rounds_text(*game, values) + " ";
    words += game->rounds_won == 1 ? "With no round she would have no points."
                                   : why_not_fewer(*game, alice, values, figure);
  }
  figure.words = {words};
  return figure;
}

}  // namespace referee::problems
