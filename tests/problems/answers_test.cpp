// The inputs at which published solutions go wrong, and those past the judges' limits.

#include <gmock/gmock.h>

#include "problems/solving.hpp"

namespace referee::problems {
namespace {

using namespace referee::testing;
using ::testing::EndsWith;
using ::testing::StartsWith;

TEST(AliceGame, KnownTraps) {
  EXPECT_EQ(solved("alice-game", "0 1\n2 2\n9 7\n2 23\n"), "0\n-1\n3\n-1\n");
  EXPECT_EQ(solved("alice-game", "1000000000000 999998409369\n4000004000001 0"),
            "414214\n2000001\n");
  EXPECT_EQ(solved("alice-game", "500000000000000000 500000000000000000"), "292893220\n");
}

TEST(AliceGame, ScoresOfAnySize) {
  EXPECT_EQ(solved("alice-game", "1" + std::string(100'000, '0') + " 0"),
            "1" + std::string(50'000, '0') + "\n");
  EXPECT_EQ(solved("alice-game-easy", "50000000000000000000005000000000000000000000 0"),
            "10000000000000000000000\n");
}

TEST(BoardFolding, KnownTraps) {
  EXPECT_EQ(solved("board-folding-div2", "1 3\n000"), "6\n");
  EXPECT_EQ(solved("board-folding", "1 3\n0\n1 3\nU"), "6\n6\n") << "padding bits mean nothing";
  const auto one_colour = [](std::size_t side, std::size_t row_length) {
    std::string input = std::to_string(side) + " " + std::to_string(side);
    for (std::size_t row = 0; row < side; ++row) input += "\n" + std::string(row_length, '0');
    return input;
  };
  EXPECT_EQ(solved("board-folding", one_colour(256, 43)), "1082146816\n");
  EXPECT_EQ(solved("board-folding-div2", one_colour(50, 50), kStrict), "1625625\n");
  EXPECT_EQ(solved("board-folding", "1 2\n01"),
            "bad: in:2:1: found a row of more than 1 character, expected row 1 of 1, with 1 "
            "character (2 cells packed 6 to a character)");
}

TEST(MultiplicationGame, KnownTraps) {
  EXPECT_EQ(solved("whos-winner", "37 2147483648 6746640616477458433 1 6746640616477458432"),
            "Nic wins.\nNic wins.\nNic wins.\nNic wins.\nSusan wins.\n");
  EXPECT_EQ(solved("multiplication-game", "1\n18"), "Stan wins.\nOllie wins.\n");
  EXPECT_THAT(solved("multiplication-game", "1", kStrict), StartsWith("bad: in:1:1"));
}

TEST(RocketsGame, KnownTraps) {
  const std::string chhot = "Chhot wins the Rocket's Game\n";
  const std::string kandy = "Kandy wins the Rocket's Game\n";
  EXPECT_EQ(solved("rockets-game", "2 2\n0 1\n2 3\n2 1\n0 1\n2 3\n"), kandy + "\n" + chhot);
  EXPECT_EQ(solved("rockets-game", "2 2\n0 1\n2 3\n2 1\n0 1\n"),
            kandy +
                "bad: in:6:1: found the end of the input, expected value 3 of grid (an "
                "integer of 64 bits)");
  EXPECT_EQ(solved("rockets-game", "2 1\n-5 -5\n18446744073709551615 18446744073709551615"), chhot);
}

TEST(Inversions, CountsPast32BitsAndAtTheJudgesLargestSize) {
  const auto descending = [](int count) {
    std::string values;
    for (int value = count; value > 0; --value) values += std::to_string(value) + "\n";
    return values;
  };
  EXPECT_EQ(solved("inversions", descending(100'000)), "4999950000\n");
  EXPECT_EQ(solved("ultra-quicksort", "499999\n" + descending(499'999) + "0\n", kStrict),
            "124999250001\n");
  EXPECT_EQ(solved("inversions", "18446744073709551615 9223372036854775807 -9223372036854775808"),
            "3\n");
  EXPECT_EQ(solved("inversions", ""), "0\n");
}

TEST(Witnesses, SayWhy) {
  const SolveOptions json{.json = true};
  EXPECT_THAT(solved("rockets-game", "3 5 8 0 7 2 5 6 1 3 4", json),
              EndsWith(R"({"row_inversions":21,"column_inversions":16,"rows_read_by":"Chhot"}})"
                       "\n"));
  EXPECT_THAT(solved("alice-game", "8 17", json),
              EndsWith(R"("5","alice_wins":[{"first":"1","last":"1"},{"first":"4","last":"4"}]}})"
                       "\n"));
  EXPECT_THAT(solved("board-folding-div2", "1 3 aab", json),
              EndsWith(R"("folds":[{"side":"left","line":1}]}})"
                       "\n"));
  EXPECT_EQ(solved("whos-winner", "162", json),
            R"({"file":"in","case":1,"answer":"Nic wins.",)"
            R"("witness":{"winner":"first","winning_multiplier":9}})"
            "\n");
}

}  // namespace
}  // namespace referee::problems
