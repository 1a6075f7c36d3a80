#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "text/error.hpp"

namespace referee::rules {

/// Half of the machine's memory, or of its container's.
[[nodiscard]] std::uint64_t default_memory_limit();

struct Limits {
  double seconds = 60;
  std::uint64_t bytes = default_memory_limit();
  /// Once it is asked to stop, all work under these limits throws Cancelled soon.
  std::stop_token stop;
};

/// Thrown when the time, the memory or a Ration has run out.
class OutOfBudget : public text::LimitError {
 public:
  using text::LimitError::LimitError;
};

/// It is no text::Error, so no fallback catches it.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the work was cancelled") {}
};

/// Holds long work to its limits. Every loop whose length the user controls spends from it.
class Budget {
 public:
  /// Called a few times a second with the seconds spent and what has been reached.
  using Progress = std::function<void(double seconds, const std::string& reached)>;

  explicit Budget(Limits limits = {}, Progress progress = {});

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] double seconds_spent() const;
  [[nodiscard]] std::uint64_t steps_spent() const { return steps_; }

  /// Gives the next question the whole time limit, less that many seconds.
  void restart_clock(double seconds_spent = 0);

  /// A step is a few nanoseconds of work, such as looking at one move. Throws OutOfBudget.
  void spend(std::uint64_t steps = 1) {
    steps_ += steps;
    if (steps_ >= next_check_) check();
  }

  /// Throws if a limit has been passed, however few steps were spent.
  void check();
  /// Whether a Ration limits the steps, and whether it leaves that many.
  [[nodiscard]] bool is_rationed() const { return last_step_ != UINT64_MAX; }
  [[nodiscard]] bool has_steps(double steps) const {
    return !is_rationed() || static_cast<double>(steps_) + steps <= static_cast<double>(last_step_);
  }

  /// For code that must not throw. The next spend() does, if these were too many.
  void charge(std::uint64_t steps) { steps_ += steps; }

  [[nodiscard]] std::uint64_t bytes_left() const;
  [[nodiscard]] bool has_memory(double bytes) const;
  /// Throws OutOfBudget unless that many more bytes fit. Call it before a large allocation.
  void require_memory(double bytes);

  /// Whether a quarter of the memory was in use when it was last looked at.
  [[nodiscard]] bool is_memory_tight() const { return memory_is_tight_; }

  /// Makes room in a vector that may grow large.
  template <class Element>
  void make_room(std::vector<Element>& elements, std::size_t more = 1) {
    if (elements.capacity() - elements.size() >= more) return;
    const std::size_t capacity = elements.size() + std::max(elements.size(), more);
    require_memory(static_cast<double>(capacity) * sizeof(Element));
    elements.reserve(capacity);
  }

  /// While it lives, says what the work has reached, such as "1200 positions".
  class Activity {
   public:
    Activity(Budget& budget, std::function<std::string()> reached);
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    ~Activity();

   private:
    Budget& budget_;
    std::function<std::string()> outer_;
  };

  /// While it lives, allows at most that many more steps and seconds. It is for an attempt that
  /// has a fallback: catch OutOfBudget, let the ration end, and carry on.
  class Ration {
   public:
    Ration(Budget& budget, std::uint64_t steps, double seconds = 1e9);
    Ration(const Ration&) = delete;
    Ration& operator=(const Ration&) = delete;
    ~Ration();

   private:
    Budget& budget_;
    std::uint64_t outer_last_step_;
    double outer_last_second_;
  };

  /// While it lives, allows that many steps whatever the rations say, and counts none of them. It
  /// is for work that is done once and serves all later attempts.
  class Aside {
   public:
    Aside(Budget& budget, std::uint64_t steps);
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;
    ~Aside();

   private:
    Budget& budget_;
    std::uint64_t steps_before_;
    std::uint64_t outer_last_step_;
  };

  /// What the work gives, which is an optional, or nothing if it needs more than that many steps.
  template <class Work>
  [[nodiscard]] auto attempt(std::uint64_t steps, const Work& work) -> decltype(work()) {
    try {
      const Ration ration(*this, steps);
      return work();
    } catch (const OutOfBudget&) {
      return {};
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[noreturn]] void stop(const std::string& reason) const;
  [[noreturn]] void stop_for_memory() const;
  [[nodiscard]] double bytes_in_use() const;

  Limits limits_;
  Progress progress_;
  std::function<std::string()> reached_;
  Clock::time_point start_ = Clock::now();
  double resident_at_start_;
  bool memory_is_tight_ = false;
  double next_memory_check_ = 0;
  double next_report_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t last_step_ = UINT64_MAX;
  double last_second_ = 1e18;
};

}  // namespace referee::rules
