#pragma once

#include "judge/programs/program.hpp"
#include "processes/build_cache.hpp"

// What a compiler leaves behind.
namespace referee::judge {

/// A compiler names the copy that it read, where the user knows the original.
[[nodiscard]] std::string with_all_replaced(std::string text, const std::string& old,
                                            const std::string& name);

void keep_warnings(const std::string& warnings, const std::filesystem::path& products);

/// Its command is the runtime's words, if any, and then that product.
[[nodiscard]] Program program_of(const processes::Build& build, std::vector<std::string> runtime,
                                 const std::string& product);

}  // namespace referee::judge
