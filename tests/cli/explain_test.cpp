#include <gmock/gmock.h>

#include <cstdlib>

#include "cli/program.hpp"

namespace referee::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// The text of each element, a line each, as an XML parser reads it.
std::string text_in_picture(const std::string& path) {
  EXPECT_LT(std::filesystem::file_size(path), 1'000'000U);
  const std::string script = R"(
import sys, xml.etree.ElementTree as tree
print(*tree.parse(sys.argv[1]).getroot().itertext(), sep="\n"))";
  const Result parsed = run_command({"python3", "-X", "utf8", "-c", script, path});
  EXPECT_EQ(parsed.errors, "");
  return parsed.output;
}

bool is_coloured_on_a_terminal(const char* terminal, const char* no_color) {
  ::setenv("TERM", terminal, 1);
  ::setenv("NO_COLOR", no_color, 1);
  TerminalSession session({"explain", "whos-winner"});
  session.type("162\n\x04");
  EXPECT_TRUE(session.shows("Case 1: Nic wins."));
  return session.shows("\x1B[38");
}

TEST(Explain, ColoursOnlyATerminalThatWantsIt) {
  EXPECT_FALSE(is_coloured_on_a_terminal("xterm", "1"));
  EXPECT_FALSE(is_coloured_on_a_terminal("dumb", ""));
  EXPECT_TRUE(is_coloured_on_a_terminal("xterm", ""));
  EXPECT_THAT(run_referee({"explain", "whos-winner"}, "162").output, Not(HasSubstr("\x1B")));
}

TEST(Explain, ExplainsEachCaseAsItArrivesAndFailsAsSolveDoes) {
  TerminalSession session({"explain", "whos-winner"});
  session.type("17\n");
  EXPECT_TRUE(session.shows("reaches n"));

  const Result result = run_referee({"explain", "whos-winner"}, "162\n17\nx\n");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.output, HasSubstr("\n\nCase 2: Susan wins.\n"));
  EXPECT_EQ(result.errors, run_referee({"solve", "whos-winner"}, "162\n17\nx\n").errors);
}

TEST(Explain, DrawsTheFirstCaseOrTheChosenOne) {
  const Scratch folder;
  const std::string picture = folder.path("out.svg");
  EXPECT_THAT(run_referee({"explain", "whos-winner", "--svg", picture}, "162 17").errors,
              HasSubstr("shows case 1 of 2"));
  EXPECT_THAT(text_in_picture(picture), HasSubstr("n = 162"));

  const Result chosen = run_referee(
      {"explain", "whos-winner", "--case", "2", "--json", "--svg", picture}, "162 17 x");
  EXPECT_EQ(chosen.errors, "");
  EXPECT_THAT(chosen.output,
              StartsWith(R"({"file":"<stdin>","case":2,"answer":"Susan wins.","witness":{)"));
  EXPECT_THAT(chosen.output, HasSubstr(R"("explanation":["Nic opens.)"));
  EXPECT_THAT(text_in_picture(picture), HasSubstr("n = 17"));
  EXPECT_EQ(run_referee({"explain", "whos-winner", "--case", "3"}, "162 17").errors,
            "referee: found --case 3, but the input has 2 cases\n");
}

TEST(Explain, LosesNoFile) {
  const Scratch folder;
  const std::string input = folder.write("in", "5\n");
  const std::string rules = folder.write("a.game", "state n; move n - 1\n");
  for (const char* bad : {"x", "", "5 x"})
    EXPECT_EQ(run_referee({"explain", rules, "--svg", input}, bad).exit_code, 2);
  EXPECT_EQ(run_referee({"explain", rules, input, "--svg", folder.path("./in")}).exit_code, 2);
  EXPECT_EQ(run_shell("referee explain " + rules + " --svg " + input + " < " + input).exit_code, 2);
  EXPECT_EQ(run_referee({"explain", rules, input, "--svg", rules}).exit_code, 2);
  EXPECT_EQ(run_referee({"analyze", rules, "--svg", rules}).exit_code, 2);
  EXPECT_EQ(run_referee({"analyze", rules, "--smt2", rules}).exit_code, 2);
  EXPECT_EQ(read_file(input), "5\n");
  EXPECT_EQ(read_file(rules), "state n; move n - 1\n");

  const Result unwritten =
      run_referee({"explain", rules, input, "--svg", folder.path("no/out.svg")});
  EXPECT_EQ(unwritten.exit_code, 2);
  EXPECT_THAT(unwritten.errors, HasSubstr("cannot write"));
}

TEST(Explain, KeepsAUsersTextAsText) {
  const Scratch folder;
  const std::string picture = folder.path("out.svg");
  const std::string rules =
      folder.write("<\x1B\xFF>.game", R"(state n; move n - 1; print "</text>&\"", "b")");
  EXPECT_EQ(run_referee({"explain", rules, "--svg", picture}, "1").exit_code, 0);
  EXPECT_THAT(text_in_picture(picture), HasSubstr("<\\x1b\\xff>: </text>&\""));
  EXPECT_EQ(run_referee({"explain", "board-folding-div2", "--svg", picture}, "<&&<").exit_code, 0);
  EXPECT_THAT(text_in_picture(picture), HasSubstr("colour &"));
}

TEST(SlowExplain, SummarisesLargeInputs) {
  std::string numbers;
  for (std::int64_t index = 0; index < 200'000; ++index)
    numbers += std::to_string(1 + index * index * 7919 % 999'999'937) + ' ';
  const Scratch folder;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"inversions", numbers},
      {"nim", "200000 " + numbers},
      {"board-folding-div2", std::string(1'000'000, '0')},
      {"alice-game", "1" + std::string(100'000, '0') + " 0"},
      {"whos-winner", std::string(100'000, '7')}};
  for (const auto& [problem, input] : cases) {
    const Result result = run_referee({"explain", problem, "--svg", folder.path(problem)}, input);
    EXPECT_EQ(result.exit_code, 0) << result.errors;
    EXPECT_LT(result.output.size(), 3000U);
    EXPECT_LT(text_in_picture(folder.path(problem)).size(), 5000U);
  }
}

TEST(SlowAnalyzeMap, FitsTheAxesAndGoesWithAClaim) {
  const Scratch folder;
  const auto map_of = [&](std::vector<std::string> arguments, int exit_code) {
    arguments.insert(arguments.begin(), {"analyze", "--svg", folder.path("map.svg")});
    EXPECT_EQ(run_referee(arguments).exit_code, exit_code);
    return text_in_picture(folder.path("map.svg"));
  };
  EXPECT_THAT(map_of({"kayles", "--json"}, 0), HasSubstr("Grundy values for n in 0..239"));
  EXPECT_THAT(map_of({"whos-winner"}, 0), HasSubstr("on a log scale"));
  EXPECT_THAT(map_of({"three-pile-wythoff", "--claim", "a == b"}, 1), HasSubstr("a = 15"));
  const std::string cut = map_of({"wythoff", "--claim", "a == b", "--size", "300"}, 1);
  EXPECT_THAT(cut, HasSubstr("Refuted"));
  EXPECT_THAT(cut, HasSubstr("a in 0..255"));
}

TEST(SlowAnalyzeMap, InTheManualIsCurrent) {
  const Scratch folder;
  ASSERT_EQ(run_referee({"analyze", "wythoff", "--svg", folder.path("map.svg")}).exit_code, 0);
  EXPECT_TRUE(read_file(folder.path("map.svg")) ==
              read_file(REFEREE_SOURCE_DIR "/docs/wythoff.svg"))
      << "run: referee analyze wythoff --svg docs/wythoff.svg";
}

}  // namespace
}  // namespace referee::testing
