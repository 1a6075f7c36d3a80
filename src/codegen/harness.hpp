#pragma once

#include <string>

#include "format/input_format.hpp"

// Code that reads one case of a format that has a signature, calls the class and prints its result.
namespace referee::codegen {

/// C++17 to put after the class's own source.
[[nodiscard]] std::string cpp_harness(const format::InputFormat& format);

}  // namespace referee::codegen
