#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace referee::processes {

/// The absolute path of the file that a shell would run for this name.
[[nodiscard]] std::optional<std::filesystem::path> find_executable(const std::string& name);

/// The same, but throws InputError if there is none.
[[nodiscard]] std::filesystem::path require_executable(const std::string& name);

/// Differs for each build of referee. Nothing if the system does not say.
[[nodiscard]] std::optional<std::string> own_identity();

}  // namespace referee::processes
