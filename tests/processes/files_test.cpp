#include "processes/files.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "processes/launcher.hpp"
#include "text/error.hpp"

namespace referee::processes {
namespace {

namespace fs = std::filesystem;

TEST(ReplaceFile, KeepsLinksAndPermissions) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "file";
  save_file(file, "old");
  fs::permissions(file, fs::perms{0640});
  fs::create_symlink("file", folder.path() / "link");
  replace_file(folder.path() / "link", "new");
  EXPECT_EQ(file_start(file, 9), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms{0640});
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
}

TEST(ReplaceFile, LeavesTheOldFileAndNothingElseIfItFails) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "own" / "file";
  save_file(file, "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{10, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  std::string error;
  try {
    replace_file(file, std::string(100, 'x'));
  } catch (const text::InputError& thrown) {
    error = thrown.what();
  }
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_TRUE(error.ends_with("File too large")) << error;
  EXPECT_EQ(file_start(file, 9), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

}  // namespace
}  // namespace referee::processes
