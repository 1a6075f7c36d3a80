#pragma once

#include "format/input_format.hpp"
#include "judge/programs/program.hpp"
#include "judge/programs/source_file.hpp"

// Each gives the command for a source, or its compile errors. program.cpp adds the allowance.
namespace referee::judge {

[[nodiscard]] Program cpp_program(const SourceFile& source, const format::InputFormat& format);
[[nodiscard]] Program c_program(const SourceFile& source);
[[nodiscard]] Program python_program(const SourceFile& source, const format::InputFormat& format);
/// The heap and the stack follow from `memory_limit`, which is without the allowance.
[[nodiscard]] Program java_program(const SourceFile& source, const format::InputFormat& format,
                                   std::uint64_t memory_limit);

}  // namespace referee::judge
