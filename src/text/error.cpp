#include "text/error.hpp"

#include <fmt/format.h>

#include "text/display.hpp"

namespace referee::text {

Error::Error(std::string_view source, Position where, std::string_view message)
    : std::runtime_error(
          fmt::format("{}:{}:{}: {}", printable(source), where.line, where.column, message)),
      place_(where) {}

}  // namespace referee::text
