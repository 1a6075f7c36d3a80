#include <gtest/gtest.h>

#include <map>
#include <random>
#include <referee/multiplication_game.hpp>

namespace referee {
namespace {

template <class Number>
std::optional<int> winning_multiplier(const Number& target, const Number& product = 1) {
  const auto [mover_wins, multiplier] = solve_multiplication_game(target, product);
  EXPECT_EQ(mover_wins, multiplier != 0);
  return mover_wins ? std::optional(multiplier) : std::nullopt;
}

/// The statement, searched.
class Search {
 public:
  explicit Search(std::int64_t target) : target_(target) {}

  bool mover_wins(std::int64_t product) {
    if (product > 1 && product >= target_) return false;
    if (const auto known = wins_.find(product); known != wins_.end()) return known->second;
    bool wins = false;
    for (int multiplier = 2; multiplier <= 9 && !wins; ++multiplier) {
      wins = !mover_wins(product * multiplier);
    }
    return wins_[product] = wins;
  }

 private:
  std::int64_t target_;
  std::map<std::int64_t, bool> wins_;
};

void expect_as_searched(Search& search, std::int64_t target, std::int64_t product) {
  const std::optional<int> multiplier = winning_multiplier(target, product);
  ASSERT_EQ(multiplier.has_value(), search.mover_wins(product)) << target << " " << product;
  ASSERT_EQ(multiplier, winning_multiplier(mpz_class(target), mpz_class(product)));
  if (!multiplier) return;
  ASSERT_TRUE(*multiplier >= 2 && *multiplier <= 9);
  ASSERT_FALSE(search.mover_wins(product * *multiplier));
}

TEST(MultiplicationGame, MatchesSearchFromEverySmallPosition) {
  for (std::int64_t target = 1; target <= 400; ++target) {
    Search search(target);
    for (std::int64_t product = 1; product <= target + 2; ++product) {
      expect_as_searched(search, target, product);
    }
  }
}

TEST(MultiplicationGame, MatchesSearchOnRandomTargets) {
  std::mt19937_64 random(847);
  for (int trial = 0; trial < 100; ++trial) {
    const auto target = static_cast<std::int64_t>(random() >> (24 + trial % 30)) + 1;
    Search search(target);
    expect_as_searched(search, target, 1);
    expect_as_searched(search, target, static_cast<std::int64_t>(random() % 1000) + 1);
  }
}

TEST(MultiplicationGame, WinningLinesPlayOutAtEveryEdgeOfABand) {
  std::mt19937 random(1305);
  mpz_class power = 1;
  for (int band = 0; band < 60; ++band, power *= 18) {
    for (const mpz_class& target :
         std::vector<mpz_class>{power, power + 1, 9 * power, 9 * power + 1}) {
      const bool opener_wins = target == 1 || (target > power && target <= 9 * power);
      ASSERT_EQ(winning_multiplier(target).has_value(), opener_wins) << target;
      if (target.fits_slong_p()) {
        ASSERT_EQ(winning_multiplier(target.get_si()), winning_multiplier(target));
      }
      bool opener_moved = false;
      for (mpz_class product = 1; product == 1 || product < target;) {
        product *= winning_multiplier(target, product).value_or(2 + random() % 8);
        opener_moved = !opener_moved;
      }
      ASSERT_EQ(opener_moved, opener_wins) << target;
    }
  }
  EXPECT_EQ(winning_multiplier(INT64_MAX), winning_multiplier(mpz_class(INT64_MAX)));
}

TEST(MultiplicationGame, RefusesNumbersBelowOne) {
  EXPECT_THROW(std::ignore = solve_multiplication_game(0), std::invalid_argument);
  EXPECT_THROW(std::ignore = solve_multiplication_game(mpz_class(5), 0), std::invalid_argument);
}

}  // namespace
}  // namespace referee
