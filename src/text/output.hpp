#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace referee::text {

/// Buffered output. Whoever owns it must flush it, because only then does a failure show.
class Output {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit Output(Sink sink) : sink_(std::move(sink)) {}

  void write(std::string_view text) {
    if (text.size() > buffer_.size() - size_) return write_past_buffer(text);
    text.copy(buffer_.data() + size_, text.size());
    size_ += text.size();
  }

  void write_line(std::string_view text) {
    write(text);
    write("\n");
  }

  void flush();

 private:
  static constexpr std::size_t kBufferSize = std::size_t{1} << 16;

  void write_past_buffer(std::string_view text);

  Sink sink_;
  std::string buffer_ = std::string(kBufferSize, '\0');
  std::size_t size_ = 0;
};

/// Writes to a file descriptor, and throws InputError if that fails.
[[nodiscard]] Output::Sink descriptor_sink(int descriptor, std::string name);

}  // namespace referee::text
