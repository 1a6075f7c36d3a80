#include "text/output.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "text/error.hpp"

namespace referee::text {

void Output::flush() {
  // Emptied first: after a failure part of it may be out, and a second try would repeat that.
  if (size_ > 0) sink_({buffer_.data(), std::exchange(size_, 0)});
}

void Output::write_past_buffer(std::string_view text) {
  flush();
  sink_(text);
}

Output::Sink descriptor_sink(int descriptor, std::string name) {
  return [descriptor, name = std::move(name)](std::string_view text) {
    while (!text.empty()) {
      const ssize_t count = ::write(descriptor, text.data(), text.size());
      const int cause = errno;
      if (count >= 0) {
        text.remove_prefix(static_cast<std::size_t>(count));
      } else if (cause == EAGAIN) {
        pollfd writable{descriptor, POLLOUT, 0};
        ::poll(&writable, 1, -1);
      } else if (cause != EINTR) {
        throw InputError(fmt::format("cannot write {}: {}", name, std::strerror(cause)));
      }
    }
  };
}

}  // namespace referee::text
