#include "rules/budget.hpp"

#include <fmt/format.h>

#include <utility>

#include "platform/host.hpp"

namespace referee::rules {
namespace {

constexpr std::uint64_t kStepsBetweenChecks = 1 << 14;
constexpr double kSecondsBetweenMemoryChecks = 0.002;
constexpr double kSecondsBetweenReports = 0.2;
constexpr double kMegabyte = 1 << 20;

double resident_bytes() {
  return static_cast<double>(platform::resident_bytes());
}

}  // namespace

std::uint64_t default_memory_limit() {
  static const std::uint64_t kLimit = platform::memory_bytes() / 2;
  return kLimit;
}

Budget::Budget(Limits limits, Progress progress)
    : limits_(std::move(limits)),
      progress_(std::move(progress)),
      resident_at_start_(resident_bytes()) {
  restart_clock();
}

double Budget::seconds_spent() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

void Budget::restart_clock(double seconds_spent) {
  start_ = Clock::now() - std::chrono::duration_cast<Clock::duration>(
                              std::chrono::duration<double>(seconds_spent));
  next_memory_check_ = kSecondsBetweenMemoryChecks;
  next_report_ = kSecondsBetweenReports;
}

std::uint64_t Budget::bytes_left() const {
  return limits_.bytes -
         std::min(limits_.bytes, static_cast<std::uint64_t>(std::max(bytes_in_use(), 0.0)));
}

double Budget::bytes_in_use() const {
  return resident_bytes() - resident_at_start_;
}

bool Budget::has_memory(double bytes) const {
  // Small allocations are left to the periodic check, which is cheaper.
  return bytes < kMegabyte || bytes_in_use() + bytes <= static_cast<double>(limits_.bytes);
}

void Budget::require_memory(double bytes) {
  if (!has_memory(bytes)) stop_for_memory();
}

void Budget::check() {
  if (limits_.stop.stop_requested()) throw Cancelled();
  if (steps_ > last_step_) stop("the steps allowed for this attempt");
  const double seconds = seconds_spent();
  if (seconds > limits_.seconds) {
    stop(fmt::format("the time limit of {:g} s (--max-time)", limits_.seconds));
  }
  if (seconds > last_second_) stop("the time allowed for this attempt");
  if (seconds >= next_memory_check_) {
    const double share = bytes_in_use() / static_cast<double>(limits_.bytes);
    memory_is_tight_ = share > 0.25;
    if (share > 1) stop_for_memory();
    next_memory_check_ = seconds + kSecondsBetweenMemoryChecks;
  }
  if (progress_ && seconds >= next_report_) {
    next_report_ = seconds + kSecondsBetweenReports;
    progress_(seconds, reached_ ? reached_() : "");
  }
  next_check_ = std::min(steps_ + kStepsBetweenChecks, last_step_);
}

void Budget::stop_for_memory() const {
  stop(fmt::format("the memory limit of {:.6g} MB (--max-memory)",
                   static_cast<double>(limits_.bytes) / kMegabyte));
}

void Budget::stop(const std::string& reason) const {
  throw OutOfBudget("no answer within " + reason + (reached_ ? "; reached " + reached_() : ""));
}

Budget::Activity::Activity(Budget& budget, std::function<std::string()> reached)
    : budget_(budget), outer_(std::exchange(budget.reached_, std::move(reached))) {}

Budget::Activity::~Activity() {
  budget_.reached_ = std::move(outer_);
}

Budget::Ration::Ration(Budget& budget, std::uint64_t steps, double seconds)
    : budget_(budget),
      outer_last_step_(budget.last_step_),
      outer_last_second_(budget.last_second_) {
  const std::uint64_t last_step = budget.steps_ + std::min(steps, UINT64_MAX - budget.steps_);
  budget.last_step_ = std::min(budget.last_step_, last_step);
  budget.last_second_ = std::min(budget.last_second_, budget.seconds_spent() + seconds);
  budget.next_check_ = std::min(budget.next_check_, budget.last_step_);
}

Budget::Aside::Aside(Budget& budget, std::uint64_t steps)
    : budget_(budget),
      steps_before_(budget.steps_),
      outer_last_step_(std::exchange(budget.last_step_, budget.steps_ + steps)) {}

Budget::Aside::~Aside() {
  budget_.steps_ = budget_.next_check_ = steps_before_;
  budget_.last_step_ = outer_last_step_;
}

Budget::Ration::~Ration() {
  budget_.last_step_ = outer_last_step_;
  budget_.last_second_ = outer_last_second_;
}

}  // namespace referee::rules
