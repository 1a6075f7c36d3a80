#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace referee::text {

/// A place in a text. Both parts count from 1.
struct Position {
  std::uint64_t line = 1;
  std::uint64_t column = 1;
};

/// A failure whose message is ready for the user.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  /// The message becomes `SOURCE:LINE:COLUMN: message`.
  Error(std::string_view source, Position where, std::string_view message);

  [[nodiscard]] bool names_a_place() const { return place_.has_value(); }
  [[nodiscard]] const std::optional<Position>& place() const { return place_; }

 private:
  std::optional<Position> place_;
};

/// Bad usage, bad input, or a file that cannot be read or written.
class InputError : public Error {
 public:
  using Error::Error;
};

/// What the user wrote is at odds with an exact answer.
class MismatchError : public Error {
 public:
  using Error::Error;
};

/// A stated limit was reached. The input may be fine, but there is no answer.
class LimitError : public Error {
 public:
  using Error::Error;
};

}  // namespace referee::text
