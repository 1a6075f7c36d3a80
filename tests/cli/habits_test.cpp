// What every command does alike. The commands come from `referee --help`, so a new one is tested.

#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <sstream>

#include "cli/program.hpp"
#include "problems/registry.hpp"

namespace referee::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

/// The first word of each entry under a heading of the help.
std::vector<std::string> help_entries(const std::string& help, const std::string& heading) {
  std::vector<std::string> entries;
  std::istringstream lines(help.substr(help.find(heading + ":\n") + heading.size() + 2));
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    if (line[2] != ' ') entries.push_back(line.substr(2, line.find(' ', 2) - 2));
  }
  return entries;
}

class Habits : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_THAT(commands, ::testing::IsSupersetOf({"list", "export"})); }

  static void expect_refusal(const std::vector<std::string>& arguments, const std::string& ending) {
    const Result result = run_referee(arguments);
    EXPECT_EQ(result.exit_code, 2) << ending;
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, EndsWith(ending + "\n"));
  }

  static std::string did_you_mean(const std::string& word) {
    return "did you mean '" + word + "'?";
  }

  static std::string with_last_letters_swapped(std::string word) {
    std::swap(word.back(), word[word.size() - 2]);
    return word;
  }

  const std::vector<std::string> commands =
      help_entries(run_referee({"--help"}).output, "Subcommands");
};

TEST_F(Habits, EachHelpHasAnExample) {
  EXPECT_THAT(run_referee({"--help"}).output, HasSubstr("Example:\n"));
  for (const std::string& command : commands) {
    const Result help = run_referee({command, "--help"});
    EXPECT_EQ(help.exit_code, 0);
    const std::size_t examples = help.output.find("Examples:\n");
    ASSERT_NE(examples, std::string::npos) << command;
    EXPECT_THAT(help.output.substr(examples), HasSubstr("referee " + command));
  }
}

TEST_F(Habits, HelpIsAlsoACommand) {
  EXPECT_EQ(run_referee({"help"}).output, run_referee({"--help"}).output);
  for (const std::string& command : commands)
    EXPECT_EQ(run_referee({"help", command}).output, run_referee({command, "--help"}).output);
  expect_refusal({"help", "sovle"}, did_you_mean("solve"));
  expect_refusal({"hlep"}, did_you_mean("help"));
}

TEST_F(Habits, AMisspeltCommandGetsASuggestion) {
  for (const std::string& command : commands)
    expect_refusal({with_last_letters_swapped(command)}, did_you_mean(command));
  expect_refusal({"frobnicate"}, "'referee --help' shows them all");
}

TEST_F(Habits, AMisspeltProblemGetsASuggestion) {
  for (const std::string& command : commands) {
    const bool takes_problem = command != "list" && command != "new" && command != "serve";
    if (takes_problem) expect_refusal({command, "wythof"}, did_you_mean("wythoff"));
  }
}

TEST_F(Habits, AMisspeltOptionGetsASuggestion) {
  for (const std::string& command : commands) {
    for (const std::string& names :
         help_entries(run_referee({command, "--help"}).output, "Options")) {
      const std::string option = names.substr(names.find("--"));
      expect_refusal({command, "nim", option + option.back()}, did_you_mean(option));
    }
  }
  expect_refusal({"--verison"}, did_you_mean("--version"));
  expect_refusal({"solve", "nim", "-json"}, did_you_mean("--json"));
  expect_refusal({"analyze", "nim", "--sise=5"}, did_you_mean("--size"));
  expect_refusal({"analyze", "nim", "--fast"},
                 "analyze has no option '--fast'; --help shows them all");
  EXPECT_THAT(run_referee({"emit", "nim", "--", "--rulez"}).errors, Not(HasSubstr("no option")));
}

TEST_F(Habits, AJudgesIdFindsItsProblem) {
  EXPECT_EQ(run_referee({"solve", "uva-847"}, "162\n").output, "Stan wins.\n");
  EXPECT_EQ(run_referee({"emit", "toj-2242"}).output, run_referee({"emit", "rockets-game"}).output);
  for (const auto& problem : problems::all_problems()) {
    for (const std::string& judge : problem->info().judges) {
      const auto found = problems::find_problem(judge);
      std::vector<std::string> names = found->info().twins;
      names.push_back(found->info().name);
      EXPECT_THAT(names, ::testing::Contains(problem->info().name)) << judge;
    }
  }
}

TEST_F(Habits, AClosedPipeEndsEveryCommandQuietly) {
  const Scratch scratch;
  const std::map<std::string, std::string> arguments{
      {"list", ""},
      {"show", "cf/1373B"},
      {"new", scratch.path("stones.game")},
      {"serve", "--port 0"},
      {"solve", "whos-winner"},
      {"explain", "whos-winner"},
      {"analyze", "kayles"},
      {"emit", "whos-winner"},
      {"play", "kayles 10"},
      {"check", "whos-winner --input - --command cat"},
      {"generate", "whos-winner"},
      {"export", "kayles " + scratch.path("stones")}};
  // The reader has gone before referee starts, and the shell leaves SIGPIPE ignored.
  const std::string opening = "trap '' PIPE; exec > >(:); wait $!; referee <<< 162 ";
  for (const std::string& command : commands) {
    ASSERT_TRUE(arguments.contains(command)) << "give " << command << " a line above";
    std::ostringstream line;
    line << opening << command << ' ' << arguments.at(command);
    const Result result = run_shell(line.str());
    EXPECT_EQ(result.exit_code, 128 + SIGPIPE) << command;
    EXPECT_EQ(result.errors, "") << command;
  }
}

}  // namespace
}  // namespace referee::testing
