#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <referee/multiplication_game.hpp>

#include "problems/explanations/explanations.hpp"
#include "problems/explanations/numerals.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

using figures::Strip;
using figures::Tone;

// Enough for every target that the judges ask.
constexpr std::uint64_t kMostProductsShown = 16;
constexpr std::uint64_t kTargetBandsShown = 6;

/// The largest target of a game that perfect play ends in that many moves: 1, 9, 18, 162, 324...
mpz_class reach_of(std::uint64_t moves) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 18, moves / 2);
  return moves % 2 == 0 ? power : mpz_class(9 * power);
}

std::string reach_text(std::uint64_t moves) {
  if (moves <= kMostProductsShown) return reach_of(moves).get_str();
  return fmt::format("{}18^{}", moves % 2 == 0 ? "" : "9*", moves / 2);
}

std::uint64_t moves_to_reach(const mpz_class& target) {
  // The size may count one digit too many.
  std::uint64_t moves = 2 * std::max<std::size_t>(mpz_sizeinbase(target.get_mpz_t(), 18), 3) - 5;
  while (reach_of(moves) < target) ++moves;
  return moves;
}

figures::Panel targets_panel(const mpz_class& target, std::uint64_t moves,
                             const std::array<std::string, 2>& players) {
  const std::uint64_t last = std::max<std::uint64_t>(moves + 1, 4);
  const std::uint64_t first = last - std::min(last, kTargetBandsShown);
  const double start = logarithm_of(reach_of(first));
  const double length = logarithm_of(reach_of(last)) - start;
  const auto at = [&](const mpz_class& number) { return (logarithm_of(number) - start) / length; };
  Strip strip{.ticks = {{at(reach_of(moves)), reach_text(moves)},
                        {at(reach_of(moves - 1)), reach_text(moves - 1)},
                        {0, reach_text(first)}},
              .pins = {{at(target), "n = " + numeral(target)}},
              .inks = {{Tone::green, '#', players[0] + " wins"},
                       {Tone::orange, '=', players[1] + " wins"}}};
  for (std::uint64_t band = first + 1; band <= last; ++band) {
    strip.bands.push_back({at(reach_of(band - 1)), at(reach_of(band)), (band + 1) % 2});
    strip.ticks.push_back({strip.bands.back().to, reach_text(band)});
  }
  return {"Targets on a log scale; a band includes its right end", strip};
}

/// The products from 1 on. The loser's choice makes no difference, so the loser takes 9.
std::vector<mpz_class> products_of_play(const mpz_class& target, std::uint64_t moves) {
  std::vector<mpz_class> products{1};
  while (products.size() <= std::min(moves, kMostProductsShown)) {
    const auto [wins, multiplier] = solve_multiplication_game(target, products.back());
    mpz_class next = products.back() * (wins ? multiplier : 9);
    products.push_back(std::move(next));
  }
  return products;
}

figures::Panel play_panel(const mpz_class& target, std::uint64_t moves,
                          const std::array<std::string, 2>& players) {
  const std::vector<mpz_class> products = products_of_play(target, moves);
  figures::Chain chain{.goes_on = moves > kMostProductsShown};
  for (std::size_t played = 0; played < products.size(); ++played) {
    const std::string how = played == 0
                                ? "start"
                                : fmt::format("{} x{}", players[(played - 1) % 2],
                                              numeral(products[played] / products[played - 1]));
    const bool mover_wins = (moves - played) % 2 == 1;
    const std::string& mover = players[played % 2];
    chain.steps.push_back(
        {how, numeral(products[played]),
         played == moves ? "reaches n" : mover + (mover_wins ? " will win" : " will lose"),
         played % 2 == 1 ? Tone::green
         : played == 0   ? Tone::pale
                         : Tone::orange});
  }
  return {chain.goes_on
              ? fmt::format("The first {} moves of a line of perfect play", kMostProductsShown)
              : "A line of perfect play",
          chain};
}

}  // namespace

figures::Figure explain_multiplication(const mpz_class& target, const std::string& opener,
                                       const std::string& other) {
  const std::array players{opener, other};
  const std::uint64_t moves = moves_to_reach(target);
  const std::string& winner = players[(moves - 1) % 2];
  const std::string verdict =
      moves == 1 ? fmt::format("{} opens, and reaches n = {} with the first move.", opener,
                               numeral(target))
                 : fmt::format(
                       "{} opens. The target n = {} is above {} and at most {}, so {} can win "
                       "with move {}, whatever {} does.",
                       opener, numeral(target), reach_text(moves - 1), reach_text(moves), winner,
                       moves, players[moves % 2]);
  return {.words = {verdict,
                    "At a product p, the player to move wins if n / p is above 18^k and at most "
                    "9*18^k for some k >= 0. From such a band one move ends the game or leaves "
                    "n / p in the gap below, and from a gap every move leads into the next band."},
          .panels = {targets_panel(target, moves, players), play_panel(target, moves, players)}};
}

}  // namespace referee::problems
