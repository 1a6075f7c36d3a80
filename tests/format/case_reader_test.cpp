#include <gmock/gmock.h>

#include "format/case_writer.hpp"
#include "support/reading.hpp"

namespace referee::format {
namespace {

using referee::testing::read_all;
using referee::testing::source_of;
using ::testing::HasSubstr;

/// `n k`, then n lines of `a b`, then `xs[k]`.
InputFormat sample_format(Framing framing) {
  const Quantity n = Quantity::of_field("n", 0);
  return {.fields = {{.name = "n", .limits = {1, 5}, .total = 6},
                     {.name = "k", .limits = {0, n}},
                     {.name = "a", .shape = Shape::list, .limits = {-9, 9}},
                     {.name = "b", .shape = Shape::list, .limits = {0, 200'000}},
                     {.name = "xs",
                      .shape = Shape::list,
                      .limits = {0, 9},
                      .length = Quantity::of_field("k", 1)}},
          .lines = {{2}, {2, n}, {1}},
          .framing = framing,
          .case_count = {1, 3}};
}

std::string error_of(Framing framing, const std::string& input,
                     Strictness strictness = Strictness::lenient) {
  return read_all(sample_format(framing), source_of(input), strictness).error;
}

constexpr const char* kCase = "2 2\n-1 5\n3 7\n4 4\n";

TEST(CaseReader, ReadsBackWhatIsWrittenInEveryFraming) {
  const std::string one = kCase;
  const std::string two = one + "1 0\n0 0\n\n";
  for (const auto& [framing, input] : {std::pair{Framing::until_eof, two},
                                       {Framing::until_zero, two + "0 0\n"},
                                       {Framing::counted, "2\n" + two},
                                       {Framing::one, one}}) {
    const InputFormat format = sample_format(framing);
    for (const Strictness strictness : {Strictness::lenient, Strictness::judge}) {
      const auto reading = read_all(format, source_of(input), strictness);
      ASSERT_EQ(reading.error, "");
      EXPECT_EQ(reading.cases.front().list(2)[0], -1);
      EXPECT_EQ(write_cases(format, reading.cases), input);
    }
  }
}

TEST(CaseReader, HoldsAFileToItsFraming) {
  const std::string one = kCase;
  EXPECT_EQ(error_of(Framing::counted, "2\n" + one),
            "in:6:1: found the end of the input, expected case 2 of 2");
  EXPECT_THAT(error_of(Framing::counted, "1\n" + one + one), HasSubstr("in:6:1: found '2'"));
  EXPECT_THAT(error_of(Framing::counted, "4\n", Strictness::judge), HasSubstr("cases in 1..3"));
  EXPECT_THAT(error_of(Framing::one, one + "9"), HasSubstr("after its one case"));
  EXPECT_EQ(error_of(Framing::until_zero, one), "");
  EXPECT_THAT(error_of(Framing::until_zero, one, Strictness::judge), HasSubstr("the 0 that ends"));
  EXPECT_EQ(read_all(sample_format(Framing::until_zero), source_of("0 1 7 0 0")).cases.size(), 1U);
}

TEST(CaseReader, StrictnessKeepsToLimitsThatDependOnTheCase) {
  EXPECT_EQ(error_of(Framing::until_eof, "1 2\n1 1\n1 1\n", Strictness::judge),
            "in:1:3: found '2', expected k in 0..1 (the judge's limits)");
  const std::string one = kCase;
  EXPECT_THAT(error_of(Framing::until_eof, one + one + one + one, Strictness::judge),
              HasSubstr("in:13:1: found 2, which is too much"));
}

TEST(CaseReader, ListsWidenTo128BitsAndNoFurther) {
  const std::string largest = "170141183460469231731687303715884105727";
  const InputFormat format = sample_format(Framing::one);
  const auto reading = read_all(format, source_of("0 3 5 " + largest + " -7"));
  ASSERT_EQ(reading.error, "");
  EXPECT_EQ(write_cases(format, reading.cases), "0 3\n5 " + largest + " -7\n");
  EXPECT_TRUE(read_all(format, source_of("0 1 " + largest + "0")).reached_limit);
}

TEST(CaseReader, ANegativeLengthIsBadInput) {
  EXPECT_THAT(error_of(Framing::one, "0 -1"), HasSubstr("expected a count of at least 0"));
}

TEST(InputFormat, DescribesItself) {
  EXPECT_EQ(describe(sample_format(Framing::counted)),
            "n in 1..5, k in 0..n; n lines of a in -9..9, b in 0..2e5; xs[k] in 0..9; "
            "cases counted in 1..3; total n <= 6");
}

}  // namespace
}  // namespace referee::format
