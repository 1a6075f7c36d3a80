#include "processes/launcher.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "platform/host.hpp"
#include "platform/launcher/protocol.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::processes {

namespace {

namespace launcher = platform::launcher;
using platform::Descriptor;
using platform::launcher_image;
using platform::write_at;

[[noreturn]] void fail_to_launch(std::string_view action, int cause) {
  throw text::InputError(fmt::format("cannot {}: {}", action, std::strerror(cause)));
}

/// Takes a new descriptor, and moves it past the numbers that the launcher's own will replace.
Descriptor moved_aside(int number) {
  const Descriptor original(number);
  if (!original.is_open()) return Descriptor();
  return Descriptor(::fcntl(number, F_DUPFD_CLOEXEC, launcher::kResultFile + 1));
}

Descriptor required(Descriptor descriptor) {
  if (!descriptor.is_open()) fail_to_launch("start the launcher", errno);
  return descriptor;
}

Descriptor image_in_memory() {
  Descriptor file = moved_aside(platform::memory_file("referee-launcher", /*may_be_run=*/true));
  return write_at(file.number(), launcher_image(), 0) ? std::move(file) : Descriptor();
}

Descriptor image_on_disk() {
  std::string name = system_temporary_folder() / "referee-XXXXXX";
  const Descriptor file = required(Descriptor(::mkostemp(name.data(), O_CLOEXEC)));
  ::unlink(name.c_str());
  if (!write_at(file.number(), launcher_image(), 0) || ::fchmod(file.number(), S_IRWXU) != 0) {
    fail_to_launch("write the launcher", errno);
  }
  // A file cannot be run while it is open for writing.
  return required(moved_aside(::open(path_of(file).c_str(), O_RDONLY | O_CLOEXEC)));
}

/// `shared` becomes the launcher's socket, input file and result file.
pid_t spawn_launcher(std::vector<std::string> arguments, const std::array<int, 3>& shared) {
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t word = 0; word < arguments.size(); ++word) argv[word] = arguments[word].data();

  pid_t process = -1;
  const auto spawn = [&](const Descriptor& file) {
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, shared[0], launcher::kSocket);
    ::posix_spawn_file_actions_adddup2(&actions, shared[1], launcher::kInputFile);
    ::posix_spawn_file_actions_adddup2(&actions, shared[2], launcher::kResultFile);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    sigset_t every_signal;
    ::sigfillset(&every_signal);
    ::posix_spawnattr_setsigdefault(&attributes, &every_signal);
    // In its own session it survives what is sent to referee's process group.
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
    const int failure =
        ::posix_spawn(&process, path_of(file).c_str(), &actions, &attributes, argv.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    return failure;
  };

  static std::mutex image_mutex;
  const std::scoped_lock lock(image_mutex);
  static Descriptor image = image_in_memory();
  if (image.is_open() && spawn(image) == 0) return process;
  image = image_on_disk();
  const int failure = spawn(image);
  if (failure != 0) fail_to_launch("start the launcher", failure);
  return process;
}

/// A failure shows when the answer does not come.
void send_request(const Descriptor& socket, const launcher::Request& request) {
  while (::send(socket.number(), &request, sizeof request, MSG_NOSIGNAL) < 0 && errno == EINTR) {
  }
}

template <class Message>
Message receive_message(const Descriptor& socket) {
  Message message;
  while (true) {
    const ssize_t size = ::recv(socket.number(), &message, sizeof message, 0);
    if (size == sizeof message) return message;
    if (size >= 0 || errno != EINTR) {
      throw text::InputError("the process that launches programs ended unexpectedly");
    }
  }
}

std::string read_result(const Descriptor& file, std::uint64_t offset, std::uint64_t size) {
  std::string bytes(size, '\0');
  for (std::uint64_t done = 0; done < size;) {
    const ssize_t count =
        ::pread(file.number(), &bytes[done], size - done, static_cast<off_t>(offset + done));
    if (count <= 0) fail_to_launch("read the program's output", count < 0 ? errno : EIO);
    done += count;
  }
  return bytes;
}

}  // namespace

Launcher::Launcher(const std::filesystem::path& parent, const std::vector<std::string>& job)
    : program_name_(job.empty() ? "" : text::printable(job[1])),
      input_(required(moved_aside(platform::memory_file("input")))),
      result_(required(moved_aside(platform::memory_file("result")))) {
  std::vector<std::string> arguments{"referee-launcher", std::filesystem::absolute(parent)};
  arguments.insert(arguments.end(), job.begin(), job.end());
  {
    std::array ends{-1, -1};
    ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
    Descriptor far_end = moved_aside(ends[1]);
    socket_ = required(moved_aside(ends[0]));
    far_end = required(std::move(far_end));
    process_ = spawn_launcher(arguments, {far_end.number(), input_.number(), result_.number()});
  }
  try {
    const auto greeting = receive_message<launcher::Greeting>(socket_);
    if (greeting.failure != 0) {
      fail_to_launch("make a folder in " + text::printable(parent.string()), greeting.failure);
    }
    folder_ = greeting.folder.data();
  } catch (...) {
    end();
    throw;
  }
}

Launcher::~Launcher() {
  end();
}

void Launcher::end() {
  // Closing would not do while a child that another thread is starting holds a copy.
  ::shutdown(socket_.number(), SHUT_RDWR);
  while (::waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Run Launcher::run(std::string_view input, const RunLimits& limits, const std::stop_token& stop) {
  if (!write_at(input_.number(), input, 0) ||
      ::ftruncate(input_.number(), std::ssize(input)) != 0) {
    fail_to_launch("hold the program's input", errno);
  }
  send_request(socket_, {.limits = limits});
  const std::stop_callback cancel(stop, [this] { send_request(socket_, {.cancels = true}); });
  const auto report = receive_message<launcher::Report>(socket_);
  if (report.failure != 0) fail_to_launch("run " + program_name_, report.failure);
  return {.end = report.end,
          .code = report.code,
          .seconds = report.seconds,
          .peak_bytes = report.peak_bytes,
          .output = read_result(result_, 0, report.output_size),
          .errors = read_result(result_, report.output_size, report.errors_size)};
}

std::filesystem::path system_temporary_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  std::error_code ignored;
  const bool is_usable = chosen != nullptr && std::filesystem::is_directory(chosen, ignored) &&
                         ::access(chosen, W_OK | X_OK) == 0;
  return is_usable ? chosen : "/tmp";
}

}  // namespace referee::processes
