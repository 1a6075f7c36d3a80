#include <gmock/gmock.h>

#include "judge/programs/program.hpp"
#include "judge/programs/sanitizer_report.hpp"
#include "problems/registry.hpp"
#include "support/private_folders.hpp"
#include "text/error.hpp"

namespace referee::judge {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;

class Languages : public testing::WithPrivateFolders {
 protected:
  Program load(const std::string& file, const std::string& source, const BuildOptions& options = {},
               const std::string& problem = "inversions") const {
    return program_from_file(write(file, source), problems::find_problem(problem)->format(),
                             {.seconds = 20}, options);
  }

  static std::string output_of(const Program& program, const std::string& input = "") {
    if (program.compile_errors) return "not compiled: " + *program.compile_errors;
    return processes::Runner(program.command).run(input, program.limits).output;
  }

  /// The tools that are written as scripts come first, or are all that there is.
  void use_own_tools(bool only = false) {
    search_path_.emplace("PATH", path("") + (only ? "" : std::string(":") + std::getenv("PATH")));
  }

 private:
  std::optional<testing::ScopedVariable> search_path_;
};

TEST_F(Languages, AnOlderStandardIsSuggestedAndCanBeChosen) {
  const std::string source =
      "#include <cstdio>\nint concept = 7; int main() { printf(\"%d\", concept); }";
  EXPECT_THAT(output_of(load("old.cpp", source)),
              StartsWith("not compiled: hint: it compiles with --std gnu++17"));
  EXPECT_EQ(output_of(load("old.cpp", source, {"c++11"})), "7");
  EXPECT_THAT(output_of(load("bad.cpp", "int main() { return x; }")),
              ::testing::Not(HasSubstr("hint:")));
  EXPECT_THAT([&] { load("old.cpp", source, {"-o11"}); },
              ThrowsMessage<text::InputError>(HasSubstr("expected a standard")));
  EXPECT_THAT([&] { load("a.py", "", {.sanitizes = true}); },
              ThrowsMessage<text::InputError>(HasSubstr("C or C++")));
}

TEST_F(Languages, AHeaderBesideTheSourceMayBeInAngleBrackets) {
  std::ignore = write("own.h", "#define ANSWER \"yes\"\n");
  EXPECT_EQ(
      output_of(load("a.c", "#include <own.h>\n#include <stdio.h>\nint main() { puts(ANSWER); }")),
      "yes\n");
}

TEST_F(Languages, ATopCoderClassMayLackIncludesAndLeaveAMarkOpen) {
  EXPECT_EQ(
      output_of(load("AliceGame.cpp",
                     "struct AliceGame { long long findMinimumValue(long long x, long long y) "
                     "{ return sqrt(x + y); } };\n// BEGIN CUT HERE\nint main() { test(); }\n",
                     {}, "alice-game"),
                "40 9\n"),
      "7\n");
}

TEST_F(Languages, JavaPrintsUtf8InAnyLocale) {
  const testing::ScopedVariable locale("LC_ALL", "C");
  const std::string output = output_of(load(
      "A.java", R"(class A { public static void main(String[] a) { System.out.print("é"); } })"));
  EXPECT_EQ(output, "é");
}

// The mocks take a shell script for a source.
TEST_F(Languages, EachCompilerIsCalledAndItsWordsAreKept) {
  const std::string compiler = R"(#!/bin/sh
    while [ "$1" != -o ]; do shift; done
    echo "$3: careful" >&2; grep -q echo "$3" && cp "$3" "$2" && chmod +x "$2")";
  write_script("rustc", compiler);
  write_script("go", compiler);
  use_own_tools();
  for (const std::string file : {"m.rs", "m.go"}) {
    const Program program = load(file, "#!/bin/sh\necho hello\n");
    EXPECT_EQ(output_of(program), "hello\n");
    EXPECT_THAT(program.warnings, HasSubstr(file + ": careful"));
    EXPECT_THAT(output_of(load(file, "nonsense")), StartsWith("not compiled: "));
  }
}

TEST_F(Languages, TheFirstLineChoosesPyPy) {
  write_script("pypy3", "#!/bin/sh\n[ \"$1\" = -I ] || echo from pypy\n");
  use_own_tools();
  EXPECT_EQ(output_of(load("a.py", "#!/usr/bin/env pypy3\nprint(1)\n")), "from pypy\n");
  EXPECT_EQ(output_of(load("a.py", "#!/nowhere/python\nprint(1)\n")), "1\n");
}

TEST_F(Languages, AMissingCompilerIsNamedWithItsPackage) {
  use_own_tools(/*only=*/true);
  for (const auto& each : {std::pair{"m.rs", "rustc"},
                           {"m.go", "golang-go"},
                           {"m.kt", "kotlin"},
                           {"m.js", "nodejs"},
                           {"M.java", "default-jdk-headless"}}) {
    EXPECT_THAT([&] { load(each.first, ""); },
                ThrowsMessage<text::InputError>(HasSubstr(std::string("install ") + each.second)));
  }
}

TEST(SanitizerReport, NamesTheFaultAndTheLineButNoValue) {
  EXPECT_EQ(
      sanitizer_report("a.cpp:1 debug\nx/a.cpp:8:44: runtime error: 9 * 7 overflows\n", "x/a.cpp"),
      "undefined behaviour at x/a.cpp:8");
  EXPECT_EQ(sanitizer_report("==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n"
                             " #0 in f stl.h:4\n #1 in main /home/a.cpp:12\n",
                             "a.cpp"),
            "heap-buffer-overflow at a.cpp:12");
  EXPECT_EQ(sanitizer_report("a.cpp:3: all is well\n", "a.cpp"), std::nullopt);
}

}  // namespace
}  // namespace referee::judge
