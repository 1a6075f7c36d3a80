// Runs what the manual shows. In a `console` block, each line that starts with "$ " is a command,
// with "> " before its further lines, and what follows is all that it prints.

#include <gtest/gtest.h>

#include <sstream>

#include "cli/program.hpp"
#include "support/sources.hpp"

namespace referee::testing {
namespace {

struct Shown {
  std::string command;
  std::string printed;
};

std::vector<Shown> commands_in(const std::string& page) {
  std::vector<Shown> shown;
  std::istringstream lines(page);
  bool in_block = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      shown.push_back({line.substr(2), ""});
    } else if (in_block && line.starts_with("> ") && shown.back().printed.empty()) {
      shown.back().command += "\n" + line.substr(2);
    } else if (in_block) {
      shown.back().printed += line + "\n";
    }
  }
  return shown;
}

TEST(SlowManual, EveryCommandPrintsWhatIsShown) {
  const std::filesystem::path root = REFEREE_SOURCE_DIR;
  std::vector<std::filesystem::path> pages{root / "README.md"};
  for (const auto& page : std::filesystem::directory_iterator(root / "docs")) {
    if (page.path().extension() == ".md") pages.push_back(page);
  }
  std::size_t commands_run = 0;
  for (const auto& page : pages) {
    // A page's commands share a folder, so that one can use a file that another wrote.
    const Scratch folder;
    for (const char* shared : {"examples", "games"}) {
      std::filesystem::create_directory_symlink(root / shared, folder.path(shared));
    }
    for (const auto& [command, printed] : commands_in(read_file(page))) {
      const std::string script =
          "cd '" + folder.path("") + "'; exec 2>&1\n" + replaced(command, "scripts/run", "referee");
      EXPECT_EQ(run_shell(script).output, printed) << page << ": " << command;
      ++commands_run;
    }
  }
  EXPECT_GT(commands_run, 0U);
}

}  // namespace
}  // namespace referee::testing
