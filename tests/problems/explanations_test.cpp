// Holds what explanations say and draw against brute force.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "problems/explanation.hpp"
#include "problems/explanations/line_of_play.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/registry.hpp"
#include "support/naive_game.hpp"
#include "support/reading.hpp"
#include "support/sources.hpp"

namespace referee::problems {
namespace {

using namespace referee::testing;
using ::testing::HasSubstr;
using ::testing::Not;

Explanation explained(const Problem& problem, const std::string& input,
                      const SolverOptions& options = {}) {
  return problem.make_solver(options)->explain(
      read_all(problem.format(), source_of(input)).cases.at(0));
}

std::string words_in(const Explanation& explanation) {
  return fmt::to_string(fmt::join(explanation.figure.words, " "));
}

std::string words_for_rules(const std::string& rules, const std::string& input) {
  return words_in(explained(*game_problem(source_of(rules)), input));
}

template <class Shape>
const Shape& shape_at(const Explanation& explanation, std::size_t panel) {
  return std::get<Shape>(explanation.figure.panels.at(panel).shape);
}

std::int64_t crossings_drawn(const Explanation& explanation, std::size_t panel) {
  const figures::Figure alone{.panels = {explanation.figure.panels.at(panel)}};
  return std::ranges::count(to_terminal(alone, false), 'X');
}

TEST(Explanations, GiveTheAnswerThatSolveGives) {
  for (const auto& problem : built_in_problems()) {
    for (const Example& example : problem->info().examples) {
      const auto solver = problem->make_solver({});
      for (const format::Case& asked :
           read_all(problem->format(), source_of(example.input)).cases) {
        const Explanation explanation = solver->explain(asked);
        EXPECT_EQ(explanation.answer, solver->answer(asked));
        EXPECT_THAT(words_in(explanation), Not(HasSubstr("gives no reasons")));
      }
    }
  }
}

TEST(Explanations, FallBackOnTheWitness) {
  struct Terse : Solver {
    std::string_view answer(const format::Case& /*asked*/) override { return "7"; }
    Json witness(const format::Case& /*asked*/) override { return {{"because", 3}}; }
  };
  const Explanation explanation = Terse().explain({});
  EXPECT_EQ(explanation.answer, "7");
  EXPECT_THAT(words_in(explanation), HasSubstr(R"({"because":3})"));
}

TEST(Explanations, DrawOrShareOutEveryInversion) {
  const auto problem = find_problem("inversions");
  std::mt19937 random(1);
  for (std::size_t length = 2; length < 60; ++length) {
    std::vector<std::uint64_t> values(length);
    for (std::uint64_t& value : values) value = UINT64_MAX / 8 * (random() % 9);
    const Explanation explanation = explained(*problem, fmt::to_string(fmt::join(values, " ")));
    std::int64_t shown = 0;
    if (length <= figures::Crossings::kMostWires) {
      shown = crossings_drawn(explanation, 0);
    } else {
      for (const auto& bar : shape_at<figures::Bars>(explanation, 1).bars)
        shown += std::stoll(bar.amount);
    }
    EXPECT_EQ(std::to_string(shown), explanation.answer);
  }
  const Explanation rockets = explained(*find_problem("rockets-game"), "3 2 8 0 7 2 5 6 1 3 4");
  EXPECT_EQ(crossings_drawn(rockets, 0), 21);
  EXPECT_EQ(crossings_drawn(rockets, 1), 16);
  EXPECT_THAT(words_in(rockets), HasSubstr("Kandy reads the 3 by 3 grid by rows"));
  EXPECT_THAT(words_in(rockets), HasSubstr("Chhot has fewer"));
}

TEST(Explanations, GiveAliceRoundsThatAddUpAndABoundThatFallsShort) {
  for (const bool is_easy : {false, true}) {
    const auto problem = find_problem(is_easy ? "alice-game-easy" : "alice-game");
    for (int rounds = 1, total = 1; rounds < 9;
         ++rounds, total += is_easy ? rounds : 2 * rounds - 1) {
      for (int alice = 0; alice <= total; ++alice) {
        const Explanation explanation =
            explained(*problem, fmt::format("{} {}", alice, total - alice));
        SCOPED_TRACE(words_in(explanation));
        if (explanation.answer == "-1") {
          ASSERT_TRUE(alice == 2 || total - alice == 2);
          EXPECT_THAT(words_in(explanation),
                      HasSubstr(alice == 2 ? "Alice cannot" : "Kirito cannot"));
          continue;
        }
        int won = 0;
        int points = 0;
        for (const auto& band : shape_at<figures::Strip>(explanation, 0).bands) {
          won += band.ink == 0 ? 1 : 0;
          points += band.ink == 0 ? std::stoi(band.label) : 0;
        }
        EXPECT_EQ(std::to_string(won), explanation.answer);
        EXPECT_EQ(points, alice);
        if (won < 2) continue;
        EXPECT_LT(std::stoi(shape_at<figures::Bars>(explanation, 1).bars[0].amount), alice);
      }
      if (rounds == 1) continue;
      EXPECT_THAT(words_in(explained(*problem, fmt::format("0 {}", total - 1))),
                  HasSubstr(fmt::format("one more round makes it {}.", total)));
    }
  }
}

/// Folds the paper, which is one row or one column, as a step such as "top 2 down" says.
void fold_by_hand(std::string& paper, const std::string& step) {
  std::string side;
  std::size_t flap = 0;
  std::istringstream(step) >> side >> flap;
  const bool from_end = side == "bottom" || side == "right";
  if (from_end) std::ranges::reverse(paper);
  ASSERT_TRUE(flap > 0 && 2 * flap <= paper.size()) << step;
  ASSERT_EQ(std::string(paper.rend() - static_cast<int>(flap), paper.rend()),
            paper.substr(flap, flap));
  paper.erase(0, flap);
  if (from_end) std::ranges::reverse(paper);
}

TEST(Explanations, ListFoldsThatReachTheFrame) {
  const auto problem = find_problem("board-folding-div2");
  for (int bits = 0; bits < 256; ++bits) {
    const std::string sheet = fmt::format("{:08b}", bits);
    const bool is_row = bits % 3 == 0;
    const Explanation explanation = explained(
        *problem, is_row ? "1 8\n" + sheet : fmt::format("8 1\n{}", fmt::join(sheet, "\n")));
    const auto& grid = shape_at<figures::Grid>(explanation, 0);
    const figures::Grid::Axis& axis = is_row ? grid.across : grid.down;
    int spans = 0;
    for (std::size_t last = 0; last < 8; ++last) {
      for (std::size_t first = 0; first <= last; ++first)
        spans += axis.begins[first] && axis.ends[last] ? 1 : 0;
    }
    EXPECT_EQ(std::to_string(spans), explanation.answer);
    if (spans == 1) continue;
    std::string paper = sheet;
    const auto& steps = shape_at<figures::Chain>(explanation, 1).steps;
    for (std::size_t step = 1; step < steps.size(); ++step) fold_by_hand(paper, steps[step].how);
    const auto [top, bottom, left, right] = grid.frame.value();
    EXPECT_EQ(paper, is_row ? sheet.substr(left, right - left) : sheet.substr(top, bottom - top));
  }
}

TEST(Explanations, MultiplyUpToTheTargetWithTheWinnerLast) {
  const auto problem = find_problem("whos-winner");
  for (std::int64_t edge = 1, band = 0; edge < 6'000'000'000; edge *= band++ % 2 == 0 ? 9 : 2) {
    for (const std::int64_t target : {edge, edge + 1, edge * 3 / 2}) {
      const Explanation explanation = explained(*problem, std::to_string(target));
      const auto& steps = shape_at<figures::Chain>(explanation, 1).steps;
      for (std::size_t move = 1; move < steps.size(); ++move) {
        const int factor = steps[move].how.back() - '0';
        EXPECT_GE(factor, 2);
        EXPECT_EQ(std::stoll(steps[move].state), std::stoll(steps[move - 1].state) * factor);
        EXPECT_EQ(std::stoll(steps[move].state) >= target, move + 1 == steps.size()) << target;
      }
      EXPECT_EQ(explanation.answer, steps.size() % 2 == 0 ? "Nic wins." : "Susan wins.");
      const auto& strip = shape_at<figures::Strip>(explanation, 0);
      const auto pinned = std::ranges::find_if(
          strip.bands, [&](const auto& each) { return strip.pins[0].at <= each.to; });
      EXPECT_EQ(strip.inks[pinned->ink].meaning + ".", explanation.answer) << target;
    }
  }
  const std::string huge = mpz_class(mpz_class(1) << 1000).get_str();  // 18^239.8
  EXPECT_THAT(words_in(explained(*problem, huge)), HasSubstr("above 9*18^239 and at most 18^240"));
}

NaiveGame::State naive_state_of(const search::Position& position) {
  NaiveGame::Parts parts;
  for (std::size_t index = 0; index < position.parts.size(); ++index) {
    const rules::Part part = position.parts.part(index);
    parts.insert(parts.end(), static_cast<std::size_t>(position.parts.counts[index]),
                 {part.begin(), part.end()});
  }
  std::ranges::sort(parts);
  return {parts, position.mover};
}

TEST(Explanations, FollowALegalLineThatGivesNothingAway) {
  const std::vector<std::pair<std::string, std::string>> games{
      {"wythoff", "7 9"},
      {"wythoff", "6 10"},
      {"nim", "3 2 3 4"},
      {"misere-nim", "3 1 2 2"},
      {"cutting-game", "3 4"},
      {"cutting-brownies", "3 2 1"},
      {"octal:0.77", "6"},
      {"game-with-integers", "6"},
      {"euclid", "15 24"},
      {"state n; move (n + 1) % 5", "3"},
      {"state n; move n - 1; move n - 2; draw if n == 1", "7"}};
  for (const auto& [name, input] : games) {
    SCOPED_TRACE(name);
    const auto problem =
        name.starts_with("state") ? game_problem(source_of(name)) : find_problem(name);
    const format::Case asked = read_all(problem->format(), source_of(input)).cases.at(0);
    NaiveGame naive(*problem->rules(), asked);
    ASSERT_TRUE(naive.solve(10'000));
    rules::Budget budget;
    search::Engine engine(*problem->rules(), budget);
    engine.bind(asked);
    const LineOfPlay line = follow_play(engine.opening(), engine, budget, 1'000'000, nullptr);
    ASSERT_FALSE(line.moves.empty());
    EXPECT_EQ(line.length, naive.verdict(naive.opening()).length);
    EXPECT_EQ(line.length.value_or(line.moves.size()), line.moves.size());

    const Explanation explanation = explained(*problem, input);
    const auto& chain = shape_at<figures::Chain>(explanation, explanation.figure.panels.size() - 1);
    ASSERT_EQ(chain.steps.size(), line.positions.size());
    for (std::size_t played = 0; played < line.positions.size(); ++played) {
      const NaiveGame::State state = naive_state_of(line.positions[played]);
      EXPECT_EQ(chain.steps[played].note, name_of(naive.verdict(state).outcome));
      if (played == 0) continue;
      EXPECT_GT(std::ranges::count(naive.moves(naive_state_of(line.positions[played - 1])), state),
                0);
    }
  }
}

TEST(Explanations, XorThePartsAndCancelPairs) {
  const Explanation many = explained(*find_problem("nim"), "11 1 2 3 4 5 6 7 8 9 10 12");
  const auto& rows = shape_at<figures::Table>(many, 0).rows;
  EXPECT_EQ(rows[rows.size() - 2][1], std::to_string(9 ^ 10 ^ 12));
  EXPECT_EQ(rows.back()[1], "7");
  EXPECT_THAT(words_in(many), HasSubstr("The part 4 has value 4, so it has a move to value 3"));
  EXPECT_THAT(words_for_rules("read k in 1..9; state x; start [5 for i in 1..k]; move x - 1", "4"),
              HasSubstr("xor to 0"));
  EXPECT_THAT(words_for_rules("state n; move n - k for k in {1, 3, 4}", "4"),
              HasSubstr("value 2, the least that is not among its options' values {0, 1}"));
}

TEST(Explanations, SayHowTheGameEndsOrWhyTheLineDoes) {
  EXPECT_THAT(words_for_rules("state n; move n - 1; misere", "0"),
              HasSubstr("At the start the first player has no move, and so wins."));
  EXPECT_THAT(words_for_rules("state n; move n - 1; win if n == 2", "3"),
              HasSubstr("'win if n == 2' ends the game, with the second player to move"));
  EXPECT_THAT(words_for_rules("state n; move n - 1", "100"), HasSubstr("cut short after 14 moves"));
  EXPECT_THAT(words_for_rules("state n; move (n + 1) % 2", "0"), HasSubstr("go round for ever"));
}

TEST(SlowExplanations, TellAProofFromAGuess) {
  const std::string proved = words_in(explained(*find_problem("nim"), "2 1000000000 600000000"));
  EXPECT_THAT(proved, HasSubstr("by a proved formula"));
  EXPECT_THAT(proved, HasSubstr("a move to value 600000000"));
  const Explanation guess = explained(*find_problem("cf/346A"), "3 700000001 900000000 500000000",
                                      {.formulas = SolverOptions::Formulas::checked});
  EXPECT_THAT(words_in(guess), HasSubstr("This is a guess."));
  EXPECT_TRUE(guess.figure.panels.empty());
}

}  // namespace
}  // namespace referee::problems
