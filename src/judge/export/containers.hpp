#pragma once

#include <filesystem>
#include <span>

#include "judge/export/held_signals.hpp"
#include "judge/export/package_file.hpp"

// Each writes to a path that does not exist yet, and throws std::system_error if that fails.
namespace referee::judge::exporting {

void write_folder(const std::filesystem::path& path, std::span<const PackageFile> files,
                  const HeldSignals& signals);

/// The files lie at the archive's root, where DOMjudge looks for them. It holds no times, so the
/// same files give the same bytes.
void write_zip(const std::filesystem::path& path, std::span<const PackageFile> files,
               const HeldSignals& signals);

}  // namespace referee::judge::exporting
