#pragma once

#include <string>

#include "format/input_format.hpp"

// Code that reads one case of a format that has a signature, calls the class and prints its result.
// The fields may be integers and sheets, and the result is an integer.
namespace referee::codegen {

/// C++17 to put after the class's own source.
[[nodiscard]] std::string cpp_harness(const format::InputFormat& format);

inline constexpr const char* kJavaHarnessClass = "RefereeMain";

/// The class kJavaHarnessClass, for a file in the same package as the user's class.
[[nodiscard]] std::string java_harness(const format::InputFormat& format);

/// Python to put after the class's own source. A sheet is a tuple of strings, as on TopCoder.
[[nodiscard]] std::string python_harness(const format::InputFormat& format);

}  // namespace referee::codegen
