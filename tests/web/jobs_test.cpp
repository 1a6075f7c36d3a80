#include "web/jobs.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <future>

namespace referee::web {
namespace {

/// Work that goes on until it is ended or released.
class WaitingJob {
 public:
  WaitingJob(Jobs& jobs, const Jobs::Ticket& ticket) {
    EXPECT_EQ(::pipe(started_.data()) + ::pipe(released_.data()), 0);
    result_ = std::async(std::launch::async, [this, &jobs, ticket] {
      return jobs.run(ticket, {},
                      [this] { return signal(started_) && await(released_) ? "ok" : ""; });
    });
    EXPECT_TRUE(await(started_));
  }

  Jobs::End end() { return result_.get().end; }
  Jobs::End release() { return signal(released_), end(); }

 private:
  using Pipe = std::array<int, 2>;
  static bool signal(const Pipe& pipe) { return ::write(pipe[1], "!", 1) == 1; }
  static bool await(const Pipe& pipe) {
    char byte = 0;
    return ::read(pipe[0], &byte, 1) == 1;
  }

  Pipe started_{};
  Pipe released_{};
  std::future<Jobs::Result> result_;
};

TEST(Jobs, OnlyStaleWorkIsEnded) {
  Jobs jobs;
  const auto quick = [] { return "given"; };
  WaitingJob of_other_page(jobs, {"other", 1, "formula"});
  WaitingJob of_old_rules(jobs, {"own", 1, "formula"});
  WaitingJob formula(jobs, {"own", 2, "formula"});
  EXPECT_EQ(of_old_rules.end(), Jobs::End::stale);
  WaitingJob position(jobs, {"own", 2, "position"});
  EXPECT_EQ(jobs.run({"own", 2, "position"}, {}, quick).given, "given");
  EXPECT_EQ(position.end(), Jobs::End::stale);
  EXPECT_EQ(jobs.run({"own", 1, "table"}, {}, quick).end, Jobs::End::stale);
  EXPECT_EQ(formula.release(), Jobs::End::done);
  EXPECT_EQ(of_other_page.release(), Jobs::End::done);
}

TEST(Jobs, WorkThatHangsOrCrashesHarmsNothing) {
  Jobs jobs;
  EXPECT_EQ(jobs.run({}, {.seconds = 0.01}, [] { return ::pause(), ""; }).end,
            Jobs::End::out_of_time);
  EXPECT_EQ(jobs.run({}, {}, []() -> std::string { std::abort(); }).end, Jobs::End::failed);
}

}  // namespace
}  // namespace referee::web
