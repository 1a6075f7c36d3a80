#include "text/source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

#include "platform/descriptor.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::text {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
  const int cause = errno;
  throw InputError(fmt::format("cannot read {}: {}", printable(name), std::strerror(cause)));
}

std::size_t read_some(int descriptor, const std::string& name, std::span<char> buffer) {
  while (true) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno == EAGAIN) {
      // Whoever shares the descriptor has made it non-blocking.
      pollfd readable{descriptor, POLLIN, 0};
      ::poll(&readable, 1, -1);
    } else if (errno != EINTR) {
      fail_to_read(name);
    }
  }
}

}  // namespace

Source file_source(const std::string& path) {
  const int number = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (number < 0) fail_to_read(path);
  return {path, [path, file = std::make_shared<platform::Descriptor>(number)](
                    std::span<char> buffer) { return read_some(file->number(), path, buffer); }};
}

Source standard_input() {
  return {"<stdin>",
          [](std::span<char> buffer) { return read_some(STDIN_FILENO, "standard input", buffer); }};
}

Source file_or_standard_input(const std::string& path) {
  return path == "-" ? standard_input() : file_source(path);
}

Source string_source(std::string name, std::string bytes) {
  return {std::move(name),
          [bytes = std::move(bytes), offset = std::size_t{0}](std::span<char> buffer) mutable {
            const std::size_t count = bytes.copy(buffer.data(), buffer.size(), offset);
            offset += count;
            return count;
          }};
}

}  // namespace referee::text
