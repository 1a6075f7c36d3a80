#include <dlfcn.h>
#include <link.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/syscall.h>
#include "platform/host.hpp"

namespace referee::platform {
namespace {

std::uint64_t page_bytes() {
  return static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

/// `place` counts from 1, as in proc(5).
std::uint64_t own_size(int place) {
  std::ifstream sizes("/proc/self/statm");
  std::uint64_t pages = 0;
  while (place-- > 0) sizes >> pages;
  return pages * page_bytes();
}

}  // namespace

std::uint64_t memory_bytes() {
  const std::uint64_t bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * page_bytes();
  std::uint64_t container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(bytes, container)
                                                                 : bytes;
}

std::size_t usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : std::thread::hardware_concurrency();
}

std::uint64_t resident_bytes() {
  return own_size(2);
}

std::uint64_t data_bytes() {
  return own_size(6);
}

void ask_for_huge_pages(void* start, std::size_t bytes) {
  ::madvise(start, bytes, MADV_HUGEPAGE);
}

// conda-forge builds against a glibc that has neither memfd_create nor sigabbrev_np.
int memory_file(const char* name, bool may_be_run) {
  constexpr unsigned kCloseOnExec = 0x1;
  // MFD_EXEC. Linux 6.3 and later may need it, and earlier kernels refuse it.
  constexpr unsigned kExecutable = 0x10;
  const auto number = static_cast<int>(
      ::syscall(SYS_memfd_create, name, kCloseOnExec | (may_be_run ? kExecutable : 0)));
  return number < 0 && errno == EINVAL && may_be_run ? memory_file(name) : number;
}

std::string signal_name(int signal) {
  using Named = std::pair<int, const char*>;
  constexpr auto kNames = std::to_array<Named>({{SIGABRT, "SIGABRT"},
                                                {SIGALRM, "SIGALRM"},
                                                {SIGBUS, "SIGBUS"},
                                                {SIGFPE, "SIGFPE"},
                                                {SIGHUP, "SIGHUP"},
                                                {SIGILL, "SIGILL"},
                                                {SIGINT, "SIGINT"},
                                                {SIGKILL, "SIGKILL"},
                                                {SIGPIPE, "SIGPIPE"},
                                                {SIGQUIT, "SIGQUIT"},
                                                {SIGSEGV, "SIGSEGV"},
                                                {SIGSYS, "SIGSYS"},
                                                {SIGTERM, "SIGTERM"},
                                                {SIGTRAP, "SIGTRAP"},
                                                {SIGUSR1, "SIGUSR1"},
                                                {SIGUSR2, "SIGUSR2"},
                                                {SIGXCPU, "SIGXCPU"},
                                                {SIGXFSZ, "SIGXFSZ"}});
  const auto* const found = std::ranges::find(kNames, signal, &Named::first);
  return found != kNames.end() ? found->second : "signal " + std::to_string(signal);
}

std::string path_of(const Descriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.number());
}

bool lists_open_files(const std::filesystem::path& canonical_folder) {
  return canonical_folder.native().starts_with("/proc/");
}

bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to) {
  // Some file systems lack the flag, and others lack links.
  return ::syscall(SYS_renameat2, AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) ==
             0 ||
         (errno == EINVAL && ::link(from.c_str(), to.c_str()) == 0 && ::unlink(from.c_str()) == 0);
}

std::string own_file() {
  Dl_info symbol;
  void* loaded = nullptr;
  const char* const name =
      ::dladdr1(reinterpret_cast<void*>(&own_file), &symbol, &loaded, RTLD_DL_LINKMAP) != 0
          ? static_cast<const link_map*>(loaded)->l_name
          : "";
  // The loader has no name for the program itself.
  return *name != '\0' ? name : "/proc/self/exe";
}

void die_with_parent() {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
}

}  // namespace referee::platform
