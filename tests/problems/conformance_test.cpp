// What every problem must do, whichever it is.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "format/case_writer.hpp"
#include "problems/solving.hpp"
#include "support/reading.hpp"

namespace referee::problems {
namespace {

using namespace referee::testing;

template <class Check>
void for_each_example(const Check& check) {
  for (const auto& problem : built_in_problems()) {
    SCOPED_TRACE(problem->info().name);
    ASSERT_FALSE(problem->info().examples.empty());
    for (const Example& example : problem->info().examples) check(*problem, example);
  }
}

TEST(EveryProblem, AnswersItsExamplesStrictlyAndWritesThemBack) {
  for_each_example([](const Problem& problem, const Example& example) {
    EXPECT_EQ(solved(problem, source_of(example.input), kStrict), example.output);
    const Reading reading = read_all(problem.format(), source_of(example.input));
    EXPECT_EQ(write_cases(problem.format(), reading.cases), example.input);
  });
}

TEST(EveryProblem, ReadsAFileAsPeopleSaveIt) {
  for_each_example([](const Problem& problem, const Example& example) {
    const std::string& clean = example.input;
    const std::string windows = replaced(clean, "\n", "\r\n");
    const std::vector<std::string> same_layout{windows,
                                               replaced(clean, "\n", "\r"),
                                               "\xEF\xBB\xBF" + clean,
                                               "\xFF\xFE" + utf16(windows),
                                               "\xFE\xFF" + utf16(clean, false),
                                               replaced(clean, " ", "\u00A0"),
                                               clean.substr(0, clean.size() - 1),
                                               windows + "\x1A"};
    for (const std::string& saved : same_layout) {
      EXPECT_EQ(solved(problem, source_of(saved)), example.output) << saved;
      EXPECT_EQ(solved(problem, source_of(saved, 1), kStrict), example.output) << saved;
    }
    for (const std::string& saved :
         {"\n" + replaced(clean, "\n", " \n\n"), replaced(clean, " ", ","),
          replaced(clean, " ", ";"), replaced(clean, " ", "\t"), replaced(clean, "\n", ",,\n"),
          replaced(clean, "\n", "; ")}) {
      EXPECT_EQ(solved(problem, source_of(saved)), example.output) << saved;
    }
    // Where the size is optional, "2 1 0 1" is a sheet of one row.
    if (problem.format().sheet_size_is_optional) return;
    EXPECT_EQ(solved(problem, source_of(replaced(clean, "\n", " "))), example.output);
  });
}

TEST(EveryProblem, GivesEachAnswerWithAWitnessInJson) {
  for_each_example([](const Problem& problem, const Example& example) {
    std::istringstream lines(solved(problem, source_of(example.input), {.json = true}));
    std::string answers;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      const Json json = Json::parse(line);
      EXPECT_EQ(json["case"], ++number);
      EXPECT_TRUE(json["witness"].is_object());
      answers += json["answer"].get<std::string>() + "\n";
    }
    EXPECT_EQ(answers, replaced(example.output, "\n\n", "\n"));
  });
}

TEST(EveryProblem, NamesThePlaceOfBadInput) {
  for (const auto& problem : all_problems()) {
    EXPECT_THAT(solved(*problem, source_of("\n  \x01")),
                ::testing::StartsWith("bad: in:2:3: found '\\x01', expected "))
        << problem->info().name;
  }
}

TEST(Registry, FindsAProblemByItsJudgesIdAndSuggestsNearNames) {
  EXPECT_EQ(find_problem("toj-2242")->info().name, "rockets-game");
  EXPECT_EQ(find_problem("UVa847")->info().name, "multiplication-game");
  EXPECT_THAT([] { std::ignore = find_problem("whos-winer"); },
              ::testing::ThrowsMessage<text::InputError>(::testing::HasSubstr("'whos-winner'?")));
}

}  // namespace
}  // namespace referee::problems
