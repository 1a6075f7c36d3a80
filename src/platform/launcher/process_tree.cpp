#include "platform/launcher/process_tree.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "platform/descriptor.hpp"
#include "platform/launcher/folders.hpp"

namespace referee::platform::launcher {
namespace {

using ProcPath = std::array<char, 64>;
using ProcText = std::array<char, 4096>;

ProcPath process_path(pid_t process, const char* name) {
  ProcPath path;
  std::snprintf(path.data(), path.size(), "/proc/%d/%s", process, name);
  return path;
}

ProcPath thread_path(pid_t process, pid_t thread, const char* name) {
  ProcPath path;
  std::snprintf(path.data(), path.size(), "/proc/%d/task/%d/%s", process, thread, name);
  return path;
}

/// Empty if the process has gone.
ProcText read_proc(const ProcPath& path) {
  ProcText text;
  const Descriptor file(::open(path.data(), O_RDONLY | O_CLOEXEC));
  text[std::max<ssize_t>(::read(file.number(), text.data(), text.size() - 1), 0)] = '\0';
  return text;
}

struct Status {
  char state = '?';
  pid_t parent = 0;
  std::uint64_t ticks = 0;  // with those of the children that it has waited for
  std::uint64_t resident_pages = 0;
};

Status read_status(const ProcPath& path) {
  ProcText text = read_proc(path);
  // Field 2 is the command's name in brackets, and may hold anything.
  char* next = std::strrchr(text.data(), ')');
  if (next == nullptr || std::strlen(next) < 3) return {};
  const char state = next[2];
  next += 3;
  std::array<std::uint64_t, 25> field{};  // numbered as in proc(5)
  for (std::size_t index = 4; index < field.size(); ++index) {
    field[index] = std::strtoull(next, &next, 10);
  }
  return {state, static_cast<pid_t>(field[4]), field[14] + field[15] + field[16] + field[17],
          field[24]};
}

/// The resident bytes of a process, with each shared page divided among its sharers.
std::uint64_t proportional_bytes(pid_t process) {
  const ProcText text = read_proc(process_path(process, "smaps_rollup"));
  const char* const line = std::strstr(text.data(), "\nPss:");
  return line == nullptr ? 0 : std::strtoull(line + std::strlen("\nPss:"), nullptr, 10) << 10;
}

template <class Visit>
void for_each_thread(pid_t process, const Visit& visit) {
  for_each_number_in(process_path(process, "task").data(), visit);
}

class Processes {
 public:
  void add_children_of(pid_t parent) {
    // The quick way needs a kernel built with CONFIG_PROC_CHILDREN.
    static const bool kernel_lists_children = ::access("/proc/thread-self/children", R_OK) == 0;
    if (kernel_lists_children) {
      for_each_thread(parent, [&](pid_t thread) { add_listed(parent, thread); });
      return;
    }
    for_each_number_in("/proc", [&](pid_t process) {
      if (read_status(process_path(process, "stat")).parent == parent) add(process);
    });
  }

  void add_descendants_of(pid_t ancestor) {
    add_children_of(ancestor);
    for (std::size_t next = 0; next < size_; ++next) add_children_of(processes_[next]);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const pid_t* begin() const { return processes_.data(); }
  [[nodiscard]] const pid_t* end() const { return begin() + size_; }

 private:
  void add(pid_t process) {
    if (size_ < processes_.size()) processes_[size_++] = process;
  }

  void add_listed(pid_t process, pid_t thread) {
    std::FILE* const list = std::fopen(thread_path(process, thread, "children").data(), "re");
    if (list == nullptr) return;
    for (pid_t child = 0; std::fscanf(list, "%d", &child) == 1;) add(child);
    std::fclose(list);
  }

  // More than this many are not measured, and are killed in several rounds.
  std::array<pid_t, 4096> processes_;
  std::size_t size_ = 0;
};

}  // namespace

TreeUsage measure_descendants(std::uint64_t memory_limit) {
  Processes tree;
  tree.add_descendants_of(::getpid());
  TreeUsage usage;
  std::uint64_t ticks = 0;
  for (const pid_t process : tree) {
    const Status status = read_status(process_path(process, "stat"));
    ticks += status.ticks;
    std::uint64_t pages = status.resident_pages;
    for_each_thread(process, [&](pid_t thread) {
      if (usage.wants_a_core && pages > 0) return;
      const Status of_thread = read_status(thread_path(process, thread, "stat"));
      usage.wants_a_core = usage.wants_a_core || of_thread.state == 'R';
      // A process whose first thread has ended shows no memory of its own.
      pages = std::max(pages, of_thread.resident_pages);
    });
    usage.resident_bytes += pages * ::sysconf(_SC_PAGESIZE);
  }
  usage.seconds = static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK));

  // The shares change while they are read, as processes fork or end, so one reading may be too
  // high.
  constexpr int kReadings = 3;
  for (int reading = 0;
       reading < kReadings && usage.resident_bytes > memory_limit && tree.size() > 1; ++reading) {
    std::uint64_t shared_once = 0;
    for (const pid_t process : tree) shared_once += proportional_bytes(process);
    const bool kernel_tells_shares = shared_once > 0 || proportional_bytes(::getpid()) > 0;
    if (kernel_tells_shares) usage.resident_bytes = shared_once;
  }
  return usage;
}

bool kill_children() {
  // Only these numbers cannot pass to a stranger meanwhile, as nobody else can reap them.
  Processes children;
  children.add_children_of(::getpid());
  bool found = false;
  for (const pid_t child : children) {
    // A /proc that belongs to another PID namespace lists strangers.
    siginfo_t unused{};
    if (::waitid(P_PID, child, &unused, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0) continue;
    found = true;
    const pid_t group = ::getpgid(child);
    if (group > 1 && group != ::getpgrp()) ::kill(-group, SIGKILL);
    ::kill(child, SIGKILL);
  }
  return found;
}

}  // namespace referee::platform::launcher
