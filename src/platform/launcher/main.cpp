// The launcher: a small program, built into referee, that starts users' programs. A child's peak
// memory starts at its parent's size, and referee's may be gigabytes. The launcher also outlives
// referee for long enough to clean up. It uses only libc. protocol.hpp says how it is driven.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "platform/launcher/folders.hpp"
#include "platform/launcher/protocol.hpp"
#include "platform/launcher/supervisor.hpp"

namespace referee::platform::launcher {
namespace {

void keep_descriptors_from_programs() {
  // If a standard stream is closed, a pipe would otherwise take its number.
  for (int stream = 0; stream < 3; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  for_each_number_in("/proc/self/fd", [](int descriptor) {
    if (descriptor > STDERR_FILENO) ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  });
}

void forbid_core_dumps() {
  // Linux ignores a limit of 0 where dumps are piped to a crash reporter, but not a limit of 1,
  // and no dump fits in 1 byte.
  rlimit core{};
  ::getrlimit(RLIMIT_CORE, &core);
  core.rlim_cur = std::min<rlim_t>(1, core.rlim_max);
  ::setrlimit(RLIMIT_CORE, &core);
}

/// Gives a signalfd for SIGCHLD. All other signals wait for ever: a `pkill referee` must not end
/// the launcher before it has cleaned up.
int take_over_signals() {
  sigset_t signals;
  ::sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  return ::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

Greeting make_folder(const char* parent) {
  Greeting greeting;
  // A path that is cut short loses its Xs, and mkdtemp refuses it.
  std::snprintf(greeting.folder.data(), greeting.folder.size(), "%s/referee-XXXXXX", parent);
  if (::mkdtemp(greeting.folder.data()) == nullptr) greeting.failure = errno;
  return greeting;
}

void serve(const Job& job) {
  for (Request request; ::recv(kSocket, &request, sizeof request, 0) == sizeof request;) {
    if (request.cancels) continue;
    const Report report = supervise(job, request.limits);
    ::send(kSocket, &report, sizeof report, MSG_NOSIGNAL);
    empty_folder(job.folder);
  }
}

}  // namespace
}  // namespace referee::platform::launcher

int main(int argc, char** argv) {
  using namespace referee::platform::launcher;
  if (argc < 2) return 2;
  ::prctl(PR_SET_NAME, "referee-launch");
  keep_descriptors_from_programs();
  forbid_core_dumps();
  const int signals = take_over_signals();
  if (signals < 0 || ::prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) return 2;

  const Greeting greeting = make_folder(argv[1]);
  ::send(kSocket, &greeting, sizeof greeting, MSG_NOSIGNAL);
  if (greeting.failure != 0) return 2;
  const char* const folder = greeting.folder.data();
  // A compiler that is killed leaves its temporary files behind.
  ::setenv("TMPDIR", folder, 1);
  // HackerRank's templates write their answers to the file that this names.
  ::setenv("OUTPUT_PATH", "/dev/stdout", 1);
  serve({.executable = argv[2], .arguments = argv + 3, .folder = folder, .signals = signals});
  remove_folder(folder);
  return 0;
}
