#include "processes/isolation.hpp"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace referee::processes {
namespace {

constexpr std::uint64_t kAmple = std::uint64_t{1} << 30;

bool always() {
  return true;
}

[[noreturn]] std::string never_end() {
  while (true) ::pause();
}

TEST(Isolation, GivesWhatTheWorkReturnsAndKeepsItsEffectsApart) {
  int calls = 0;
  std::string large(1'000'000, '\0');
  large.back() = 'x';
  EXPECT_EQ(run_isolated([&] { return ++calls, large; }, kAmple, always), large);
  EXPECT_EQ(calls, 0);
  EXPECT_EQ(run_isolated([] { return std::string(); }, kAmple, always), "");
}

TEST(Isolation, GivesNothingAfterACrashOrAnException) {
  EXPECT_FALSE(run_isolated([] { return std::to_string(std::raise(SIGKILL)); }, kAmple, always));
  EXPECT_FALSE(
      run_isolated([]() -> std::string { throw std::runtime_error("no"); }, kAmple, always));
}

TEST(Isolation, LimitsMemory) {
  const auto allocates = [] {
    void* const block =
        ::mmap(nullptr, 200 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return std::string(block == MAP_FAILED ? "refused" : "given");
  };
  EXPECT_EQ(run_isolated(allocates, 100 << 20, always), "refused");
  EXPECT_EQ(run_isolated(allocates, 300 << 20, always), "given");
}

TEST(Isolation, LeavesNoProcessWhenTheCallerStopsWaiting) {
  int looks = 0;
  EXPECT_FALSE(run_isolated(never_end, kAmple, [&] { return ++looks < 3; }));
  EXPECT_THROW(std::ignore = run_isolated(never_end, kAmple,
                                          []() -> bool { throw std::runtime_error("stop"); }),
               std::runtime_error);
  EXPECT_EQ(::waitpid(-1, nullptr, WNOHANG), -1);
}

}  // namespace
}  // namespace referee::processes
