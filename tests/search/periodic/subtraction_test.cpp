#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <tuple>

#include "search/periodic/heap_sequence.hpp"
#include "sequence_checks.hpp"

namespace referee::search {
namespace {

using enum SubtractionValues;

constexpr std::array kAllKinds{grundy, normal_outcome, misere_outcome};
constexpr std::uint64_t kHugeHeap = 1'000'000'000'000'000'000;

HeapValues naive_values(const std::vector<Amounts>& amounts, SubtractionValues kind,
                        std::size_t count) {
  HeapValues table(count);
  std::vector<std::size_t> marks(count + 1, count);
  std::uint32_t* const values = table.data();
  std::size_t* const reached_from = marks.data();
  for (std::size_t heap = 0; heap < count; ++heap) {
    bool can_move = false;
    for (const auto& [least, most] : amounts) {
      for (std::uint64_t taken = least; taken <= most && taken <= heap; ++taken) {
        reached_from[values[heap - taken]] = heap;
        can_move = true;
      }
    }
    while (reached_from[values[heap]] == heap) ++values[heap];
    if (kind != grundy && values[heap] > 1) values[heap] = 1;
    if (kind == misere_outcome && !can_move) values[heap] = 1;
  }
  return table;
}

/// Compares the first values and, if they certify a period, several times as many.
void expect_naive_values(const std::vector<Amounts>& amounts, std::size_t count) {
  std::string text;
  for (const auto& [least, most] : amounts) {
    text += std::to_string(least) + ".." + std::to_string(most) + " ";
  }
  for (const SubtractionValues kind : kAllKinds) {
    SCOPED_TRACE(text + "kind " + std::to_string(static_cast<int>(kind)));
    rules::Budget budget;
    const auto sequence = subtraction_sequence(amounts, kind, budget);
    std::ignore = sequence->value(count);
    const std::optional<Period> period = sequence->known_period();
    const HeapValues expected =
        naive_values(amounts, kind, period ? 3 * sequence->computed() : count);
    expect_values(*sequence, expected);
    if (period) expect_least_period(*period, expected);
  }
}

TEST(Subtraction, MatchesANaiveMexOnAllSmallSets) {
  for (int set = 0; set < 1 << 10; ++set) {
    std::vector<Amounts> amounts;
    for (std::uint64_t amount = 1; amount <= 10; ++amount) {
      if ((set >> (amount - 1) & 1) != 0) amounts.push_back({amount, amount});
    }
    expect_naive_values(amounts, 500);
  }
}

TEST(Subtraction, MatchesANaiveMexOnRandomRanges) {
  std::mt19937 random(1966);
  for (int trial = 0; trial < 240; ++trial) {
    std::vector<Amounts> amounts(1 + random() % 5);
    for (auto& [least, most] : amounts) {
      least = 1 + random() % (std::uint64_t{8} << random() % 8);
      most = least + random() % std::array{1U, 3U, 20U, 140U}[random() % 4];
    }
    expect_naive_values(amounts, 2500);
  }
}

TEST(Subtraction, MatchesANaiveMexAroundTheWordSize) {
  for (const std::uint64_t least : {1, 62, 63, 64, 65, 127, 128, 129}) {
    for (const std::uint64_t width : {1, 2, 63, 64, 65}) {
      expect_naive_values({{least, least + width - 1}}, 1000);
      expect_naive_values({{2, 2}, {least, least + width - 1}}, 1000);
    }
  }
}

TEST(Subtraction, AnswersAHugeHeapAfterAFewSmallOnes) {
  rules::Budget budget;
  const auto sequence = subtraction_sequence({{4, 4}, {1, 1}, {3, 3}}, grundy, budget);
  EXPECT_EQ(sequence->value(kHugeHeap), 1U);
  EXPECT_EQ(sequence->known_period(), (Period{7, 0}));
  EXPECT_LE(sequence->computed(), 16U);
}

TEST(Subtraction, WorkFollowsTheRangesAndNotTheirWidths) {
  constexpr std::uint64_t kMost = 300'000;
  for (const SubtractionValues kind : kAllKinds) {
    rules::Budget budget;
    const auto sequence = subtraction_sequence({{1, kMost}}, kind, budget);
    EXPECT_EQ(sequence->find_period(), (Period{kMost + 1, 0}));
    EXPECT_EQ(sequence->value(Int128{kMost + 1} << 80), kind == misere_outcome ? 1U : 0U);
    EXPECT_EQ(sequence->value(kMost), kind == grundy ? kMost : 1);
    EXPECT_LT(budget.steps_spent(), 30 * kMost);
  }
}

TEST(Subtraction, AmountsBeyondTheHeapCostNothing) {
  constexpr std::uint64_t kLargest = std::uint64_t{1} << 62;
  for (const SubtractionValues kind : kAllKinds) {
    rules::Budget budget;
    const auto sequence = subtraction_sequence({{1, 1}, {kLargest, kLargest}}, kind, budget);
    EXPECT_EQ(sequence->value(kHugeHeap), kind == misere_outcome ? 1U : 0U);
    EXPECT_FALSE(sequence->known_period());
    EXPECT_LT(budget.steps_spent(), 1000U);
  }
  expect_naive_values({{3, kLargest}}, 500);
}

TEST(Subtraction, AnEarlyPeriodEndsWhereALargerAmountBegins) {
  expect_naive_values({{1, 1}, {1000, 1000}}, 999);
  expect_naive_values({{1, 1}, {1000, 1000}}, 1001);
  expect_naive_values({{2, 3}, {400, 400}, {9001, 9002}}, 40'000);
}

TEST(Subtraction, CarriesOnAfterRunningOutOfBudget) {
  const std::vector<Amounts> amounts{{2, 2}, {70, 80}, {5001, 5001}};
  for (const SubtractionValues kind : kAllKinds) {
    rules::Budget budget;
    const auto sequence = subtraction_sequence(amounts, kind, budget);
    EXPECT_GT(finish_in_rations(budget, 50, [&] { std::ignore = sequence->find_period(); }), 10);
    const HeapValues expected = naive_values(amounts, kind, 3 * sequence->computed());
    expect_values(*sequence, expected);
    expect_least_period(*sequence->known_period(), expected);
  }
}

TEST(Subtraction, StopsAtTheMemoryLimit) {
  rules::Budget budget({.bytes = 4 << 20});
  const auto sequence = subtraction_sequence({{1, kHugeHeap}}, grundy, budget);
  EXPECT_THROW(std::ignore = sequence->value(kHugeHeap), rules::OutOfBudget);
  EXPECT_EQ(sequence->value(sequence->computed() - 1), sequence->computed() - 1);
}

}  // namespace
}  // namespace referee::search
