#include "judge/export/destination.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <system_error>
#include <vector>

#include "judge/export/containers.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::judge::exporting {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kArchiveEnding = ".zip";
constexpr const char* kTaken = "it exists, and export never overwrites";

[[noreturn]] void throw_errno() {
  throw std::system_error(errno, std::generic_category());
}

fs::path folder_holding(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// A link counts, wherever it points.
bool is_taken(const fs::path& path) {
  return fs::exists(fs::symlink_status(path));
}

/// What one export has put on the disk. All of it goes again, unless it is kept.
class Changes {
 public:
  Changes() = default;
  Changes(const Changes&) = delete;
  Changes& operator=(const Changes&) = delete;

  ~Changes() {
    std::error_code ignored;
    if (!staging_.empty()) fs::remove_all(staging_, ignored);
    for (const fs::path& path : placed_) fs::remove_all(path, ignored);
    // Only while they are empty: others may have begun to use them.
    for (; !parents_.empty(); parents_.pop_back()) fs::remove(parents_.back(), ignored);
  }

  /// A hidden folder to write in. Being inside `folder`, it is on the same file system.
  const fs::path& stage_in(const fs::path& folder) {
    make_folders(folder);
    std::string pattern = folder / ".referee-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) throw_errno();
    return staging_ = pattern;
  }

  // The name is claimed first, in a way that fails if it is taken. Unlike RENAME_NOREPLACE, that
  // also works on network file systems.
  void place(const fs::path& staged, const fs::path& target) {
    if (fs::is_directory(staged)) {
      if (::mkdir(target.c_str(), 0777) != 0) throw_errno();
    } else {
      const int claim = ::open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      if (claim < 0) throw_errno();
      ::close(claim);
    }
    if (std::rename(staged.c_str(), target.c_str()) != 0) {
      const std::error_code error(errno, std::generic_category());
      std::remove(target.c_str());
      throw std::system_error(error);
    }
    placed_.push_back(target);
  }

  void keep() {
    placed_.clear();
    parents_.clear();
  }

 private:
  void make_folders(const fs::path& folder) {
    if (is_taken(folder)) return;
    make_folders(folder_holding(folder));
    if (fs::create_directory(folder)) parents_.push_back(folder);
  }

  fs::path staging_;
  std::vector<fs::path> placed_;
  std::vector<fs::path> parents_;
};

}  // namespace

Destination::Destination(const std::string& path) : path_(path) {
  if (path.empty()) throw text::InputError("the name of the package's folder is empty");
  is_archive_ = path.ends_with(kArchiveEnding);
  // "a/" and "a/." both mean a.
  while (path_.has_parent_path() && path_.has_relative_path() &&
         (!path_.has_filename() || path_.filename() == ".")) {
    path_ = path_.parent_path();
  }
  try {
    if (is_taken(path_)) {
      is_empty_folder_ = !is_archive_ && fs::is_directory(path_) && fs::is_empty(path_);
      if (!is_empty_folder_) fail(kTaken);
    }
    fs::path nearest = path_;
    while (nearest != "." && !is_taken(nearest)) nearest = folder_holding(nearest);
    if (!fs::is_directory(nearest)) fail(text::printable(nearest.string()) + " is not a folder");
    if (::access(nearest.c_str(), W_OK | X_OK) != 0) throw_errno();
    short_name_ = (is_empty_folder_ ? fs::canonical(path_) : path_).filename();
  } catch (const std::system_error& error) {
    fail(error.code().message());
  }
  if (is_archive_) short_name_.resize(short_name_.size() - kArchiveEnding.size());
}

std::optional<std::string> Destination::name_warning() const {
  std::string good;
  for (const char character : short_name_) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::isalnum(byte) != 0) good += static_cast<char>(std::tolower(byte));
  }
  if (!good.empty() && good == short_name_) return std::nullopt;
  return fmt::format(
      "a package's name must match [a-z0-9]+, so verifyproblem will refuse {}; rename it to '{}{}'",
      text::quote(short_name_), good.empty() ? "problem" : good, is_archive_ ? kArchiveEnding : "");
}

void Destination::write(std::span<const PackageFile> files) const {
  const HeldSignals signals;
  try {
    Changes changes;
    const fs::path staged =
        changes.stage_in(is_empty_folder_ ? path_ : folder_holding(path_)) / "package";
    (is_archive_ ? write_zip : write_folder)(staged, files, signals);
    signals.stop_if_any();
    if (is_empty_folder_) {
      // The folder itself stays: it may be a mount point, or where a shell is.
      const std::set<fs::path> entries(fs::directory_iterator(staged), {});
      for (const fs::path& entry : entries) changes.place(entry, path_ / entry.filename());
    } else {
      changes.place(staged, path_);
    }
    changes.keep();
  } catch (const std::system_error& error) {
    fail(error.code() == std::errc::file_exists ? kTaken : error.code().message());
  }
}

void Destination::fail(const std::string& reason) const {
  throw text::InputError(
      fmt::format("cannot write {}: {}", text::printable(path_.string()), reason));
}

}  // namespace referee::judge::exporting
