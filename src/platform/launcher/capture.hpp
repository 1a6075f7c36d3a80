#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "platform/descriptor.hpp"
#include "platform/launcher/protocol.hpp"

namespace referee::platform::launcher {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};

/// Carries what a program prints to the result file. None of it piles up in the launcher, whose
/// size is where the next program's peak memory starts from.
class Capture {
 public:
  explicit Capture(std::uint64_t output_limit);

  /// An errno, once anything has failed.
  [[nodiscard]] int failure() const { return failure_; }
  [[nodiscard]] bool output_overflowed() const { return overflowed_; }
  [[nodiscard]] const Pipe& output() const { return output_; }
  [[nodiscard]] const Pipe& errors() const { return errors_; }

  /// Each takes one piece without waiting. False if there was none.
  bool take_output();
  bool take_errors();

  /// Takes what is left in the pipes, and puts the sizes in the report.
  void finish(Report& report);

 private:
  static constexpr std::size_t kErrorsHead = std::size_t{16} << 10;
  static constexpr std::size_t kErrorsTail = std::size_t{16} << 10;

  Pipe open_pipe();
  std::string_view read_piece(const Pipe& pipe);
  void store(std::string_view bytes);
  void store_errors();

  int failure_ = 0;
  Pipe output_;
  Pipe errors_;
  std::uint64_t output_limit_;
  bool overflowed_ = false;
  std::uint64_t stored_ = 0;
  std::uint64_t errors_seen_ = 0;
  std::array<char, std::size_t{64} << 10> piece_;
  std::array<char, kErrorsHead + kErrorsTail> kept_errors_;  // the tail is a ring
};

}  // namespace referee::platform::launcher
