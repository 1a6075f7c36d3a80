#pragma once

// Times a baseline and our code in the same run, and reports their ratio beside its target.
//
//   int main(int argc, char** argv) {
//     referee::bench::compare("sum", referee::bench::at_least(2), [] {
//       auto input = std::make_shared<Input>(make_input());
//       return referee::bench::Contest{.baseline = [=] { return slow_sum(*input); },
//                                      .ours = [=] { return fast_sum(*input); },
//                                      .items = input->size()};
//     });
//     return referee::bench::run(argc, argv);
//   }
//
// Google Benchmark's options apply, such as --benchmark_filter and --benchmark_out.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace referee::bench {

/// Two ways to do the same work. Each returns its answer, or a checksum of it.
struct Contest {
  std::function<std::uint64_t()> baseline;
  std::function<std::uint64_t()> ours;
  /// Times are shown for one item.
  std::size_t items = 1;
  /// Turn off where the two sides do different work, as when comparing two sizes of input.
  bool answers_must_match = true;
  /// How many runs one call of `ours` stands for. The ratio is to one of them.
  int our_repeats = 1;
  /// Turn on for a baseline that takes seconds.
  bool baseline_runs_once = false;
};

/// A limit on the baseline's time divided by ours.
struct Target {
  double ratio = 0;
  bool is_upper_limit = false;
};

inline Target at_least(double ratio) {
  return {ratio, false};
}
inline Target at_most(double ratio) {
  return {ratio, true};
}
inline constexpr Target kNoTarget;

/// A least value for the geometric mean of some comparisons' ratios, judged when all of them ran.
struct GeometricMean {
  std::string name;
  double at_least = 0;
  std::vector<std::string> comparisons;
};

namespace detail {

inline constexpr int kRounds = 7;
inline constexpr std::chrono::milliseconds kTurnLength{30};

/// One side's fastest run. Other work on the machine only ever adds time.
struct Best {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t answer = 0;

  void take_turn(const std::function<std::uint64_t()>& work) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + kTurnLength;
    for (auto start = Clock::now(); start < deadline;) {
      answer = work();
      const auto stop = Clock::now();
      seconds = std::min(seconds, std::chrono::duration<double>(stop - start).count());
      start = stop;
    }
  }
};

inline void measure(benchmark::State& state, Target target, const Contest& contest) {
  Best baseline;
  Best ours;
  // Taking turns exposes both sides to the same changes of clock speed and load.
  for (bool first = true; state.KeepRunning(); first = false) {
    if (first || !contest.baseline_runs_once) baseline.take_turn(contest.baseline);
    ours.take_turn(contest.ours);
    state.SetIterationTime(ours.seconds);
  }
  if (contest.answers_must_match && baseline.answer != ours.answer) {
    state.SkipWithError("the answers differ");
    return;
  }
  const double to_nanoseconds_each = 1e9 / static_cast<double>(contest.items);
  state.counters["baseline_ns"] = baseline.seconds * to_nanoseconds_each;
  state.counters["ours_ns"] = ours.seconds * to_nanoseconds_each;
  state.counters["ratio"] = baseline.seconds / ours.seconds * contest.our_repeats;
  if (target.ratio > 0)
    state.counters[target.is_upper_limit ? "at_most" : "at_least"] = target.ratio;
}

class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    name_width_ = static_cast<int>(context.name_field_width);
    std::printf("%-*s %14s %14s %9s  %s\n", name_width_, "", "baseline ns", "ours ns", "ratio",
                "target");
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) report(run);
    }
    std::fflush(stdout);
  }

  void report_mean(const GeometricMean& mean) {
    double log_sum = 0;
    for (const std::string& name : mean.comparisons) {
      if (!ratios_.contains(name)) return;
      log_sum += std::log(ratios_.at(name));
    }
    const double ratio = std::exp(log_sum / static_cast<double>(mean.comparisons.size()));
    std::printf("%-*s %14s %14s %9.2f", name_width_, mean.name.c_str(), "", "", ratio);
    judge(">=", mean.at_least, ratio >= mean.at_least);
    std::puts("");
  }

  [[nodiscard]] bool all_passed() const { return all_passed_; }

 private:
  void report(const Run& run) {
    const auto& counters = run.counters;
    std::printf("%-*s ", name_width_, run.run_name.function_name.c_str());
    if (!counters.contains("ratio")) {
      std::puts("FAILED: the answers differ");
      all_passed_ = false;
      return;
    }
    const double ratio = counters.at("ratio");
    ratios_[run.run_name.function_name] = ratio;
    std::printf("%14.2f %14.2f %9.2f", counters.at("baseline_ns").value,
                counters.at("ours_ns").value, ratio);
    if (const auto least = counters.find("at_least"); least != counters.end()) {
      judge(">=", least->second, ratio >= least->second);
    } else if (const auto most = counters.find("at_most"); most != counters.end()) {
      judge("<=", most->second, ratio <= most->second);
    }
    std::puts("");
  }

  void judge(const char* relation, double limit, bool met) {
    std::printf("  %s %-4g %s", relation, limit, met ? "met" : "MISSED");
    all_passed_ = all_passed_ && met;
  }

  std::map<std::string, double> ratios_;
  int name_width_ = 0;
  bool all_passed_ = true;
};

}  // namespace detail

/// Registers a comparison. `prepare` builds its input, untimed, and only if it is chosen to run.
inline void compare(const std::string& name, Target target, std::function<Contest()> prepare) {
  benchmark::RegisterBenchmark(name.c_str(),
                               [target, prepare = std::move(prepare)](benchmark::State& state) {
                                 detail::measure(state, target, prepare());
                               })
      ->Iterations(detail::kRounds)
      ->UseManualTime();
}

/// Runs the comparisons. Returns 1 if a target is missed or answers differ, 2 for a bad option.
inline int run(int argc, char** argv, const std::vector<GeometricMean>& means = {}) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  detail::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  for (const GeometricMean& mean : means) reporter.report_mean(mean);
  benchmark::Shutdown();
  return reporter.all_passed() ? 0 : 1;
}

}  // namespace referee::bench
