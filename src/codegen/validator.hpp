#pragma once

#include <string>

#include "codegen/validator_limits.hpp"
#include "rules/budget.hpp"

namespace referee::codegen {

/// One C++17 file that reads a test file from standard input. It exits with 42 if the file is
/// valid, and otherwise with 43 and the reason on standard error.
///
/// Valid means what `--strict` accepts, in ASCII with a line feed after every line. A format with a
/// signature must also hold just one case, in the layout of its lines, as its harness expects.
/// Throws LimitError if a limit may not fit in 128 bits.
[[nodiscard]] std::string cpp_validator(const format::InputFormat& format,
                                        const FormatLimits& limits, rules::Budget& budget);

}  // namespace referee::codegen
