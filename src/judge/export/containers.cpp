#include "judge/export/containers.hpp"

#include <minizip/zip.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string_view>
#include <system_error>

namespace referee::judge::exporting {
namespace {

/// How much is compressed between two looks at the signals.
constexpr std::size_t kZipPiece = std::size_t{1} << 18;

void require_success(bool succeeded) {
  if (!succeeded) throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
}

void open_zip_entry(zipFile archive, const std::string& path) {
  constexpr uLong kMadeOnUnix = 3 << 8 | 20;
  constexpr uLong kFirstDayOf1980 = uLong{1} << 21 | uLong{1} << 16;
  // Digits shrink by only a tenth more at the default level, which takes five times as long.
  constexpr int kLevel = Z_BEST_SPEED;
  constexpr int kMemoryLevel = 8;
  zip_fileinfo entry{};
  entry.dosDate = kFirstDayOf1980;
  entry.external_fa = uLong{S_IFREG | 0644} << 16;
  require_success(zipOpenNewFileInZip4(archive, path.c_str(), &entry, nullptr, 0, nullptr, 0,
                                       nullptr, Z_DEFLATED, kLevel, /*raw=*/0, -MAX_WBITS,
                                       kMemoryLevel, Z_DEFAULT_STRATEGY, nullptr, 0, kMadeOnUnix,
                                       0) == ZIP_OK);
}

}  // namespace

void write_folder(const std::filesystem::path& path, std::span<const PackageFile> files,
                  const HeldSignals& signals) {
  for (const auto& [name, content] : files) {
    signals.stop_if_any();
    const std::filesystem::path target = path / name;
    std::filesystem::create_directories(target.parent_path());
    std::FILE* file = std::fopen(target.c_str(), "wbx");
    require_success(file != nullptr);
    const bool is_written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
    require_success(std::fclose(file) == 0 && is_written);
  }
}

void write_zip(const std::filesystem::path& path, std::span<const PackageFile> files,
               const HeldSignals& signals) {
  errno = 0;
  const auto close = [](zipFile opened) { return zipClose(opened, nullptr); };
  std::unique_ptr<void, decltype(close)> archive(zipOpen64(path.c_str(), APPEND_STATUS_CREATE));
  require_success(archive != nullptr);
  for (const auto& [name, content] : files) {
    open_zip_entry(archive.get(), name);
    for (std::size_t start = 0; start < content.size(); start += kZipPiece) {
      signals.stop_if_any();
      const std::string_view piece = std::string_view(content).substr(start, kZipPiece);
      require_success(zipWriteInFileInZip(archive.get(), piece.data(),
                                          static_cast<unsigned>(piece.size())) == ZIP_OK);
    }
    require_success(zipCloseFileInZip(archive.get()) == ZIP_OK);
  }
  require_success(close(archive.release()) == ZIP_OK);
}

}  // namespace referee::judge::exporting
