#include "judge/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "judge/checker.hpp"
#include "platform/host.hpp"

namespace referee::judge {
namespace {

std::size_t default_jobs(const Program& program) {
  return std::min<std::size_t>(platform::usable_cores(),
                               rules::default_memory_limit() / (program.limits.bytes + 1));
}

/// A right output is never too long.
processes::RunLimits limits_for(const TestFile& file, processes::RunLimits limits) {
  limits.output_bytes = std::max<std::uint64_t>(limits.output_bytes, 2 * file.expected.size());
  return limits;
}

/// Hands out tests in order, and stops those that come after a failure.
class Schedule {
 public:
  Schedule(const Program& program, std::span<const Test> tests, const CheckOptions& options)
      : program_(program),
        tests_(tests),
        options_(options),
        slots_(tests.size()),
        end_(tests.size()) {}

  void work() {
    try {
      processes::Runner runner(program_.command);
      while (const std::optional<std::size_t> index = take()) {
        Slot& slot = slots_[*index];
        const Test& test = tests_[*index];
        slot.run = runner.run(test.input, limits_for(test, program_.limits), slot.stop.get_token());
        slot.judgement = judge_test(program_, slot.run, test, options_);
        if (slot.judgement.verdict != Verdict::ac) {
          end_at(*index);
        } else {
          slot.run.output = std::string();
        }
      }
    } catch (...) {
      end_at(0, std::current_exception());
    }
  }

  CheckResult result() {
    if (error_) std::rethrow_exception(error_);
    CheckResult result{.passed = end_};
    for (const Slot& slot : std::span(slots_).first(end_)) {
      result.most_seconds = std::max(result.most_seconds, slot.run.seconds);
      result.most_bytes = std::max(result.most_bytes, slot.run.peak_bytes);
      if (result.layout_warning.empty()) result.layout_warning = slot.judgement.detail;
      if (result.errors.empty()) result.errors = slot.run.errors;
    }
    if (end_ < tests_.size()) {
      const TestFile& file = tests_[end_];
      result.failure = Failure{file, std::move(slots_[end_].run), slots_[end_].judgement};
    }
    return result;
  }

 private:
  struct Slot {
    std::stop_source stop;
    processes::Run run;
    Judgement judgement;
  };

  std::optional<std::size_t> take() {
    const std::scoped_lock lock(mutex_);
    if (next_ >= end_) return std::nullopt;
    if (options_.progress) {
      options_.progress(fmt::format("test {} of {} ({})", next_ + 1, tests_.size(),
                                    name_of(tests_[next_].group)));
    }
    return next_++;
  }

  void end_at(std::size_t index, const std::exception_ptr& error = {}) {
    const std::scoped_lock lock(mutex_);
    if (!error_) error_ = error;
    end_ = std::min(end_, index);
    for (std::size_t later = end_; later < next_; ++later) slots_[later].stop.request_stop();
  }

  const Program& program_;
  std::span<const Test> tests_;
  const CheckOptions& options_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::size_t end_;
  std::exception_ptr error_;
};

}  // namespace

const Solved* Failure::culprit() const {
  if (file.cases.size() == 1) return &file.cases.front();
  if (judgement.verdict != Verdict::wa || !judgement.offset) return nullptr;
  const auto index = static_cast<std::size_t>(
      std::ranges::upper_bound(file.answer_ends, *judgement.offset) - file.answer_ends.begin());
  return index < file.cases.size() ? &file.cases[index] : nullptr;
}

Judgement judge_test(const Program& program, const processes::Run& run, const TestFile& file,
                     const CheckOptions& options) {
  if (std::optional<Judgement> failure = failure_in(run, program)) return std::move(*failure);
  if (file.basis == Basis::none) {
    if (options.checker || options.shape.empty()) return {};
    return compare_with_shape(options.shape, file.case_count(), run.output, options.comparison);
  }
  return options.checker ? ask_checker(*options.checker, file, run.output)
                         : compare_outputs(file.expected, run.output, options.comparison);
}

CheckResult run_tests(const Program& program, std::span<const Test> tests,
                      const CheckOptions& options) {
  Schedule schedule(program, tests, options);
  {
    const std::size_t jobs = std::min(options.jobs.value_or(default_jobs(program)), tests.size());
    std::vector<std::jthread> others;
    while (others.size() + 1 < jobs) others.emplace_back([&] { schedule.work(); });
    schedule.work();
  }
  return schedule.result();
}

}  // namespace referee::judge
