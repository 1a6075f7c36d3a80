#include "judge/examiner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/testing/ladders.hpp"
#include "text/display.hpp"

namespace referee::judge {
namespace {

constexpr std::uint64_t kStepsForFailure = 60'000'000;

std::optional<TestFile> answered_by(Oracle& oracle, const TestFile& file) {
  oracle.allow(kStepsForFailure, kStepsForFailure);
  std::vector<Solved> cases;
  for (const Solved& unanswered : file.cases) {
    std::optional<Solved> solved = oracle.solve(unanswered.asked);
    if (!solved) return std::nullopt;
    cases.push_back(std::move(*solved));
  }
  return oracle.file_of(std::move(cases));
}

std::string note_of_unanswered(std::size_t tests) {
  return text::counted(tests, "larger test") +
         " had no answers, and tried only time, memory and crashes";
}

}  // namespace

Examiner::Examiner(const problems::Problem& problem, problems::SolverOptions exact, bool may_guess,
                   std::optional<Program> trusted)
    : problem_(problem),
      options_(std::move(exact)),
      may_guess_(may_guess),
      blind_(problem, options_, Basis::none) {
  if (trusted) {
    trusted_.emplace(std::move(*trusted));
  } else {
    exact_.emplace(problem, options_);
  }
}

Suite Examiner::tests(std::uint64_t seed) {
  if (trusted_) return trusted_tests(seed);
  Suite suite = make_suite(*exact_, seed);
  if (suite.reaches_limits) return suite;
  std::ranges::move(tests_at_limits(blind_, seed), std::back_inserter(suite.tests));
  if (may_guess_) add_guesses(suite, seed);
  const auto count_of = [&](Basis basis) {
    return static_cast<std::size_t>(std::ranges::count(suite.tests, basis, &Test::basis));
  };
  if (count_of(Basis::guess) > 0) {
    suite.notes.push_back(text::counted(count_of(Basis::guess), "larger test") +
                          " had answers from a formula that is only checked");
  }
  if (count_of(Basis::none) > 0) {
    suite.notes.push_back(fmt::format(
        "{}; {}", note_of_unanswered(count_of(Basis::none)),
        may_guess_ ? "no formula was found for them" : "--unproved or --against may give answers"));
  }
  return suite;
}

void Examiner::add_guesses(Suite& suite, std::uint64_t seed) {
  problems::SolverOptions options = options_;
  options.formulas = problems::SolverOptions::Formulas::checked;
  options.limits.seconds = std::min(options.limits.seconds, 30.0);
  options.warn = nullptr;
  guessing_.emplace(problem_, options, Basis::guess);
  for (Test& test : suite.tests) {
    if (test.basis != Basis::none) continue;
    std::optional<TestFile> guessed = answered_by(*guessing_, test);
    if (!guessed) return;
    test = {std::move(*guessed), test.group};
  }
  std::ranges::move(aimed_at_limits(*guessing_, seed), std::back_inserter(suite.tests));
}

Suite Examiner::trusted_tests(std::uint64_t seed) {
  Suite suite = example_tests(blind_, StatedOutputs::trusted);
  std::vector<std::vector<Test>> ladders = ladders_of_tests(blind_, seed);
  const std::size_t examples = suite.tests.size();
  // It climbs until the trusted program first fails, and gives the tests above that.
  const auto climb = [&](std::vector<Test> ladder) {
    const auto failed =
        std::ranges::find_if_not(ladder, [&](Test& test) { return trusted_->answer(test); });
    std::move(ladder.begin(), failed, std::back_inserter(suite.tests));
    if (failed != ladder.end() && std::exchange(suite.reaches_limits, false)) {
      if (suite.tests.size() == examples) {
        throw text::InputError(
            fmt::format("the trusted program fails on the smallest input, {}: {}",
                        text::quote(failed->input), trusted_->last_failure()));
      }
      suite.notes.push_back(fmt::format(
          "the answers stop short of the judge's limits: the trusted program gets {} on {}",
          trusted_->last_failure(), text::quote(failed->input)));
    }
    ladder.erase(ladder.begin(), failed);
    return ladder;
  };
  for (std::vector<Test>& ladder : ladders) climb(std::move(ladder));
  std::vector<Test> top = tests_at_limits(blind_, seed);
  if (suite.reaches_limits) top = climb(std::move(top));
  if (!top.empty()) suite.notes.push_back(note_of_unanswered(top.size()));
  std::ranges::move(top, std::back_inserter(suite.tests));
  return suite;
}

Suite Examiner::tests_in(text::Source input) {
  Suite suite = given_tests(trusted_ ? blind_ : *exact_, std::move(input));
  for (Test& test : suite.tests) {
    if (trusted_ && !trusted_->answer(test))
      throw text::LimitError("the trusted program has no answer: it gets " +
                             trusted_->last_failure());
  }
  return suite;
}

std::vector<ItemShape> Examiner::shape_of_output() const {
  const std::shared_ptr<const rules::Game> game = problem_.rules();
  return game && !trusted_ ? output_shape(*game) : std::vector<ItemShape>();
}

Failure Examiner::shrunk(Failure failure, const Program& program, const CheckOptions& options) {
  const Verdict verdict = failure.judgement.verdict;
  const bool is_of_output = verdict == Verdict::wa || verdict == Verdict::pe;
  const Basis basis = is_of_output ? failure.file.basis : Basis::none;
  // Beside a trusted program, only a sample is exact, and it is small.
  if (basis == Basis::exact && trusted_) return failure;
  Oracle& oracle = basis == Basis::exact ? *exact_ : basis == Basis::guess ? *guessing_ : blind_;
  failure = shrink(std::move(failure), program, oracle, options,
                   basis == Basis::trusted ? &*trusted_ : nullptr);
  if (failure.file.has_answers()) return failure;
  if (trusted_) {
    std::ignore = trusted_->answer(failure.file);
  } else if (std::optional<TestFile> exact = answered_by(*exact_, failure.file)) {
    const Judgement judgement = judge_test(program, failure.run, *exact, options);
    if (judgement.verdict == Verdict::ac) {
      throw text::MismatchError(fmt::format(
          "the checked formula is wrong on {}, where the program is right; leave out --unproved",
          text::quote(exact->input)));
    }
    failure.file = std::move(*exact);
    failure.judgement = judgement;
  }
  return failure;
}

}  // namespace referee::judge
