#pragma once

#include <string_view>

namespace referee::cli {

/// Writes one line to standard error.
void tell_user(std::string_view message);

}  // namespace referee::cli
