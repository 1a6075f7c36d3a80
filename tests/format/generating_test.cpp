#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "format/case_writer.hpp"
#include "format/generating/cases.hpp"
#include "format/generating/draft.hpp"

namespace referee::format {
namespace {

InputFormat list_format(Promise promise = Promise::none) {
  return {.fields = {{.name = "n", .limits = {1, 1000}},
                     {.name = "xs",
                      .shape = Shape::list,
                      .limits = {-1'000'000, 1'000'000},
                      .length = Quantity::of_field("n", 0),
                      .promise = promise}},
          .lines = {{1}, {1}}};
}

std::string text_of(const InputFormat& format, const Case& written) {
  return write_cases(format, {&written, 1});
}

TEST(Random, GivesThePublishedSplitMix64Values) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xE220A8397B1DCDAF);
  EXPECT_EQ(random.bits(), 0x6E789E6AA1B965F4);
}

TEST(Random, ReachesBothEndsOfARange) {
  Random random(1);
  std::set<Int128> drawn;
  for (int draw = 0; draw < 200; ++draw) drawn.insert(random.between(kInt128Max - 2, kInt128Max));
  EXPECT_TRUE((drawn == std::set<Int128>{kInt128Max - 2, kInt128Max - 1, kInt128Max}));
}

TEST(SmallestCases, AreEveryCaseOfASmallFormatInOrderOfSize) {
  InputFormat format = list_format();
  format.fields[0].limits = {0, 2};
  format.fields[1].limits = {-1, 2};
  std::set<std::string> all{"0\n\n"};
  for (int one = -1; one <= 2; ++one) {
    all.insert("1\n" + std::to_string(one) + "\n");
    for (int other = -1; other <= 2; ++other)
      all.insert("2\n" + std::to_string(one) + " " + std::to_string(other) + "\n");
  }
  std::vector<std::string> found;
  for (const Case& small : smallest_cases(format, 100)) found.push_back(text_of(format, small));
  EXPECT_EQ(std::set(found.begin(), found.end()), all);
  ASSERT_EQ(found.size(), all.size());
  EXPECT_EQ(std::vector(found.begin(), found.begin() + 4),
            (std::vector<std::string>{"0\n\n", "1\n0\n", "1\n1\n", "1\n-1\n"}));
  EXPECT_EQ(smallest_cases(format, 100, [] { return false; }).size(), 1) << "no time for more";
}

TEST(Draft, BecomesTheNearestValidCaseAndKeepsTheOrderOfDistinctValues) {
  const InputFormat format = list_format(Promise::distinct);
  EXPECT_EQ(text_of(format, *case_from(format, {{{4}}, {{9'000'000, 5, 8'000'000, 5, 77}}})),
            "4\n1000000 5 999999 6\n");
}

TEST(SmallerCases, EndAtTheLeastCaseThatKeepsAProperty) {
  const InputFormat format = list_format();
  const auto has_large_drop = [](const Case& tried) {
    const auto values = tried.list(1).narrow();
    return std::ranges::adjacent_find(values, [](auto left, auto right) {
             return right >= 0 && left >= right + 1234;
           }) != values.end();
  };
  Random random(3);
  for (std::size_t variety : {0, 1, 4}) {
    Case best = *heavy_case(format, {}, variety, random);
    ASSERT_TRUE(has_large_drop(best));
    offer_smaller_cases(
        format, best,
        [&](const Case& smaller) {
          if (has_large_drop(smaller)) best = smaller;
          return has_large_drop(smaller);
        },
        [] { return true; });
    EXPECT_EQ(text_of(format, best), "2\n1234 0\n");
  }
}

}  // namespace
}  // namespace referee::format
