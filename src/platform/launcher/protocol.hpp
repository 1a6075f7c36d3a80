#pragma once

#include <array>
#include <climits>
#include <cstdint>

#include "platform/run.hpp"

// What referee and its launcher agree on. The launcher is started as
//
//   referee-launcher PARENT [EXECUTABLE ARGV...]
//
// It makes a folder in PARENT, sends a Greeting, and answers each Request with a Report. When the
// socket closes, however referee ended, it kills what it started and removes the folder.
namespace referee::platform::launcher {

inline constexpr int kSocket = 3;
inline constexpr int kInputFile = 4;
/// Holds the program's output, and right after that its errors.
inline constexpr int kResultFile = 5;

struct Greeting {
  int failure = 0;  ///< an errno, if there is no folder
  std::array<char, PATH_MAX> folder{};
};

struct Request {
  /// Ends the run in progress, if there still is one. It gets no report of its own.
  bool cancels = false;
  RunLimits limits;
};

struct Report {
  int failure = 0;  ///< an errno, if the program could not be run
  Run::End end = Run::End::exited;
  int code = 0;
  double seconds = 0;
  std::uint64_t peak_bytes = 0;
  std::uint64_t output_size = 0;
  std::uint64_t errors_size = 0;
};

}  // namespace referee::platform::launcher
