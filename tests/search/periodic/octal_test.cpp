#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <string>
#include <string_view>
#include <tuple>

#include "search/periodic/heap_sequence.hpp"
#include "sequence_checks.hpp"

namespace referee::search {
namespace {

OctalCode code_of(std::string_view text, bool unequal_heaps = false) {
  OctalCode code{.unequal_heaps = unequal_heaps};
  for (const char digit : text) {
    if (digit != '.') code.digits.push_back(static_cast<std::uint8_t>(digit - '0'));
  }
  return code;
}

/// The mex of every option of the heap, given the values of the smaller ones.
std::uint32_t naive_value(const OctalCode& code, const std::uint32_t* values, std::size_t heap) {
  std::vector<char> marks(2 * heap + 2);
  char* const reached = marks.data();
  const std::size_t least_difference = code.unequal_heaps ? 1 : 0;
  for (std::size_t taken = 0; taken < code.digits.size() && taken <= heap; ++taken) {
    const std::size_t rest = heap - taken;
    if ((code.digits[taken] & 1) != 0 && rest == 0) reached[0] = 1;
    if ((code.digits[taken] & 2) != 0 && rest > 0) reached[values[rest]] = 1;
    if ((code.digits[taken] & 4) == 0) continue;
    for (std::size_t part = 1; 2 * part + least_difference <= rest; ++part) {
      reached[values[part] ^ values[rest - part]] = 1;
    }
  }
  return static_cast<std::uint32_t>(std::ranges::find(marks, 0) - marks.begin());
}

HeapValues naive_values(const OctalCode& code, std::size_t count) {
  HeapValues values;
  while (values.size() < count) values.push_back(naive_value(code, values.data(), values.size()));
  return values;
}

/// Compares the first values and, if they certify a period, several times as many.
void expect_naive_values(const std::string& text, bool unequal_heaps, std::size_t count) {
  SCOPED_TRACE(text + (unequal_heaps ? " with unequal heaps" : ""));
  const OctalCode code = code_of(text, unequal_heaps);
  rules::Budget budget;
  const auto sequence = octal_sequence(code, budget);
  std::ignore = sequence->value(count);
  const std::optional<Period> period = sequence->known_period();
  const HeapValues expected = naive_values(code, period ? 3 * sequence->computed() + 50 : count);
  expect_values(*sequence, expected);
  if (period) expect_least_period(*period, expected);
}

TEST(Octal, MatchesANaiveMexOnAllShortCodes) {
  for (int number = 0; number < 1024; ++number) {
    std::string text = number < 512 ? "0." : "4.";
    for (const int shift : {6, 3, 0}) text += std::to_string(number >> shift & 7);
    expect_naive_values(text, false, 250);
    expect_naive_values(text, true, 100);
  }
}

TEST(Octal, MatchesANaiveMexOnRandomCodes) {
  std::mt19937 random(1956);
  for (int trial = 0; trial < 120; ++trial) {
    std::string text = random() % 4 == 0 ? "4." : "0.";
    const bool mostly_zeros = trial % 2 == 0;
    for (auto length = 1 + random() % (mostly_zeros ? 40 : 7); length > 0; --length) {
      text += std::to_string(mostly_zeros && random() % 8 != 0 ? 0 : random() % 8);
    }
    expect_naive_values(text, trial % 5 == 0, trial % 4 == 1 ? 2000 : 500);
  }
}

TEST(Octal, MatchesANaiveMexWhereFewHeapsAreRare) {
  for (const char* text : {"0.16", "0.56", "0.354", "0.156", "0.165", "0.45", "0.644", "0.106"}) {
    expect_naive_values(text, false, 2500);
    expect_naive_values(text, true, 2500);
  }
}

TEST(SlowOctal, EachLargeHeapIsTheMexOfItsOptions) {
  std::mt19937 random(1939);
  for (const OctalCode& code : {code_of("4", true), code_of("0.127"), code_of("0.376"),
                                code_of("0.6"), code_of("0.007"), code_of("0.104", true)}) {
    rules::Budget budget;
    const auto sequence = octal_sequence(code, budget);
    HeapValues values(30'000);
    for (std::size_t heap = 0; heap < values.size(); ++heap) values[heap] = sequence->value(heap);
    for (int trial = 0; trial < 200; ++trial) {
      const std::size_t heap = random() % values.size();
      ASSERT_EQ(values[heap], naive_value(code, values.data(), heap)) << heap;
    }
  }
}

TEST(Octal, ValuesMayGrowWithTheHeap) {
  expect_naive_values("4." + std::string(700, '3'), false, 1500);
  expect_naive_values("0." + std::string(300, '7'), false, 400);
}

TEST(Octal, ALateDigitIsNotMissedByAnEarlyRepeat) {
  for (int zeros = 0; zeros < 70; ++zeros) {
    for (const char last : {'1', '2', '4'}) {
      expect_naive_values("0." + std::string(zeros, '0') + last, false, 200);
      expect_naive_values("4." + std::string(zeros, '0') + last, false, 200);
    }
  }
}

TEST(Octal, CertifiesThePublishedPeriods) {
  const std::pair<const char*, Period> published[] = {
      {"0.07", {34, 53}},     {"0.137", {34, 52}},          {"0.77", {12, 71}},
      {"0.127", {4, 46'578}}, {"0.16", {149'459, 105'351}}, {"0.56", {144, 326'640}}};
  for (const auto& [text, period] : published) {
    rules::Budget budget;
    const auto sequence = octal_sequence(code_of(text), budget);
    EXPECT_FALSE(sequence->known_period());
    EXPECT_EQ(sequence->find_period(), period) << text;
    const std::uint64_t needed = 2 * (period.period + period.preperiod) + 2;
    EXPECT_GE(sequence->computed(), needed);
    EXPECT_LE(sequence->computed(), needed + needed / 16 + 20);
  }
}

TEST(Octal, AnswersAHugeHeapFromThePeriod) {
  rules::Budget budget;
  const auto kayles = octal_sequence(code_of("0.77"), budget);
  EXPECT_EQ(kayles->value(Int128{12} << 100), 4U);
  EXPECT_EQ(kayles->value((Int128{12} << 100) + 3), 8U);
  EXPECT_LT(kayles->computed(), 200U);
  EXPECT_EQ(octal_sequence({}, budget)->find_period(), (Period{1, 0}));
}

TEST(Octal, ClaimsNoPeriodForGrundysGame) {
  rules::Budget budget;
  const auto sequence = octal_sequence(code_of("4", true), budget);
  EXPECT_FALSE(sequence->find_period());
  EXPECT_EQ(sequence->computed(), 0U);
  EXPECT_EQ(sequence->value(1222), 0U);
}

TEST(Octal, CarriesOnAfterRunningOutOfBudget) {
  const OctalCode code = code_of("0.156");
  rules::Budget budget;
  const auto sequence = octal_sequence(code, budget);
  EXPECT_GT(finish_in_rations(budget, 200, [&] { std::ignore = sequence->find_period(); }), 100);
  EXPECT_EQ(sequence->known_period(), (Period{349, 3479}));
  expect_values(*sequence, naive_values(code, 5000));
}

TEST(Octal, SaysWhatItReachedAtALimit) {
  rules::Budget budget({.seconds = 0.01});
  EXPECT_THAT([&] { std::ignore = octal_sequence(code_of("0.6"), budget)->find_period(); },
              testing::ThrowsMessage<rules::OutOfBudget>(testing::HasSubstr(" heap sizes")));
}

}  // namespace
}  // namespace referee::search
