#include "platform/launcher/capture.hpp"

#include <fcntl.h>

#include <algorithm>

namespace referee::platform::launcher {

Capture::Capture(std::uint64_t output_limit)
    : output_(open_pipe()), errors_(open_pipe()), output_limit_(output_limit) {}

Pipe Capture::open_pipe() {
  std::array ends{-1, -1};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0 || ::fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0) {
    failure_ = errno;
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::string_view Capture::read_piece(const Pipe& pipe) {
  const ssize_t count = ::read(pipe.read_end.number(), piece_.data(), piece_.size());
  return {piece_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void Capture::store(std::string_view bytes) {
  if (!write_at(kResultFile, bytes, static_cast<off_t>(stored_))) failure_ = errno;
  stored_ += bytes.size();
}

bool Capture::take_output() {
  const std::string_view piece = read_piece(output_);
  const std::size_t fitting = std::min<std::uint64_t>(piece.size(), output_limit_ - stored_);
  store({piece_.data(), fitting});
  overflowed_ = overflowed_ || fitting < piece.size();
  return !piece.empty();
}

bool Capture::take_errors() {
  const std::string_view piece = read_piece(errors_);
  for (std::size_t taken = 0; taken < piece.size();) {
    const std::size_t place = errors_seen_ < kErrorsHead
                                  ? errors_seen_
                                  : kErrorsHead + (errors_seen_ - kErrorsHead) % kErrorsTail;
    const std::size_t count = std::min(piece.size() - taken, kept_errors_.size() - place);
    std::copy_n(piece.data() + taken, count, kept_errors_.data() + place);
    taken += count;
    errors_seen_ += count;
  }
  return !piece.empty();
}

void Capture::store_errors() {
  if (errors_seen_ <= kept_errors_.size()) return store({kept_errors_.data(), errors_seen_});
  const char* const ring = kept_errors_.data() + kErrorsHead;
  const std::size_t oldest = (errors_seen_ - kErrorsHead) % kErrorsTail;
  store({kept_errors_.data(), kErrorsHead});
  store("\n[...]\n");
  store({ring + oldest, kErrorsTail - oldest});
  store({ring, oldest});
}

void Capture::finish(Report& report) {
  while (take_output() && !overflowed_) {
  }
  while (take_errors()) {
  }
  report.output_size = stored_;
  store_errors();
  report.errors_size = stored_ - report.output_size;
}

}  // namespace referee::platform::launcher
