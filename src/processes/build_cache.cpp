#include "processes/build_cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <map>
#include <vector>

#include "processes/files.hpp"
#include "text/error.hpp"

// An entry is a folder named by its key's hash. It holds `products` and a `record` of the whole key
// and the products' hashes, so neither a collision nor a damaged entry gives a wrong program.
// Entries come and go by renaming, and are never seen half made.
namespace referee::processes {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostCacheEntries = 200;
constexpr std::uintmax_t kMostCacheBytes = std::uintmax_t{256} << 20;
/// Another referee may still be running an entry that was used this lately.
constexpr std::chrono::minutes kCacheGrace{30};

std::map<std::string, std::uintmax_t> file_sizes_under(const fs::path& folder) {
  std::map<std::string, std::uintmax_t> sizes;
  std::error_code failure;
  for (fs::recursive_directory_iterator file(folder, failure), end; !failure && file != end;
       file.increment(failure)) {
    std::error_code not_a_file;
    const std::uintmax_t size = file->file_size(not_a_file);
    if (!not_a_file) sizes[file->path().lexically_relative(folder)] = size;
  }
  return sizes;
}

fs::path entry_for(const fs::path& cache, const std::string& key) {
  return cache / fmt::format("{:016x}", std::hash<std::string>{}(key));
}

std::string entry_record(const fs::path& entry, const std::string& key) {
  std::string record;
  for (const auto& [name, size] : file_sizes_under(entry / "products")) {
    const std::size_t hash = std::hash<std::string>{}(file_start(entry / "products" / name, size));
    record += fmt::format("{} {:x} {}\n", size, hash, name);
  }
  return record + '\n' + key;
}

bool entry_holds(const fs::path& entry, const std::string& key) {
  const std::string expected = entry_record(entry, key);
  return file_start(entry / "record", expected.size() + 1) == expected;
}

void discard_entry(const fs::path& entry, const TemporaryFolder& bin) {
  std::error_code already_gone;
  fs::rename(entry, bin.path() / entry.filename(), already_gone);
}

void trim_cache(const fs::path& cache, const TemporaryFolder& bin) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  std::error_code failure;
  for (fs::directory_iterator entry(cache, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    std::error_code gone;
    newest_first.emplace(entry->last_write_time(gone), entry->path());
  }
  std::size_t entries = 0;
  std::uintmax_t bytes = 0;
  for (const auto& [used, entry] : newest_first) {
    for (const auto& file : file_sizes_under(entry)) bytes += file.second;
    const bool fits = ++entries <= kMostCacheEntries && bytes <= kMostCacheBytes;
    if (!fits && used < fs::file_time_type::clock::now() - kCacheGrace) discard_entry(entry, bin);
  }
}

/// Makes the folder if need be. What it holds will be run, so nobody else may write to it.
bool is_private(const fs::path& cache) {
  std::error_code shows_below;
  fs::create_directories(cache.parent_path(), shows_below);
  ::mkdir(cache.c_str(), S_IRWXU);
  struct stat folder{};
  return ::stat(cache.c_str(), &folder) == 0 && folder.st_uid == ::geteuid() &&
         (folder.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// Null if programs cannot be written to the cache and run from it.
std::shared_ptr<const TemporaryFolder> workshop_in(const fs::path& cache) {
  constexpr std::uintmax_t kRoomToCompile = std::uintmax_t{16} << 20;
  struct statvfs disk{};
  if (::statvfs(cache.c_str(), &disk) != 0 || (disk.f_flag & ST_NOEXEC) != 0 ||
      disk.f_bavail * disk.f_frsize < kRoomToCompile) {
    return nullptr;
  }
  try {
    return std::make_shared<TemporaryFolder>(cache);
  } catch (const text::InputError&) {
    return nullptr;
  }
}

}  // namespace

std::optional<fs::path> program_cache_folder() {
  const auto absolute_setting = [](const char* variable) {
    const char* const value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? fs::path(value) : fs::path();
  };
  const fs::path caches = absolute_setting("XDG_CACHE_HOME");
  if (!caches.empty()) return caches / "referee/programs";
  const fs::path home = absolute_setting("HOME");
  if (!home.empty()) return home / ".cache/referee/programs";
  return std::nullopt;
}

std::optional<fs::path> find_built(const std::optional<fs::path>& cache, const std::string& key) {
  if (!cache || !is_private(*cache)) return std::nullopt;
  const fs::path entry = entry_for(*cache, key);
  if (!entry_holds(entry, key)) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  return entry / "products";
}

Build build_once(const std::optional<fs::path>& cache, const std::string& key,
                 const Compile& compile) {
  if (auto products = find_built(cache, key)) return {.folder = std::move(*products)};

  std::error_code ignored;
  const fs::path entry = entry_for(cache.value_or(""), key);
  auto workshop = cache && is_private(*cache) ? workshop_in(*cache) : nullptr;
  const bool can_keep = workshop != nullptr;
  if (!can_keep) workshop = std::make_shared<TemporaryFolder>();
  const fs::path made = workshop->path() / "entry";
  fs::create_directories(made / "products", ignored);
  auto errors = compile(workshop->path() / "sources", made / "products");
  if (errors) return {.errors = std::move(errors)};
  if (!can_keep) return {.folder = made / "products", .keeper = workshop};

  save_file(made / "record", entry_record(made, key));
  // Renaming fails where there is an entry: one that another referee has just made, or a bad one.
  fs::rename(made, entry, ignored);
  if (!entry_holds(entry, key)) {
    discard_entry(entry, *workshop);
    fs::rename(made, entry, ignored);
  }
  trim_cache(*cache, *workshop);
  if (entry_holds(entry, key)) return {.folder = entry / "products"};
  return {.folder = made / "products", .keeper = workshop};
}

}  // namespace referee::processes
