#include <gtest/gtest.h>

#include <random>
#include <referee/round_scores.hpp>

namespace referee {
namespace {

constexpr std::array kBothValues{RoundValues::odd, RoundValues::consecutive};

mpz_class points_up_to(const mpz_class& round, RoundValues values) {
  return values == RoundValues::odd ? mpz_class(round * round) : mpz_class(round * (round + 1) / 2);
}

/// Plays the schedule and checks that it ends with these scores.
void replay(const RoundSchedule& game, const mpz_class& alice, const mpz_class& opponent,
            RoundValues values) {
  mpz_class points = 0;
  mpz_class wins = 0;
  mpz_class last_won = -1;
  for (const auto& [first, last] : game.won) {
    ASSERT_TRUE(first > last_won + 1 && first <= last && last <= game.rounds_played);
    points += points_up_to(last, values) - points_up_to(first - 1, values);
    wins += last - first + 1;
    last_won = last;
  }
  EXPECT_LE(game.won.size(), 3U);
  EXPECT_EQ(points, alice);
  EXPECT_EQ(wins, game.rounds_won);
  EXPECT_EQ(points_up_to(game.rounds_played, values) - points, opponent);
}

TEST(RoundScores, MatchesASubsetSumOnAllSmallScores) {
  constexpr int kRounds = 22;
  constexpr int kNever = 1000;
  for (const RoundValues values : kBothValues) {
    std::vector<int> fewest{0};  // for each score of Alice's, after the rounds so far
    for (int round = 1, total = 0; round <= kRounds; ++total) {
      const bool game_can_end = total + 1 == std::ssize(fewest);
      for (int alice = 0; alice <= total; ++alice) {
        const int expected = game_can_end && fewest[alice] < kNever ? fewest[alice] : -1;
        ASSERT_EQ(fewest_rounds_won(alice, total - alice, values).value_or(-1), expected)
            << alice << " " << total - alice;
        const auto game = schedule_rounds(alice, total - alice, values);
        ASSERT_EQ(game ? game->rounds_won : -1, expected);
        if (game) replay(*game, alice, total - alice, values);
      }
      if (!game_can_end) continue;
      const int worth = values == RoundValues::odd ? 2 * round - 1 : round;
      fewest.resize(fewest.size() + worth, kNever);
      for (auto score = std::ssize(fewest) - 1; score >= worth; --score) {
        fewest[score] = std::min(fewest[score], fewest[score - worth] + 1);
      }
      ++round;
    }
  }
}

TEST(RoundScores, LargeSchedulesReplayAndCannotBeShorter) {
  gmp_randclass random(gmp_randinit_mt);
  random.seed(639);
  for (int trial = 0; trial < 2000; ++trial) {
    const RoundValues values = kBothValues[trial % 2];
    const mpz_class rounds = random.get_z_bits(8 + trial % 25 + (trial % 7 == 0 ? 300 : 0)) + 9;
    const mpz_class total = points_up_to(rounds, values);
    const mpz_class alice = random.get_z_range(total - 6) + 3;
    const mpz_class opponent = total - alice;
    const auto game = schedule_rounds(alice, opponent, values);
    ASSERT_TRUE(game);
    replay(*game, alice, opponent, values);

    // With odd rounds the parity of the wins is fixed, so the next fewer is two fewer.
    const mpz_class fewer = game->rounds_won - (values == RoundValues::odd ? 2 : 1);
    EXPECT_LT(total - points_up_to(rounds - fewer, values), alice);
    if (alice.fits_slong_p() && opponent.fits_slong_p()) {
      EXPECT_EQ(fewest_rounds_won(alice.get_si(), opponent.get_si(), values),
                game->rounds_won.get_si());
    }
  }
}

TEST(RoundScores, TheLargestWordsDoNotOverflow) {
  constexpr std::uint64_t kRounds = 4'294'967'295;
  const auto opponent = static_cast<std::int64_t>(kRounds * kRounds - INT64_MAX);
  EXPECT_EQ(fewest_rounds_won(INT64_MAX, opponent, RoundValues::odd),
            schedule_rounds(INT64_MAX, opponent, RoundValues::odd)->rounds_won.get_si());
  EXPECT_FALSE(fewest_rounds_won(INT64_MAX, INT64_MAX, RoundValues::consecutive));
}

TEST(RoundScores, RefusesNegativeScores) {
  EXPECT_THROW(std::ignore = fewest_rounds_won(-1, 2, RoundValues::odd), std::invalid_argument);
  EXPECT_THROW(std::ignore = schedule_rounds(2, -1, RoundValues::odd), std::invalid_argument);
}

}  // namespace
}  // namespace referee
