#include "platform/launcher/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <optional>

#include "platform/launcher/capture.hpp"
#include "platform/launcher/process_tree.hpp"

namespace referee::platform::launcher {
namespace {

using End = Run::End;

/// The time between looks at /proc. A runaway allocation gains some tens of megabytes in it.
constexpr double kTick = 0.01;
/// However busy the machine is, a run ends after this many times its wall limit.
constexpr double kMostWallLimits = 10;

double now() {
  timespec time{};
  ::clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

/// Sets the launcher's own limit, which the program inherits.
void allow_stack(std::uint64_t memory_limit) {
  // glibc maps this much for each new thread too, and the kernel refuses a mapping that is larger
  // than the machine's memory.
  static const auto most =
      static_cast<rlim_t>(::sysconf(_SC_PHYS_PAGES)) / 2 * ::sysconf(_SC_PAGESIZE);
  constexpr rlim_t kUsual = rlim_t{8} << 20;
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min({std::max<rlim_t>(memory_limit, kUsual), most, stack.rlim_max});
  ::setrlimit(RLIMIT_STACK, &stack);
}

/// Returns only if it fails. It runs after vfork, so it makes system calls and nothing else.
void become_program(const Job& job, const std::array<int, 3>& streams, bool in_folder) {
  // In a group of its own, a program that signals its group does not hit the launcher.
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int stream = 0; stream < 3; ++stream) {
    if (::dup2(streams[stream], stream) < 0) return;
  }
  if (in_folder && ::chdir(job.folder) != 0) return;
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::execv(job.executable, job.arguments);
}

class Supervisor {
 public:
  Supervisor(const Job& job, const RunLimits& limits)
      : job_(job), limits_(limits), capture_(limits.output_bytes) {}

  Report run() {
    report_.failure = capture_.failure() != 0 ? capture_.failure() : start();
    const std::optional<End> stopped_for = report_.failure == 0 ? watch() : std::nullopt;
    if (program_ != 0) ::kill(-program_, SIGKILL);
    while (reap()) {
      if (kill_children()) await_child();
    }
    capture_.finish(report_);
    if (report_.failure == 0) report_.failure = capture_.failure();
    report_.seconds = std::max(report_.seconds, reaped_seconds_);
    report_.end = stopped_for ? *stopped_for : passed_limit().value_or(report_.end);
    return report_;
  }

 private:
  /// Gives an errno, or 0.
  int start() {
    // Opened anew, the input is read-only and at its start.
    static_assert(kInputFile == 4);
    const Descriptor input(::open("/proc/self/fd/4", O_RDONLY | O_CLOEXEC));
    if (!input.is_open()) return errno;
    const std::array streams{input.number(), capture_.output().write_end.number(),
                             capture_.errors().write_end.number()};
    allow_stack(limits_.bytes);
    volatile int failure = 0;
    // posix_spawn cannot ask for a signal at the parent's death, and fork is slower.
    const pid_t child = ::vfork();  // NOLINT(bugprone-unsafe-functions)
    if (child == 0) {
      become_program(job_, streams, limits_.in_empty_folder);
      failure = errno;
      ::_exit(127);
    }
    if (child < 0) return errno;
    program_ = child;
    return failure;
  }

  /// Gives the reason to stop the program, or nothing if it ended by itself.
  std::optional<End> watch() {
    std::array<pollfd, 4> watched{{{capture_.output().read_end.number(), POLLIN, 0},
                                   {capture_.errors().read_end.number(), POLLIN, 0},
                                   {job_.signals, POLLIN, 0},
                                   {kSocket, POLLIN, 0}}};
    const auto& [output, errors, signals, socket] = watched;
    const double started = now();
    for (double last_look = started;;) {
      const double pause = std::max(last_look + kTick - now(), 0.0);
      ::poll(watched.data(), watched.size(), static_cast<int>(pause * 1000) + 1);
      if (output.revents != 0) capture_.take_output();
      if (errors.revents != 0) capture_.take_errors();
      if (signals.revents != 0) {
        clear_signal();
        reap();
        if (program_ == 0) return std::nullopt;
      }
      if (socket.revents != 0 || capture_.failure() != 0) return End::cancelled;

      const double time = now();
      if (time >= last_look + kTick) {
        look(time - last_look);
        last_look = time;
      }
      if (passed_limit()) return passed_limit();
      // Time spent waiting for a core is not the program's fault, so it is left out.
      const double wall_limit = 2 * limits_.seconds + 1;
      if (report_.seconds + seconds_asleep_ > wall_limit) return End::wall_time;
      if (seconds_asleep_ > limits_.seconds_asleep) return End::wall_time;
      if (time - started > kMostWallLimits * wall_limit) return End::wall_time;
    }
  }

  void look(double seconds_since_last) {
    const TreeUsage usage = measure_descendants(limits_.bytes);
    report_.seconds = std::max(report_.seconds, reaped_seconds_ + usage.seconds);
    report_.peak_bytes = std::max(report_.peak_bytes, usage.resident_bytes);
    // After a long gap the launcher was held up itself, and one look says little about the gap.
    if (!usage.wants_a_core) seconds_asleep_ += std::min(seconds_since_last, 5 * kTick);
  }

  [[nodiscard]] std::optional<End> passed_limit() const {
    if (report_.peak_bytes > limits_.bytes) return End::memory;
    if (capture_.output_overflowed()) return End::output;
    if (report_.seconds > limits_.seconds) return End::cpu_time;
    return std::nullopt;
  }

  void clear_signal() const {
    signalfd_siginfo signal{};
    [[maybe_unused]] const ssize_t count = ::read(job_.signals, &signal, sizeof signal);
  }

  static void await_child() {
    siginfo_t ended{};
    ::waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT | __WALL);
  }

  /// Accounts for the children that have ended. False if no others are left.
  bool reap() {
    while (true) {
      int status = 0;
      rusage usage{};
      const pid_t child = ::wait4(-1, &status, WNOHANG | __WALL, &usage);
      if (child <= 0) return child == 0;
      reaped_seconds_ += seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
      report_.peak_bytes =
          std::max(report_.peak_bytes, static_cast<std::uint64_t>(usage.ru_maxrss) << 10);
      if (child != program_) continue;
      program_ = 0;
      report_.end = WIFEXITED(status) ? End::exited : End::signalled;
      report_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    }
  }

  const Job& job_;
  const RunLimits& limits_;
  Capture capture_;
  Report report_;
  pid_t program_ = 0;  // 0 once it has ended
  double reaped_seconds_ = 0;
  double seconds_asleep_ = 0;
};

}  // namespace

Report supervise(const Job& job, const RunLimits& limits) {
  return Supervisor(job, limits).run();
}

}  // namespace referee::platform::launcher
