#include "cli/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace referee::testing {
namespace {

std::vector<char*> argv_of(const std::vector<std::string>& command) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);
  return argv;
}

int wait_for(pid_t process) {
  int status = 0;
  ::waitpid(process, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "referee-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no scratch folder");
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

Result run_command(const std::vector<std::string>& command, const std::string& input) {
  const Scratch scratch;
  const std::array files{scratch.write("in", input), scratch.write("out", ""),
                         scratch.write("err", "")};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_addopen(&actions, stream, files[stream].c_str(), O_RDWR, 0);
  }
  pid_t process = -1;
  const int failure = ::posix_spawnp(&process, command.front().c_str(), &actions, nullptr,
                                     argv_of(command).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::runtime_error("cannot start " + command.front());
  return {wait_for(process), read_file(files[1]), read_file(files[2])};
}

Result run_referee(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), REFEREE_PROGRAM);
  return run_command(arguments, input);
}

Result run_shell(const std::string& line) {
  return run_command({"bash", "-c", R"(cd "$1" && PATH="${2%/*}:$PATH" && eval "$3")", "bash",
                      REFEREE_SOURCE_DIR, REFEREE_PROGRAM, line});
}

TerminalSession::TerminalSession(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), REFEREE_PROGRAM);
  const std::vector<char*> argv = argv_of(arguments);
  process_ = ::forkpty(&terminal_, nullptr, nullptr, nullptr);
  if (process_ < 0) throw std::runtime_error("no terminal");
  if (process_ == 0) {
    // A test run in the background would otherwise pass on that it ignores Ctrl-C.
    std::signal(SIGINT, SIG_DFL);
    ::execv(argv.front(), argv.data());
    ::_exit(127);
  }
}

TerminalSession::~TerminalSession() {
  if (process_ > 0) {
    ::kill(process_, SIGKILL);
    wait_for(process_);
  }
  ::close(terminal_);
}

void TerminalSession::type(const std::string& keys) const {
  if (::write(terminal_, keys.data(), keys.size()) < 0) throw std::runtime_error("cannot type");
}

bool TerminalSession::shows(const std::string& text) {
  constexpr int kStallMilliseconds = 60'000;
  while (unseen_.find(text) == std::string::npos) {
    pollfd readable{terminal_, POLLIN, 0};
    std::array<char, 4096> piece{};
    if (::poll(&readable, 1, kStallMilliseconds) <= 0) return false;
    const ssize_t count = ::read(terminal_, piece.data(), piece.size());
    if (count <= 0) return false;
    unseen_.append(piece.data(), static_cast<std::size_t>(count));
  }
  unseen_.erase(0, unseen_.find(text) + text.size());
  return true;
}

int TerminalSession::wait() {
  return wait_for(std::exchange(process_, -1));
}

}  // namespace referee::testing
