// tests/export/run has the format's own tool check packages. These tests need no more than a
// compiler.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <set>
#include <sstream>

#include "cli/program.hpp"
#include "judge/export/destination.hpp"
#include "support/compiled_program.hpp"
#include "text/error.hpp"

namespace referee::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

using FolderContents = std::map<std::string, std::string>;

constexpr const char* kTakeAway = "read n in 1..40; state n; move n - k for k in 1..3";
constexpr const char* kEndlessPlay =
    "read n in 0..999; state x; start [n, 3]; move x - 1 if x * x % 101 % 3 > 0; move x + 1 if x * "
    "x % 103 % 5 == 0";

FolderContents contents_of(const std::string& folder) {
  FolderContents files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

std::set<std::string> entries_of(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    names.insert(entry.path().filename());
  return names;
}

class Export : public ::testing::Test {
 protected:
  FolderContents exported(std::vector<std::string> arguments) {
    arguments.emplace_back("--no-compile");
    return with_submissions(std::move(arguments));
  }

  /// Runs `referee export` with those arguments and a new folder.
  FolderContents with_submissions(std::vector<std::string> arguments) {
    const std::string folder = scratch_.path("package" + std::to_string(++count_));
    arguments.insert(arguments.begin(), "export");
    arguments.push_back(folder);
    last_ = run_referee(arguments);
    EXPECT_EQ(last_.exit_code, 0) << last_.errors;
    return contents_of(folder);
  }

  Result export_to(const std::string& path) {
    return run_referee({"export", "--no-compile", "-e", kTakeAway, scratch_.path(path)});
  }

  Result in_scratch(const std::string& line) {
    return run_shell("cd '" + scratch_.path("") + "'; rules='" + kTakeAway + "'; " + line);
  }

  std::string compiled_validator(const FolderContents& files) {
    std::string validator = scratch_.path("validator");
    EXPECT_EQ(run_command({REFEREE_COMPILER, "-std=c++17", "-o", validator,
                           scratch_.write("v.cpp", files.at("input_validators/validator.cpp"))})
                  .exit_code,
              0);
    return validator;
  }

  /// The validator and the solution accept every test, and no two tests are the same.
  void expect_consistent(const FolderContents& files) {
    const std::string validator = compiled_validator(files);
    const CompiledProgram solution(files.at("submissions/accepted/solution.cpp"));
    std::set<std::string> inputs;
    for (const auto& [path, input] : files) {
      if (!path.ends_with(".in")) continue;
      EXPECT_TRUE(inputs.insert(input).second) << path;
      EXPECT_EQ(run_command({validator}, input).exit_code, 42) << path;
      EXPECT_EQ(solution.output_for(input), files.at(path.substr(0, path.size() - 2) + "ans"));
    }
    EXPECT_GT(inputs.size(), 5U);
  }

  Scratch scratch_;
  Result last_;
  int count_ = 0;
};

using SlowExport = Export;

TEST_F(Export, WritesTheLegacyFormat) {
  const FolderContents files = exported({"rockets-game"});
  EXPECT_THAT(last_.errors, HasSubstr("with 64 MB no Java submission can run"));
  EXPECT_EQ(files.at(".timelimit"), "1\n");
  EXPECT_THAT(files.at("problem.yaml"),
              AllOf(HasSubstr("name: \"Rocket's Game\"\n"), HasSubstr("memory: 64\n"),
                    HasSubstr("output: 8\n"), HasSubstr("unless it is given -t 1."),
                    HasSubstr("validator_flags: \"case_sensitive space_change_sensitive\"\n"),
                    Not(HasSubstr("version"))));
  EXPECT_THAT(files.at("problem_statement/problem.en.tex"),
              AllOf(HasSubstr("\\problemname{Rocket's Game}"), HasSubstr("$1 \\le N \\le 200$"),
                    HasSubstr("from $0$ to $N \\cdot N - 1$, all different"),
                    HasSubstr("\\section*{Output}\n\nPrint ``\\texttt{Chhot\\ wins")));
  EXPECT_EQ(files.at("data/sample/2.ans"), "Kandy wins the Rocket's Game\n");
  std::set<std::string> groups;
  for (const auto& [path, content] : files) {
    if (path.starts_with("data/secret/")) groups.insert(path.substr(16, path.find('.') - 16));
  }
  EXPECT_THAT(groups, ElementsAre("edge", "heaviest", "many", "random", "smallest"));
}

TEST_F(Export, WritesTheCurrentFormatOnRequest) {
  const FolderContents files =
      exported({"--format", "2025-09", "-e",
                std::string("# no: a title.\n") + kTakeAway + "; limit 500 ms"});
  EXPECT_THAT(
      files.at("problem.yaml"),
      AllOf(::testing::StartsWith("problem_format_version: \"2025-09\"\nname: \"no\"\n"),
            HasSubstr("time_limit: 0.5\n  time_resolution: 0.5\n"), Not(HasSubstr("flags"))));
  for (const char* group : {"data/sample/test_group.yaml", "data/secret/test_group.yaml"})
    EXPECT_EQ(files.at(group), "output_validator_args: [\"case_sensitive\"]\n");
  EXPECT_TRUE(files.contains("statement/problem.en.tex") && !files.contains(".timelimit"));
  EXPECT_THAT(files.at("solution/solution.en.md"),
              AllOf(HasSubstr("\n    n % 4 == 0\n"), HasSubstr("This is proved")));
  EXPECT_EQ(run_referee({"export", "nim", "--format", "2023", scratch_.path("old")}).exit_code, 2);

  const Result generated =
      in_scratch("sh package1/generators/generate.sh 5 | referee solve --strict -e \"$rules\"");
  EXPECT_THAT(generated.output, AllOf(HasSubstr("First"), HasSubstr("Second")));
}

TEST_F(Export, ShowsRealPlayInItsSamples) {
  const FolderContents files = exported({"-e", std::string("cases one; ") + kTakeAway});
  EXPECT_EQ(files.at("data/sample/1.in") + files.at("data/sample/2.in"), "5\n8\n");
  EXPECT_THAT(files.at("problem.txt"),
              AllOf(HasSubstr("In sample 2, the game starts from 8."),
                    HasSubstr("* The second player leaves 4.\n"),
                    HasSubstr("Now the first player has no move, so the second player wins.")));
}

TEST_F(SlowExport, HasSubmissionsThatFailAsTheirFoldersSay) {
  const FolderContents files = with_submissions(
      {"--format", "2025-09", "-e",
       R"(read n in 1..1e12; state n; move n - k for k in 1..2; print "long long %lld", "B")"});
  EXPECT_THAT(last_.output, HasSubstr("brute_force/brute_force.cpp gets "));
  for (const char* name : {"32_bits", "small_cases"}) {
    const std::string source = files.at(std::string("submissions/wrong_answer/") + name + ".cpp");
    EXPECT_THAT(source, AllOf(HasSubstr("long long %lld"), Not(HasSubstr("proved"))));
    const CompiledProgram program(source);
    EXPECT_EQ(program.output_for("1\n2\n3\n"), "long long %lld\nlong long %lld\nB\n");
    const std::string lead = std::string(name) + ".cpp gets WA on ";
    const std::size_t start = last_.output.find(lead) + lead.size();
    const std::string test =
        "data/" + last_.output.substr(start, last_.output.find('\n', start) - start);
    EXPECT_NE(program.output_for(files.at(test + ".in")), files.at(test + ".ans"));
  }
}

TEST_F(SlowExport, LeavesOutAWrongSubmissionThatPasses) {
  const FolderContents files = with_submissions({"-e", kTakeAway});
  EXPECT_THAT(last_.output, Not(HasSubstr("32_bits")));
  EXPECT_THAT(files.at("solution.md"), HasSubstr("no brute\\_force.cpp: it passes every test."));
}

TEST_F(SlowExport, AllowsForALongAnswer) {
  const FolderContents files =
      exported({"--without-solution", "-e",
                R"(cases one; read n in 1..2; state x; move x - 1; output "ab" * (3e6 * n))"});
  EXPECT_THAT(files.at("problem.yaml"), HasSubstr("output: 23\n"));
}

TEST_F(Export, MakesAClassAProgramAndKeepsItsHardCases) {
  const FolderContents files = exported({"alice-game"});
  expect_consistent(files);
  EXPECT_LT(files.size(), 500U);
  EXPECT_THAT(files.at("problem.yaml"), Not(HasSubstr("validator_flags")));
  for (const char* input : {"0 1\n", "2 2\n", "9 7\n", "1000000000000 999998409369\n"})
    EXPECT_THAT(files, ::testing::Contains(::testing::Pair(::testing::_, input)));
}

TEST_F(Export, GivesAGameSamplesWithEveryAnswer) {
  const FolderContents files =
      exported({"-e",
                "read n in 1..99; cases counted in 7..9; total n <= 200; state n\n"
                "move n - k for k in 1..2; draw if n == 20; print \"A{case}\", \"B\", \"C\""});
  expect_consistent(files);
  EXPECT_THAT(files.at("data/sample/1.ans"),
              AllOf(HasSubstr("A1\n"), HasSubstr("B\n"), HasSubstr("C\n")));
  EXPECT_THAT(files.at("problem.txt"),
              AllOf(HasSubstr("number of cases, from 7 to 9"), HasSubstr("n is at most 200"),
                    HasSubstr("If n = 20, the game is a draw."), HasSubstr("\"C\" if the game is"),
                    HasSubstr("In place of \"{case}\""), HasSubstr(files.at("data/sample/1.in"))));
}

TEST_F(Export, StatesSumsMiserePlayAndEachPlayersMoves) {
  const FolderContents files = exported(
      {"--without-solution", "-e",
       "# Towers: cut them down.\nread n in 1..2; read h[n] in 1..4; state x; start h; misere\n"
       "first move [a, x - a] for a in 1..(x - 1) / 2; second move x - 1 if (x + 1) % 2 == 0"});
  EXPECT_THAT(files.at("problem.txt"),
              AllOf(::testing::StartsWith("Towers\n"), HasSubstr("\nCut them down.\n"),
                    HasSubstr("starts with one pile of each size listed in h."),
                    HasSubstr("first player may do this: choose an integer a with 1 <= a <= "
                              "floor((x - 1) / 2), and replace "
                              "the pile with a pile of size a and a pile of size x - a."),
                    HasSubstr("second player may do this: if x + 1 is even, decrease x by 1."),
                    HasSubstr("who cannot move wins.")));
  EXPECT_THAT(
      exported({"-e", kTakeAway}).at("problem.txt"),
      AllOf(HasSubstr("cannot move loses."), Not(HasSubstr("draw")), Not(HasSubstr("<rules>"))));
}

TEST_F(Export, KeepsUsersTextAsText) {
  const FolderContents files =
      exported({"-e", "# \"é\" 100% \\input{x}\x01: $a_b^^M$ -- #&~ \\end{verbatim}\n" +
                          std::string(kTakeAway) + R"(; print "it's -- \"}", "IT'S -- \"}")"});
  EXPECT_THAT(files.at("problem.yaml"), AllOf(HasSubstr(R"(name: "\"\xE9\" 100% \\input{x}\\x01")"),
                                              HasSubstr("validator_flags: \"case_sensitive\"\n")));
  EXPECT_THAT(files.at("problem_statement/problem.en.tex"),
              AllOf(HasSubstr(R"(100\% \textbackslash{}input\{x\}\textbackslash{}x01})"),
                    HasSubstr(R"(\$a\_b\textasciicircum{}\textasciicircum{}M\$ -\mbox{}- \#\&)"),
                    HasSubstr(R"(\texttt{it}\verb|'|\texttt{s\ -\mbox{}-\ \textquotedbl{}\}})"),
                    Not(HasSubstr("\\end{verbatim}")), Not(HasSubstr("\x01"))));
  EXPECT_THAT(
      exported({"-e", std::string(kTakeAway) + R"(; print "a b", "a  b")"}).at("problem.yaml"),
      HasSubstr("validator_flags: \"case_sensitive space_change_sensitive\"\n"));
}

TEST_F(Export, MindsCapitalsUnlessTheRulesIgnoreThem) {
  const auto yaml_with = [&](const std::string& more) {
    return exported({"-e", kTakeAway + more}).at("problem.yaml");
  };
  EXPECT_THAT(yaml_with(""), HasSubstr("validator_flags: \"case_sensitive\"\n"));
  EXPECT_THAT(yaml_with("; ignore case"), AllOf(Not(HasSubstr("flags")), Not(HasSubstr("Warn"))));
  EXPECT_THAT(yaml_with(R"(; print "1", "2")"), Not(HasSubstr("flags")));
  EXPECT_THAT(yaml_with(R"(; print "a", "A"; ignore case)"), HasSubstr("accepted for another"));
}

TEST_F(SlowExport, TakesTheSamplesOfTheRules) {
  const FolderContents files = exported({"--without-solution", "-e", R"(cases one
      read n in 1..60; read a[n] in 1..99; promise n > 1 or a[0] != 7; state a[]; ignore case
      move a[i] -= 1 for i in indices(a) if a[i] <= sum(a) - a[i] or a[i] < 3
      sample """2
1 2""" gives "first"
      sample """1
7""" gives "Second"
      sample "2 2 2" gives "Second"
      sample """9
91 92 93 94 95 96 97 98 99""" gives "First")",
                                         "--max-time", "2"});
  EXPECT_EQ(files.at("data/sample/1.in") + files.at("data/sample/1.ans"), "2\n1 2\nFirst\n");
  EXPECT_EQ(files.at("data/sample/2.in") + files.at("data/sample/2.ans"), "2\n2 2\nSecond\n");
  EXPECT_EQ(files.at("data/sample/3.ans"), "First\n");
  EXPECT_FALSE(files.contains("data/sample/4.in"));
  EXPECT_THAT(
      files.at("problem.yaml"),
      AllOf(Not(HasSubstr("sample 1")), HasSubstr("sample 2 is left out"),
            HasSubstr("sample 3 was laid out anew"), HasSubstr("sample 4 is out of reach")));
  const Result wrong =
      run_referee({"export", "-e", std::string(kTakeAway) + R"(; sample "4" gives "First")",
                   scratch_.path("w")});
  EXPECT_EQ(wrong.exit_code, 1);
}

TEST_F(Export, ValidatesPromises) {
  const FolderContents files =
      exported({"--without-solution", REFEREE_SOURCE_DIR "/tests/export/wide-tree.game"});
  const std::string validator = compiled_validator(files);
  for (const auto& [path, input] : files) {
    if (!path.ends_with(".in")) continue;
    EXPECT_EQ(run_command({validator}, input).exit_code, 42) << path;
  }
  EXPECT_EQ(files.at("data/sample/1.ans"), "Bob\nAnn\n");
  EXPECT_EQ(run_command({validator}, "1\n3 1\n1 2\n2 1\n").exit_code, 43);
}

TEST_F(Export, CountsCasesThatPrintSeveralLinesOrNone) {
  const FolderContents files = exported(
      {"--without-solution", "-e",
       "read n in 1..3; state x; move x - 1; output case, s for s in 2..n if wins(s) or s == 2"});
  std::string expected;
  std::istringstream input(files.at("data/sample/1.in"));
  for (int size = 0, number = 1; input >> size; ++number) {
    for (int start = 2; start <= size; ++start)
      expected += std::to_string(number) + " " + std::to_string(start) + "\n";
  }
  EXPECT_THAT(expected, HasSubstr(" 3\n"));
  EXPECT_EQ(files.at("data/sample/1.ans"), expected);
  EXPECT_THAT(files.at("problem.txt"), Not(HasSubstr("line of its own")));
}

TEST_F(Export, MakesAMethodReadStandardInput) {
  const FolderContents files = exported(
      {"-e",
       "cases one; read n in 1..3; read piles[n] in 1..7; method Solution.nim(piles); state x\n"
       R"(start piles; move x - k for k in 1..x; print "true", "false"; sample "[1,1]" gives "false")"});
  expect_consistent(files);
  EXPECT_EQ(files.at("data/sample/1.in"), "2\n1 1\n");
  EXPECT_THAT(last_.errors, AllOf(HasSubstr("cannot call Solution.nim"), Not(HasSubstr("sample"))));
}

TEST_F(Export, SaysWhichLimitsAreNotTheJudges) {
  const std::string rules = std::string("# Take (Judge 7): take some.\n") + kTakeAway;
  exported({"-e", rules});
  EXPECT_THAT(last_.errors, HasSubstr("2 s and 256 MB are default limits"));
  exported({"-e", rules + "; limit 1 s"});
  EXPECT_THAT(last_.errors, HasSubstr("warning: 256 MB is a default limit"));
  exported({"-e", rules + "; limit 1 s, 192 MB"});
  EXPECT_EQ(last_.errors, "");
}

TEST_F(Export, HasASecretTestEvenWithNoInput) {
  const FolderContents files = exported({"-e", "state n; start 5; move n - 1"});
  EXPECT_EQ(files.at("data/secret/001-smallest.ans"), "First\n");
  EXPECT_FALSE(files.contains("data/sample/1.in"));
}

TEST_F(Export, ShowsNoSampleThatWouldStopLatex) {
  const FolderContents files = exported({"-e", std::string(kTakeAway) + "; print \"\x7F\", \"B\""});
  EXPECT_FALSE(files.contains("data/sample/1.ans"));
  EXPECT_THAT(last_.errors, HasSubstr("warning: there is no sample"));
}

TEST_F(SlowExport, NeedsASolutionUnlessToldOtherwise) {
  const Result refused = run_referee({"export", "-e", kEndlessPlay, scratch_.path("a/b")});
  EXPECT_EQ(refused.exit_code, 3);
  EXPECT_THAT(refused.errors, AllOf(HasSubstr("cycle"), HasSubstr("--without-solution")));
  EXPECT_THAT(entries_of(scratch_.path("")), IsEmpty());

  const FolderContents files = exported({"--without-solution", "-e", kEndlessPlay});
  EXPECT_FALSE(files.contains("submissions/accepted/solution.cpp"));
  EXPECT_THAT(last_.errors, HasSubstr("warning: there is no solution"));
  EXPECT_THAT(files.at("problem.txt"), HasSubstr("never ends is a draw"));
}

TEST_F(SlowExport, SaysWhatIsNotVerified) {
  const FolderContents files = exported({"--json", "cf/346A"});
  EXPECT_THAT(last_.output, HasSubstr("\"reaches_limits\":false"));
  for (const std::string& told : {last_.errors, last_.output, files.at("problem.yaml")}) {
    EXPECT_THAT(told, AllOf(HasSubstr("not proved"), HasSubstr("stop short"),
                            Not(HasSubstr("before you submit"))));
  }
}

TEST_F(Export, GivesTheSameBytesForASeedAsAFolderOrAnArchive) {
  const FolderContents files = exported({"--seed", "7", "-e", kTakeAway});
  EXPECT_NE(files, exported({"--seed", "8", "-e", kTakeAway}));
  const Result result = in_scratch(
      "referee export --no-compile --seed 7 -e \"$rules\" a.zip && TZ=UTC-9 referee export "
      "--no-compile -e \"$rules\" b.zip "
      "--seed 7 && cmp a.zip b.zip && python3 -m zipfile --extract a.zip a");
  EXPECT_EQ(result.exit_code, 0) << result.errors;
  EXPECT_EQ(contents_of(scratch_.path("a")), files);
}

TEST_F(Export, WarnsOfANameThatTheFormatForbids) {
  EXPECT_THAT(export_to("new/folder/Take-3/").errors, HasSubstr("rename it to 'take3'"));
  EXPECT_TRUE(std::filesystem::exists(scratch_.path("new/folder/Take-3/problem.yaml")));
  EXPECT_THAT(export_to("é.zip").errors, HasSubstr("rename it to 'problem.zip'"));
  const Result result =
      in_scratch("mkdir take3; cd take3; referee export --no-compile --json -e \"$rules\" .; ls");
  EXPECT_EQ(result.errors, "");
  EXPECT_THAT(result.output, AllOf(HasSubstr(R"({"path":".","name":"take3","samples":1,)"),
                                   HasSubstr("\nproblem.yaml\n")));
}

TEST_F(Export, NeverOverwrites) {
  ASSERT_EQ(in_scratch("mkdir full folder.zip; echo mine > full/.x; echo mine > file; "
                       "echo mine > file.zip; ln -s nowhere link")
                .exit_code,
            0);
  const FolderContents before = contents_of(scratch_.path(""));
  for (const char* taken : {"full", "full/", "file", "file/", "file.zip", "folder.zip", "link",
                            "link/", "file/a", "link/a/b"}) {
    // The rules have no program, so exit code 2 shows that the place is looked at first.
    const Result result = run_referee({"export", "-e", kEndlessPlay, scratch_.path(taken)});
    EXPECT_EQ(result.exit_code, 2) << taken;
    EXPECT_THAT(result.errors, HasSubstr("cannot write"));
  }
  EXPECT_EQ(contents_of(scratch_.path("")), before);
  for (const char* usage : {"whos-winner", "whos-winner a b", "whos-winner ''", "-e \"$rules\""})
    EXPECT_EQ(in_scratch(std::string("referee export ") + usage).exit_code, 2) << usage;
}

TEST_F(Export, KeepsWhatAppearsWhileItWorks) {
  using judge::exporting::Destination;
  const std::vector<judge::exporting::PackageFile> files{{"a/x", "new"}, {"b", "new"}};
  std::filesystem::create_directory(scratch_.path("empty"));
  const std::vector places{Destination(scratch_.path("file")), Destination(scratch_.path("a.zip")),
                           Destination(scratch_.path("empty"))};
  for (const char* name : {"file", "a.zip", "empty/b"}) scratch_.write(name, "mine");
  const FolderContents before = contents_of(scratch_.path(""));
  for (const Destination& place : places) EXPECT_THROW(place.write(files), text::InputError);
  EXPECT_EQ(contents_of(scratch_.path("")), before);
  EXPECT_THAT(entries_of(scratch_.path("empty")), ElementsAre("b"));
}

TEST_F(Export, LeavesNothingWhenAWriteFails) {
  for (const char* place : {"a/b/c", "a/b.zip", "."}) {
    const Result result =
        in_scratch(std::string("ulimit -f 2; referee export --no-compile -e \"$rules\" ") + place);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.errors, HasSubstr("File too large"));
    EXPECT_THAT(entries_of(scratch_.path("")), IsEmpty());
  }
}

TEST_F(Export, LeavesNothingAtCtrlC) {
  TerminalSession session({"export", "--no-compile", "rockets-game", scratch_.path("a.zip")});
  // Compressing takes long enough for the key to come first.
  for (int waits = 0; entries_of(scratch_.path("")).empty() && waits < 60'000; ++waits)
    ::usleep(1000);
  session.type("\x03");
  EXPECT_EQ(session.wait(), 128 + SIGINT);
  EXPECT_THAT(entries_of(scratch_.path("")), IsEmpty());
}

}  // namespace
}  // namespace referee::testing
