#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <string>

#include "rules/budget.hpp"

namespace referee::web {

/// Does the work of requests, each in a process of its own, so that no rules can harm the server
/// and stale work ends at once.
class Jobs {
 public:
  /// Work is stale once its page asks anything about a later edition of its rules, or asks the same
  /// question again.
  struct Ticket {
    std::string page;
    std::uint64_t edition = 0;
    std::string question;
  };

  enum class End { done, stale, out_of_time, failed };

  struct Result {
    End end = End::done;
    std::string given;
  };

  /// The work should keep to the limits; it is ended if it is well past them.
  [[nodiscard]] Result run(const Ticket& ticket, const rules::Limits& limits,
                           const std::function<std::string()>& work);

 private:
  struct Job {
    explicit Job(const Ticket& own) : ticket(own) {}

    const Ticket& ticket;
    std::atomic<bool> is_stale = false;
  };

  std::mutex guard_;
  std::list<Job> running_;
};

}  // namespace referee::web
