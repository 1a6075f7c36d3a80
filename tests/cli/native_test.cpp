// Compiled search as a user meets it: when a compiler starts, what the cache survives, and limits.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <future>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "support/private_folders.hpp"

namespace referee::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

constexpr const char* kRules =
    "read n in 0..1e6, m in 0..1e6; state x, y; start (n, m)\n"
    "move (x - 1, y) scoring x * y % 7; move (x, y - 1) scoring (x + y) % 5; output value";
constexpr int kSide = 1200;
// No table of this is done in minutes.
constexpr const char* kVast = "1000000 1000000\n";

long long plain_value(int side) {
  std::vector<long long> row(side + 1);
  for (int x = 0; x <= side; ++x) {
    for (int y = x == 0 ? 1 : 0; y <= side; ++y)
      row[y] = std::max(x > 0 ? x * y % 7 - row[y] : LLONG_MIN,
                        y > 0 ? (x + y) % 5 - row[y - 1] : LLONG_MIN);
  }
  return row[side];
}

class NativeSearch : public WithPrivateFolders {
 protected:
  NativeSearch() { set_compiler("exec " REFEREE_COMPILER " \"$@\""); }

  void set_compiler(const std::string& command) const {
    write_script("compiler", fmt::format("#!/bin/sh\necho >> '{}'\n{}\n", path("starts"), command));
  }

  [[nodiscard]] std::size_t compiler_starts() const { return read("starts").size(); }

  /// Checks the answer, and gives what the witness says of the table.
  static nlohmann::json solve(std::vector<std::string> flags = {}, int side = kSide) {
    flags.insert(flags.begin(), {"solve", "-e", kRules, "--json"});
    const Result result = run_referee(flags, fmt::format("{0} {0}\n", side));
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(result.errors, "");
    const auto witness = nlohmann::json::parse(result.output).at("witness");
    EXPECT_EQ(witness.at("value"), plain_value(side));
    return witness.at("table");
  }

  [[nodiscard]] std::string tables() const { return path("cache/referee/tables"); }

  [[nodiscard]] fs::path cached_library() const {
    return fs::directory_iterator(tables())->path() / "products/table.so";
  }

 private:
  ScopedVariable compiler_{"CXX", path("compiler")};
};

using SlowNativeSearch = NativeSearch;

TEST_F(NativeSearch, ATinyCaseStartsNoCompiler) {
  EXPECT_EQ(solve({}, 20).at("compiled"), false);
  EXPECT_EQ(compiler_starts(), 0);
}

TEST_F(NativeSearch, ALargeCaseIsCompiledOnce) {
  const nlohmann::json table = solve();
  EXPECT_EQ(table.at("compiled"), true);
  EXPECT_EQ(table.at("loop"), "sweep");
  EXPECT_EQ(table.at("representation"), "the state as written");
  EXPECT_EQ(table.at("positions"), (kSide + 1) * (kSide + 1));
  EXPECT_EQ(solve(), table);
  EXPECT_EQ(solve({}, kSide + 1).at("compiled"), true);
  EXPECT_EQ(compiler_starts(), 1);
  EXPECT_TRUE(has_no_temporary_files());
}

TEST_F(NativeSearch, AFlagTurnsItOff) {
  EXPECT_EQ(solve({"--no-compile"}).at("compiled"), false);
  EXPECT_EQ(compiler_starts(), 0);
}

TEST_F(NativeSearch, NeedsNoCompiler) {
  for (const char* failing : {"exit 1", "exit 0", "kill -SEGV $$"}) {
    set_compiler(failing);
    EXPECT_EQ(solve().at("compiled"), false) << failing;
  }
  EXPECT_EQ(compiler_starts(), 3);
  fs::remove(path("compiler"));
  EXPECT_EQ(solve().at("compiled"), false);
}

TEST_F(NativeSearch, RebuildsADamagedCache) {
  solve();
  const std::string whole = read_file(cached_library());
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, whole.substr(0, whole.size() / 2), std::string()}) {
    processes::save_file(cached_library(), damaged);
    EXPECT_EQ(solve().at("compiled"), true);
    EXPECT_EQ(read_file(cached_library()), whole);
  }
  EXPECT_EQ(compiler_starts(), 4);
}

TEST_F(NativeSearch, RunsNothingFromACacheThatOthersMayWrite) {
  solve();
  fs::permissions(tables(), fs::perms::all);
  EXPECT_EQ(solve().at("compiled"), true);
  EXPECT_EQ(compiler_starts(), 2);
}

TEST_F(NativeSearch, NeedsNoCache) {
  // Not even root can make a folder under a file.
  write("cache", "");
  EXPECT_EQ(solve().at("compiled"), true);
  EXPECT_TRUE(has_no_temporary_files());
  fs::remove(path("cache"));
  fs::create_directories(tables());
  fs::permissions(tables(), fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_EQ(solve().at("compiled"), true);
  fs::permissions(tables(), fs::perms::owner_all);
}

TEST_F(NativeSearch, TwoProcessesShareAColdCache) {
  // Each compiler waits for the other, so that both find the cache cold.
  set_compiler(fmt::format("while [ $(wc -c < '{}') -lt 2 ]; do sleep 0.01; done\nexec {} \"$@\"",
                           path("starts"), REFEREE_COMPILER));
  auto other = std::async(std::launch::async, [] { return solve(); });
  EXPECT_EQ(solve().at("compiled"), true);
  EXPECT_EQ(other.get().at("compiled"), true);
  EXPECT_EQ(solve().at("compiled"), true);
  EXPECT_EQ(compiler_starts(), 2);
  EXPECT_EQ(std::distance(fs::directory_iterator(tables()), {}), 1);
}

TEST_F(SlowNativeSearch, StopsAtTheLimits) {
  const Result late = run_referee({"solve", "-e", kRules, "--max-time", "4"}, kVast);
  EXPECT_EQ(late.exit_code, 3);
  EXPECT_THAT(late.errors, HasSubstr("--max-time"));
  EXPECT_EQ(compiler_starts(), 1);

  const std::string keeping_all = std::string(kRules) + ", value((n / 2, m))";
  const Result full =
      run_referee({"solve", "-e", keeping_all, "--max-memory", "30MB"}, "20000 20000\n");
  EXPECT_EQ(full.exit_code, 3);
  EXPECT_THAT(full.errors, HasSubstr("--max-memory"));
}

TEST_F(SlowNativeSearch, DoesNotOutwaitItsLimitForACompiler) {
  set_compiler("exec sleep 100");
  const Result late = run_referee({"solve", "-e", kRules, "--max-time", "4"}, kVast);
  EXPECT_EQ(late.exit_code, 3);
  EXPECT_THAT(late.errors, HasSubstr("the compiler"));
}

TEST_F(NativeSearch, ShowsProgressAndEndsOnCtrlC) {
  TerminalSession session({"solve", "-e", kRules});
  session.type(kVast);
  ASSERT_TRUE(session.shows(" of 1000002000001 positions"));
  session.type("\x03");
  EXPECT_EQ(session.wait(), 128 + SIGINT);
}

TEST(SlowRepresentation, IsNamedWithTheSizeOfItsTable) {
  EXPECT_THAT(run_referee({"analyze", "leetcode/1690", "--size", "2"}).output,
              ::testing::ContainsRegex("Search at the limits: stones as .* slice; up to 1002001 "));
  const Result solved =
      run_referee({"solve", "--json", "-e",
                   "read n in 1..20; read a[n] in 1..99; state a[]\n"
                   "move without(a, i) scoring a[i] * len(a) for i in indices(a)"},
                  "14\n1 2 3 4 5 6 7 8 9 10 11 12 13 14\n");
  EXPECT_THAT(solved.output, ::testing::ContainsRegex(R"("representation":"[^"]*bit mask)"));
}

}  // namespace
}  // namespace referee::testing
