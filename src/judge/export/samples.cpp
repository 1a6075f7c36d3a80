#include "judge/export/samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "format/case_reader.hpp"
#include "format/case_writer.hpp"
#include "format/generating/file_budget.hpp"

namespace referee::judge::exporting {
namespace {

/// Samples come from this many of the shortest cases with each answer.
constexpr std::size_t kShortCases = 120;
constexpr std::size_t kMostInSamples = 6;
constexpr std::size_t kMostMadeFiles = 3;
/// A problem set's LaTeX class looks for samples under the names 1 to 9.
constexpr std::size_t kMostSampleFiles = 9;

using Spelling = std::pair<std::size_t, std::string>;  // shorter ones sort first
using ShortCases = std::map<Spelling, const Solved*>;

/// For each answer its shortest cases. Where answers are many, as scores are, only a few that have
/// short cases are kept.
std::vector<ShortCases> short_cases_by_answer(const format::InputFormat& format,
                                              std::span<const Test> tests) {
  std::map<std::string_view, ShortCases> by_answer;
  for (const Test& test : tests) {
    if (test.group == Group::heaviest || test.group == Group::many) continue;
    for (const Solved& solved : test.cases) {
      const std::string text = format::write_cases(format, {&solved.asked, 1});
      ShortCases& kept = by_answer[solved.line];
      kept.emplace(Spelling{text.size(), text}, &solved);
      if (kept.size() > kShortCases) kept.erase(std::prev(kept.end()));
    }
  }
  std::vector<ShortCases> all;
  all.reserve(by_answer.size());
  for (auto& [line, kept] : by_answer) all.push_back(std::move(kept));
  if (all.size() <= kMostInSamples) return all;
  std::ranges::sort(all, {}, [](const ShortCases& kept) { return kept.begin()->first; });
  const std::size_t count = std::min(all.size(), 4 * kMostInSamples);
  std::vector<ShortCases> spaced;
  for (std::size_t place = 1; place <= kMostInSamples; ++place)
    spaced.push_back(all[place * count / kMostInSamples - 1]);
  return spaced;
}

/// The first case whose play lasts that many moves, or else comes nearest to it. Where no play is
/// known, one that is not among the very smallest, which tend to show nothing.
ShortCases::iterator case_with_play(ShortCases& cases, std::size_t moves, SamplePlayer& player) {
  auto best = std::next(cases.begin(), static_cast<std::ptrdiff_t>(cases.size() * moves / 80));
  std::size_t most = 1;
  for (auto each = cases.begin(); each != cases.end() && most < moves; ++each) {
    const std::optional<SamplePlay> play = player.play(each->second->asked);
    if (play && play->moves.size() > most) most = play->moves.size(), best = each;
  }
  return best;
}

/// Up to two for each answer, with the answers taking turns, and small enough to work out by hand.
std::vector<Solved> telling_cases(const format::InputFormat& format, std::span<const Test> tests,
                                  SamplePlayer& player) {
  std::vector<ShortCases> by_answer = short_cases_by_answer(format, tests);
  std::vector<Solved> chosen;
  for (const std::size_t moves : {3, 5}) {
    for (ShortCases& kept : by_answer) {
      if (kept.empty() || chosen.size() == kMostInSamples) continue;
      chosen.push_back(*kept.extract(case_with_play(kept, moves, player)).mapped());
    }
  }
  return chosen;
}

/// Those of the cases that fit in one file, repeated if it needs more. None if that cannot be done.
std::vector<Solved> fitting_cases(const format::InputFormat& format,
                                  std::span<const Solved> offered) {
  format::FileBudget budget(format);
  std::vector<Solved> cases;
  for (const Solved& solved : offered) {
    if (budget.take_if_valid(solved.asked)) cases.push_back(solved);
  }
  for (std::size_t at = 0; cases.size() < budget.fewest_cases(); ++at) {
    if (at == cases.size()) return {};
    if (budget.take_if_valid(cases[at].asked)) cases.push_back(cases[at]);
  }
  return cases;
}

std::vector<TestFile> made_samples(const Oracle& oracle, std::span<const Test> tests,
                                   SamplePlayer& player) {
  const std::vector<Solved> telling = telling_cases(oracle.format(), tests, player);
  std::vector<TestFile> samples;
  if (oracle.format().holds_one_case()) {
    for (const Solved& solved : std::span(telling).first(std::min(telling.size(), kMostMadeFiles)))
      samples.push_back(oracle.file_of({solved}));
  } else if (std::vector<Solved> cases = fitting_cases(oracle.format(), telling); !cases.empty()) {
    samples.push_back(oracle.file_of(std::move(cases)));
  }
  if (!samples.empty()) return samples;
  return {*std::ranges::min_element(tests, {}, [](const Test& test) { return test.input.size(); })};
}

std::vector<format::Case> read_sample(const format::InputFormat& format, const std::string& input,
                                      format::Strictness strictness) {
  format::CaseReader reader(format, text::string_source("its input", input), strictness);
  std::vector<format::Case> cases;
  for (format::Case read; reader.read(read);) cases.push_back(read);
  return cases;
}

/// Why --strict refuses the input; empty if it does not.
std::string strict_objection(const format::InputFormat& format, const std::string& input) {
  try {
    return read_sample(format, input, format::Strictness::judge).empty() ? "it has no case" : "";
  } catch (const text::InputError& error) {
    return error.what();
  }
}

/// Turns the problem's examples into files that the validator accepts.
class GivenSamples {
 public:
  GivenSamples(const problems::Problem& problem, std::span<const Test> tests,
               std::vector<std::string>& warnings)
      : problem_(problem), format_(problem.format()), tests_(tests), warnings_(warnings) {}

  std::vector<TestFile> files() && {
    for (const problems::Example& example : problem_.info().examples) {
      ++number_;
      add(example);
    }
    if (files_.size() > kMostSampleFiles) files_.resize(kMostSampleFiles);
    return std::move(files_);
  }

 private:
  void warn(std::string_view what) {
    warnings_.push_back(fmt::format("sample {} {}", number_, what));
  }

  void add(const problems::Example& example) {
    const auto cases = read_sample(format_, example.input, format::Strictness::lenient);
    if (format_.holds_one_case() && cases.size() > 1) {
      for (const format::Case& asked : cases) add_file({&asked, 1}, nullptr);
    } else if (add_file(cases, &example.output) && !format_.signature) {
      // A method's sample is usually written as its arguments, so that is no news.
      if (const std::string objection = strict_objection(format_, example.input);
          !objection.empty())
        warn("was laid out anew, since --strict refuses it: " + objection);
    }
  }

  /// `stated` is the output that the problem gives for just these cases, if any.
  bool add_file(std::span<const format::Case> cases, const std::string* stated) {
    TestFile file{.input = format::write_cases(format_, cases)};
    if (const std::string objection = strict_objection(format_, file.input); !objection.empty()) {
      warn("is left out, since --strict refuses it: " + objection);
      return false;
    }
    if (const auto test = std::ranges::find(tests_, file.input, &Test::input);
        test != tests_.end()) {
      file = *test;
    } else if (stated != nullptr) {
      warn("is out of reach of a quick exact answer, so its output is copied from the rules");
      for (const format::Case& asked : cases) file.cases.push_back({asked});
      file.expected = *stated;
    } else {
      warn("has a case that is left out, since it is out of reach of a quick exact answer");
      return false;
    }
    if (std::ranges::count(files_, file.input, &TestFile::input) == 0)
      files_.push_back(std::move(file));
    return true;
  }

  const problems::Problem& problem_;
  const format::InputFormat& format_;
  std::span<const Test> tests_;
  std::vector<std::string>& warnings_;
  std::vector<TestFile> files_;
  std::size_t number_ = 0;
};

/// LaTeX reads a sample's files as they are, and stops at such a character.
bool has_control_characters(const TestFile& sample) {
  return std::ranges::any_of(sample.input + sample.expected, [](unsigned char byte) {
    return std::iscntrl(byte) != 0 && byte != '\n' && byte != '\t';
  });
}

}  // namespace

std::vector<TestFile> choose_samples(const Oracle& oracle, std::span<const Test> tests,
                                     SamplePlayer& player, std::vector<std::string>& warnings) {
  std::vector<TestFile> samples = GivenSamples(oracle.problem(), tests, warnings).files();
  if (samples.empty()) samples = made_samples(oracle, tests, player);
  std::erase_if(samples, has_control_characters);
  return samples;
}

}  // namespace referee::judge::exporting
