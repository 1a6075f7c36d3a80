#pragma once

#include "judge/oracle.hpp"
#include "judge/verdict.hpp"

namespace referee::judge {

/// Runs `checker INPUT OUTPUT ANSWER`, and reads its exit code as testlib's. Throws InputError if
/// the checker itself fails.
[[nodiscard]] Judgement ask_checker(const Program& checker, const TestFile& file,
                                    std::string_view output);

}  // namespace referee::judge
