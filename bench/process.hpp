#pragma once

// Whole runs of programs, from start to exit, on input in memory.

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace referee::bench {

inline const std::string kReferee = REFEREE_BUILD_DIR "/referee";

inline std::string baseline_program(const std::string& name) {
  return REFEREE_BUILD_DIR "/bench/baseline_" + name;
}

[[noreturn]] inline void give_up(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  std::exit(2);
}

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view content = {}) : descriptor_(::memfd_create("bench", 0)) {
    if (::write(descriptor_, content.data(), content.size()) != std::ssize(content)) {
      give_up("cannot hold the input in memory");
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { ::close(descriptor_); }

  [[nodiscard]] int rewound() const {
    ::lseek(descriptor_, 0, SEEK_SET);
    return descriptor_;
  }

  [[nodiscard]] std::uint64_t checksum() const {
    const auto size = static_cast<std::size_t>(::lseek(descriptor_, 0, SEEK_END));
    if (size == 0) return 0;
    void* bytes = ::mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, descriptor_, 0);
    const std::uint64_t sum = std::hash<std::string_view>{}({static_cast<char*>(bytes), size});
    ::munmap(bytes, size);
    return sum;
  }

 private:
  int descriptor_;
};

/// Work that runs the command on the input and gives a checksum of its output.
inline std::function<std::uint64_t()> whole_run(std::vector<std::string> command,
                                                std::string_view input) {
  return [command = std::move(command), file = std::make_shared<MemoryFile>(input)]() mutable {
    const MemoryFile output;
    std::vector<char*> argv(command.size() + 1);
    for (std::size_t word = 0; word < command.size(); ++word) argv[word] = command[word].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, file->rewound(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.rewound(), STDOUT_FILENO);
    pid_t process = 0;
    int status = ::posix_spawnp(&process, argv.front(), &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (status == 0) ::waitpid(process, &status, 0);
    if (status != 0) give_up(command.front() + " failed");
    return output.checksum();
  };
}

}  // namespace referee::bench
