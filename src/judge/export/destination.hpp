#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "judge/export/package_file.hpp"

namespace referee::judge::exporting {

/// Where a package goes: a new or empty folder, or a new archive if the name ends in `.zip`.
class Destination {
 public:
  /// Throws InputError if the place is taken or cannot be written to. It changes nothing.
  explicit Destination(const std::string& path);

  /// Contest systems take the problem's short name from the folder's or the archive's.
  [[nodiscard]] const std::string& short_name() const { return short_name_; }
  [[nodiscard]] bool is_archive() const { return is_archive_; }
  /// If the short name does not match `[a-z0-9]+`, a warning that gives one that does.
  [[nodiscard]] std::optional<std::string> name_warning() const;

  /// Writes all the files and any missing parent folders, or else nothing, also at Ctrl-C.
  /// It replaces nothing, even what has appeared since the constructor looked. Throws InputError.
  void write(std::span<const PackageFile> files) const;

 private:
  [[noreturn]] void fail(const std::string& reason) const;

  std::filesystem::path path_;
  std::string short_name_;
  bool is_archive_ = false;
  bool is_empty_folder_ = false;
};

}  // namespace referee::judge::exporting
