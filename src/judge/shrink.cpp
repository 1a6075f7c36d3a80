#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "format/generating/cases.hpp"
#include "format/generating/file_budget.hpp"
#include "judge/check.hpp"
#include "text/display.hpp"

namespace referee::judge {
namespace {

// Shrinking ends after these seconds. A program that is slow to start gets longer, for these runs,
// and so does one that fails only after much work.
constexpr double kShrinkSeconds = 1.5;
constexpr double kRunsWorthWaitingFor = 200;
constexpr double kFailuresWorthWaitingFor = 100;
constexpr double kMostShrinkSeconds = 20;

// A run that is stopped at the real limit costs too much to repeat. So a time-out is shrunk against
// this share of the limit, and the result counts only if it passes the whole limit too.
constexpr double kShareOfTimeLimit = 0.05;
// In bytes. On a longer case the program is likely just slow, which no smaller one would show.
constexpr std::size_t kLongestHang = 600;

constexpr std::uint64_t kStepsForSmallerCase = 20'000'000;
constexpr std::size_t kSmallestToTry = 400;

std::size_t tokens_in(const TestFile& file) {
  return std::ranges::count_if(file.input, [](char one) { return one == ' ' || one == '\n'; });
}

class Shrinker {
 public:
  Shrinker(Failure failure, const Program& program, Oracle& oracle, const CheckOptions& options,
           TrustedProgram* trusted)
      : best_(std::move(failure)),
        program_(program),
        limits_(program.limits),
        oracle_(oracle),
        options_(options),
        trusted_(trusted),
        runner_(program.command),
        empty_file_(oracle.format()) {}

  Failure shrink() && {
    if (best_.judgement.verdict == Verdict::tle) {
      shrink_time_out();
    } else {
      failing_seconds_ = best_.judgement.verdict == Verdict::wa ? 0 : best_.run.seconds;
      search();
    }
    best_.is_shrunk_in_part = is_cut_short_;
    return std::move(best_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] static double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

  bool goes_on() {
    const double for_slow_runs = std::max(kRunsWorthWaitingFor * start_up_seconds_,
                                          kFailuresWorthWaitingFor * failing_seconds_);
    is_cut_short_ =
        seconds_since(start_) > std::clamp(for_slow_runs, kShrinkSeconds, kMostShrinkSeconds);
    return !is_cut_short_;
  }

  void shrink_time_out() {
    const Failure original = best_;
    failing_seconds_ = limits_.seconds *= kShareOfTimeLimit;
    drop_cases();
    const Failure fewest_cases = best_;
    if (best_.file.input.size() > kLongestHang) failing_seconds_ = 0;
    search();
    limits_ = program_.limits;
    for (const Failure& shrunk : {Failure(best_), fewest_cases}) {
      const bool is_worth_a_run =
          shrunk.file.input.size() <= kLongestHang || shrunk.file.input == fewest_cases.file.input;
      if (shrunk.file.input != original.file.input && is_worth_a_run && keeps(shrunk.file.cases))
        return;
    }
    best_ = original;
  }

  void search() {
    for (std::string before; before != best_.file.input && goes_on();) {
      before = best_.file.input;
      drop_cases();
      for (std::size_t index = 0; index < best_.file.cases.size() && goes_on(); ++index)
        shrink_case(index);
      if (before == best_.file.input) try_smallest_cases();
    }
  }

  /// Whether the program fails on these cases as it did before. If so, they are the new best.
  bool keeps(std::vector<Solved> cases) {
    format::FileBudget budget = empty_file_;
    const auto fits = [&](const Solved& solved) { return budget.take_if_valid(solved.asked); };
    if (cases.size() < budget.fewest_cases() || !std::ranges::all_of(cases, fits)) return false;
    TestFile file = oracle_.file_of(std::move(cases));
    if (trusted_ != nullptr && !trusted_->answer(file)) return false;

    const Clock::time_point start = Clock::now();
    processes::Run run = runner_.run(file.input, limits_);
    if (file.input.size() < kSmallInput && run.end == processes::Run::End::exited) {
      const double seconds = seconds_since(start);
      start_up_seconds_ = start_up_seconds_ == 0 ? seconds : std::min(start_up_seconds_, seconds);
    }
    const Judgement judgement = judge_test(program_, run, file, options_);
    if (judgement.verdict != best_.judgement.verdict ||
        (judgement.verdict == Verdict::re && judgement.detail != best_.judgement.detail)) {
      return false;
    }
    best_ = {std::move(file), std::move(run), judgement};
    if (options_.progress)
      options_.progress("shrinking: " + text::counted(tokens_in(best_.file), "token"));
    return true;
  }

  bool keeps_without(std::size_t first, std::size_t count) {
    std::vector<Solved> cases = best_.file.cases;
    const auto start = cases.begin() + static_cast<std::ptrdiff_t>(first);
    cases.erase(start, start + static_cast<std::ptrdiff_t>(count));
    return keeps(std::move(cases));
  }

  void drop_cases() {
    const auto count = [&] { return best_.file.cases.size(); };
    if (const Solved* culprit = best_.culprit(); culprit != nullptr && count() > 1) {
      const std::size_t through = culprit->asked.number;
      if (!keeps({*culprit}) && through < count()) keeps_without(through, count() - through);
    }
    for (std::size_t block = count() / 2; block > 0; block = std::min(block, count()) / 2) {
      for (std::size_t first = 0; first + block <= count() && goes_on();) {
        if (!keeps_without(first, block)) first += block;
      }
    }
  }

  bool keeps_with(std::size_t index, const format::Case& replacement) {
    oracle_.allow(kStepsForSmallerCase, kStepsForSmallerCase);
    std::optional<Solved> solved = oracle_.solve(replacement);
    if (!solved) return false;
    std::vector<Solved> cases;
    cases.reserve(best_.file.cases.size());
    for (const Solved& old : best_.file.cases) {
      std::optional<Solved> next = cases.size() == index ? solved : oracle_.beside(old, *solved);
      if (!next) return false;
      cases.push_back(std::move(*next));
    }
    return keeps(std::move(cases));
  }

  void shrink_case(std::size_t index) {
    offer_smaller_cases(
        oracle_.format(), best_.file.cases[index].asked,
        [&](const format::Case& smaller) { return keeps_with(index, smaller); },
        [&] { return goes_on(); });
  }

  /// No small edit leads from one sheet, say, to another with fewer rows that fails too.
  void try_smallest_cases() {
    if (!goes_on()) return;
    if (smallest_.empty()) smallest_ = smallest_cases(oracle_.format(), kSmallestToTry);
    for (const format::Case& small : smallest_) {
      if (!goes_on()) return;
      oracle_.allow(kStepsForSmallerCase, kStepsForSmallerCase);
      const std::optional<Solved> solved = oracle_.solve(small);
      if (!solved) continue;
      const TestFile file = oracle_.file_of({*solved});
      if (std::pair(tokens_in(file), file.input.size()) <
          std::pair(tokens_in(best_.file), best_.file.input.size()))
        keeps(file.cases);
    }
  }

  static constexpr std::size_t kSmallInput = 10'000;

  Failure best_;
  const Program& program_;
  processes::RunLimits limits_;
  Oracle& oracle_;
  const CheckOptions& options_;
  TrustedProgram* trusted_;
  processes::Runner runner_;
  format::FileBudget empty_file_;
  std::vector<format::Case> smallest_;
  Clock::time_point start_ = Clock::now();
  double failing_seconds_ = 0;
  bool is_cut_short_ = false;
  double start_up_seconds_ = 0;
};

}  // namespace

Failure shrink(Failure failure, const Program& program, Oracle& oracle, const CheckOptions& options,
               TrustedProgram* trusted) {
  return Shrinker(std::move(failure), program, oracle, options, trusted).shrink();
}

}  // namespace referee::judge
