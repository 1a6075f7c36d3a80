#include "processes/isolation.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <mutex>

#include "platform/descriptor.hpp"
#include "platform/host.hpp"

namespace referee::processes {
namespace {

constexpr int kMillisecondsBetweenLooks = 20;

/// It must not return or unwind into the caller's code, nor flush the caller's buffers.
[[noreturn]] void work_as_copy(const std::function<std::string()>& work, std::uint64_t bytes,
                               int pipe) {
  try {
    platform::die_with_parent();
    const int nowhere = ::open("/dev/null", O_WRONLY);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) ::dup2(nowhere, stream);
    const rlimit no_core{};
    ::setrlimit(RLIMIT_CORE, &no_core);
    rlimit data{};
    ::getrlimit(RLIMIT_DATA, &data);
    data.rlim_cur =
        std::min<rlim_t>(data.rlim_cur, platform::data_bytes() + std::min(bytes, UINT64_MAX / 2));
    ::setrlimit(RLIMIT_DATA, &data);
    const std::string result = work();
    std::FILE* const out = ::fdopen(pipe, "w");
    ::_exit(out == nullptr || std::fwrite(result.data(), 1, result.size(), out) != result.size() ||
            std::fclose(out) != 0);
  } catch (...) {
    ::_exit(1);
  }
}

class Copy {
 public:
  explicit Copy(pid_t id) : id_(id) {}
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;
  ~Copy() {
    if (id_ <= 0) return;
    ::kill(id_, SIGKILL);
    std::ignore = ends_well();
  }

  [[nodiscard]] bool ends_well() {
    int status = -1;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    id_ = 0;
    return status == 0;
  }

 private:
  pid_t id_;
};

}  // namespace

std::optional<std::string> run_isolated(const std::function<std::string()>& work,
                                        std::uint64_t bytes,
                                        const std::function<bool()>& keeps_waiting) {
  // Another thread's copy must not inherit the writing end, which would keep the pipe from ending.
  static std::mutex forking;
  std::unique_lock lock(forking);
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  const platform::Descriptor reading(ends[0]);
  const pid_t id = ::fork();
  if (id != 0) ::close(ends[1]);
  lock.unlock();
  if (id == 0) work_as_copy(work, bytes, ends[1]);
  if (id < 0) return std::nullopt;
  Copy copy(id);
  std::string result;
  std::array<char, 1 << 16> buffer{};
  while (keeps_waiting()) {
    pollfd watched{reading.number(), POLLIN};
    if (::poll(&watched, 1, kMillisecondsBetweenLooks) <= 0) continue;
    const ssize_t count = ::read(reading.number(), buffer.data(), buffer.size());
    if (count == 0) return copy.ends_well() ? std::optional(std::move(result)) : std::nullopt;
    if (count > 0) result.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return std::nullopt;
}

}  // namespace referee::processes
