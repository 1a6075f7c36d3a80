#include <gmock/gmock.h>

#include "judge/programs/program.hpp"
#include "problems/registry.hpp"
#include "processes/build_cache.hpp"
#include "support/private_folders.hpp"
#include "text/error.hpp"

namespace referee::judge {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Programs : public testing::WithPrivateFolders {
 protected:
  /// The problem only gives the format.
  static Program load(const std::string& file, const std::string& problem = "inversions",
                      std::uint64_t megabytes = 256) {
    return program_from_file(file, problems::find_problem(problem)->format(),
                             {.seconds = 20, .bytes = megabytes << 20});
  }

  /// What it prints, or else what went wrong.
  static std::string output_of(const Program& program, const std::string& input = "") {
    if (program.compile_errors) return "not compiled: " + *program.compile_errors;
    const auto run = processes::Runner(program.command).run(input, program.limits);
    if (run.end == processes::Run::End::exited && run.code == 0) return run.output;
    return "failed " + std::to_string(static_cast<int>(run.end)) + ": " + run.errors;
  }

  static std::string refusal_of(const std::string& file) {
    try {
      (void)load(file);
    } catch (const text::InputError& error) {
      return error.what();
    }
    return "no refusal";
  }

  /// A C compiler that adds a letter to the file `calls` each time.
  [[nodiscard]] std::string counting_compiler() const {
    return write_script("my cc", "#!/bin/sh\nprintf x >>'" + path("calls") + "'\nexec cc \"$@\"\n");
  }

  [[nodiscard]] std::ptrdiff_t cache_entries() const {
    return std::distance(fs::directory_iterator(*processes::program_cache_folder()), {});
  }

  static constexpr const char* kHelloInC = "#include <stdio.h>\nint main() { puts(\"hello\"); }\n";
};

TEST_F(Programs, CompilesAsJudgesDo) {
  const Program cpp = load(write("a.c++", R"(#include <cstdio>
consteval int twenty() { return 20; }
#if defined(ONLINE_JUDGE) && defined(__OPTIMIZE__) && !defined(__STRICT_ANSI__)
int main() { std::printf("%d", twenty()); }
#endif)"));
  EXPECT_EQ(cpp.language, "C++");
  EXPECT_EQ(cpp.limits.seconds, 20);
  EXPECT_EQ(output_of(cpp), "20");

  const Program c = load(write("a.c", R"(#include <math.h>
#include <stdio.h>
int main() { double class; scanf("%lf", &class); printf("%.0f", cbrt(class)); })"));
  EXPECT_EQ(c.language, "C");
  EXPECT_EQ(output_of(c, "27"), "3");
}

TEST_F(Programs, CompileErrorsNameTheUsersFileAndLine) {
  EXPECT_THAT(output_of(load(write("bad.cpp", "\n\nint main() { oops; }"), "alice-game")),
              HasSubstr("not compiled: " + path("bad.cpp")));
  EXPECT_THAT(*load(write("bad.c", "\r\n\r\nint main() { oops; }")).compile_errors,
              HasSubstr(path("bad.c") + ":3:"));
  EXPECT_THAT(*load(write("bad.java", "\n\npublic class A { oops }")).compile_errors,
              HasSubstr(path("bad.java") + ":3:"));
  EXPECT_THAT(*load(write("bad.py", "\n\nprint(1 +)\n")).compile_errors,
              HasSubstr(path("bad.py") + "\", line 3"));
  EXPECT_EQ(cache_entries(), 0);
}

TEST_F(Programs, OddPathsAreOnlyPaths) {
  const fs::path before = fs::current_path();
  fs::current_path(path(""));
  for (const std::string name : {"-o a", "@it's \"$(b)\" \\\n"}) {
    write(name + ".c", kHelloInC);
    EXPECT_EQ(output_of(load(name + ".c")), "hello\n");
    write(name + ".py", "print('hello')");
    EXPECT_EQ(output_of(load(name + ".py")), "hello\n");
    write_script(name, "#!/bin/sh\necho hello");
    EXPECT_EQ(output_of(load(name)), "hello\n");
  }
  fs::current_path(before);
}

TEST_F(Programs, SourcesFromWindowsWork) {
  const auto utf16 = [](std::string_view ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char character : ascii) bytes += {character, '\0'};
    return bytes;
  };
  EXPECT_EQ(output_of(load(write("a.c", utf16(kHelloInC)))), "hello\n");
  EXPECT_EQ(output_of(load(write("b.c", std::string("\xEF\xBB\xBF") + kHelloInC))), "hello\n");
  write("word.py", "WORD = 'hello'");
  const std::string script = "import word\r\nif __name__ == '__main__':\r\n  print(word.WORD)\r\n";
  EXPECT_EQ(output_of(load(write("a.py", utf16(script)))), "hello\n");
  // What a program prints is not tidied.
  EXPECT_EQ(output_of(load(write("c.c", "#include <stdio.h>\r\nint main() { puts(\"\u2212\"); }"))),
            "\u2212\n");
}

TEST_F(Programs, WhatIsMissingIsAnErrorAndNotAVerdict) {
  EXPECT_THAT(refusal_of(path("absent.cpp")), HasSubstr("cannot read"));
  EXPECT_THAT(refusal_of(path("absent")), HasSubstr("cannot read"));
  EXPECT_THAT(refusal_of(path("tmp")), HasSubstr("is a folder"));
  EXPECT_THAT(refusal_of(write("a.hs", "")), HasSubstr("--command"));
  EXPECT_THAT(refusal_of(write_script("script", "#!/usr/bin/env no-such-interpreter\n")),
              HasSubstr("no-such-interpreter"));
  EXPECT_THROW((void)program_from_command({"no-such-command"}, {}), text::InputError);
  {
    const testing::ScopedVariable compiler("CXX", "no-such-compiler -O3");
    EXPECT_THAT(refusal_of(write("a.cpp", "")), HasSubstr("$CXX names no-such-compiler"));
  }
  const testing::ScopedVariable no_tools("PATH", path("bin"));
  EXPECT_THAT(refusal_of(write("a.java", "")), HasSubstr("javac"));
  EXPECT_THAT(refusal_of(write("a.py", "")), HasSubstr("python3"));
  write_script("bin/python3", "#!/bin/sh\necho no version is set >&2; exit 127");
  EXPECT_THAT(refusal_of(path("a.py")), HasSubstr("no version is set"));
}

TEST_F(Programs, CommandsGetTheAllowanceOfWhatTheyStart) {
  const processes::RunLimits limits{.seconds = 2, .bytes = 32 << 20};
  const Program python = program_from_command({"env", "A=b", "/usr/bin/pypy3.9", "a.py"}, limits);
  EXPECT_EQ(python.limits.seconds, 20);
  EXPECT_EQ(python.limits.seconds_asleep, 5);
  EXPECT_EQ(python.limits.bytes, 224U << 20);
  EXPECT_FALSE(python.limits.in_empty_folder);
  EXPECT_EQ(program_from_command({"java", "Main"}, limits).limits.seconds, 7);
  EXPECT_EQ(program_from_command({"cat", "python3"}, limits).limits.seconds, 2);
  EXPECT_EQ(load(write_script("script", "#!/usr/bin/env python3\n")).language, "Python");
}

TEST_F(Programs, PythonRecursesDeeplyAndLeavesNothingBehind) {
  write("own/depth.py", "DEPTH = 100000");
  const Program program = load(write("own/a.py", R"(import depth, functools, sys
sys.setrecursionlimit(10**7)
@functools.lru_cache(None)
def dive(n): return n and dive(n - 1) + 1
open("litter", "w").close()
print(dive(depth.DEPTH)))"));
  EXPECT_EQ(output_of(program), "100000\n");
  EXPECT_FALSE(fs::exists(path("own/__pycache__")));
  EXPECT_FALSE(fs::exists("litter"));
  EXPECT_TRUE(has_no_temporary_files());
}

TEST_F(Programs, JavaRunsUnderASmallLimitWhateverItsClassIsCalled) {
  const Program program =
      load(write("-my solution.java", "\xEF\xBB\xBF// caf\xE9\r\n" + std::string(R"(package a.b;
/* public class Decoy { void main( */
class Draft { public static void main(String[] a) { System.out.println(Draft.class); } }
public final class Deep {
  static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }
  static public void main(String... a) {
    int n = new java.util.Scanner(System.in).nextInt();
    System.out.println(n > 0 ? dive(n) : new long[50000000].length);
  }
})")),
           "inversions", 32);
  EXPECT_EQ(output_of(program, "1000000"), "1000000\n");
  EXPECT_THAT(output_of(program, "0"), HasSubstr(program.out_of_memory_mark.value()));
}

TEST_F(Programs, EveryEmittedClassAnswersItsExamples) {
  int classes = 0;
  for (const auto& problem : problems::built_in_problems()) {
    if (!problem->format().signature) continue;
    ++classes;
    const std::string& name = problem->info().name;
    const Program program =
        load(REFEREE_SOURCE_DIR "/src/problems/solutions/" + name + ".cpp", name);
    for (const auto& [input, output] : problem->info().examples) {
      EXPECT_EQ(output_of(program, input), output) << name;
    }
  }
  EXPECT_GT(classes, 0);
}

TEST_F(Programs, ACppClassIsBareUnlessAMainIsCompiled) {
  const std::string bare = R"cpp(#define int long long
#define result 1'0
                                 // int main() {}
                                 const char* text = R"(" int main() { )";
                                 struct AliceGame {
                                   int table[1 << 26];
                                   int main() { return 0; }
                                   int findMinimumValue(int x, int y) { return x - y + main(); }
                                 };
#ifndef ONLINE_JUDGE
                                 signed main() {}
#endif
                                 // BEGIN CUT HERE
                                 signed main() {
                                   return 1;
                                 }
                                 // END CUT HERE
  )cpp";
  EXPECT_EQ(output_of(load(write("a.cpp", bare), "alice-game"), "1000000000000 1\n"),
            "999999999999\n");
  const std::string whole = bare + "signed main() { __builtin_puts(\"own\"); }";
  EXPECT_EQ(output_of(load(write("b.cpp", whole), "alice-game"), "1 1\n"), "own\n");
  EXPECT_THAT(load(path("a.cpp"), "alice-game-easy").compile_errors.value(),
              HasSubstr("AliceGameEasy"));
}

TEST_F(Programs, AJavaClassNeedNotBePublic) {
  const Program program = load(write("a.java", R"(package contest;
class BoardFolding {
  String decoy = "void main(";
  int howMany(int n, int m, String[] rows) { return 100 * n + 10 * m + rows[1].length(); }
  // BEGIN KAWIGIEDIT TESTING
  public static void main(String[] a) {}
  // END KAWIGIEDIT TESTING
})"),
                               "board-folding");
  EXPECT_EQ(output_of(program, "2 7\n@@\n#0\n"), "272\n");
}

TEST_F(Programs, APythonClassGetsTuplesUnlessTheFileReadsForItself) {
  const std::string bare = R"(import sys
input = sys.stdin.readline
next = None
class BoardFoldingDiv2:
    def howMany(self, paper): return repr(paper)
)";
  const auto answer = [&](const std::string& text) {
    return output_of(load(write("a.py", text), "board-folding-div2"), "2 2\n10\n11\n");
  };
  EXPECT_EQ(answer(bare + "if __name__ == '__main__': print('BoardFoldingDiv2()')"),
            "('10', '11')\n");
  EXPECT_EQ(answer(bare + "print(f'{BoardFoldingDiv2().howMany(input())}')"), "'2 2\\n'\n");
  EXPECT_EQ(answer("print(1)"), "1\n");
}

TEST_F(Programs, TheCacheKnowsWhenToCompileAgain) {
  const testing::ScopedVariable compiler("CC", counting_compiler());
  write("lib/outer.h", "#include \"inner.h\"");
  write("lib/inner.h", "#define WORD \"one\"");
  const std::string file =
      write("a.c", "#include <stdio.h>\n # include \"lib/outer.h\"\nint main() { puts(WORD); }");
  EXPECT_EQ(output_of(load(file)), "one\n");
  EXPECT_EQ(output_of(load(file)), "one\n");
  EXPECT_EQ(read("calls"), "x");

  write("lib/inner.h", "#define WORD \"two\"");
  EXPECT_EQ(output_of(load(file)), "two\n");
  fs::resize_file(load(file).command.front(), 10);
  EXPECT_EQ(output_of(load(file)), "two\n");
  EXPECT_EQ(read("calls"), "xxx");

  write_script("my cc", read("my cc") + "# a new release\n");
  EXPECT_EQ(output_of(load(file)), "two\n");
  EXPECT_EQ(read("calls"), "xxxx");
}

TEST_F(Programs, FlagsInTheCompilersVariableWin) {
  const testing::ScopedVariable compiler("CC", "cc -std=c99");
  const std::string text = "#include <stdio.h>\nint main() { printf(\"%ld\", __STDC_VERSION__); }";
  EXPECT_EQ(output_of(load(write("a.c", text))), "199901");
}

TEST_F(Programs, SeveralMayCompileOneSourceAtOnce) {
  const std::string file = write("a.c", kHelloInC);
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] { EXPECT_EQ(output_of(load(file)), "hello\n"); });
  }
  threads.clear();
  EXPECT_EQ(cache_entries(), 1);
}

TEST_F(Programs, WithoutACacheTheProgramIsTemporary) {
  const testing::ScopedVariable cache("XDG_CACHE_HOME", write("not a folder", ""));
  EXPECT_EQ(output_of(load(write("a.c", kHelloInC))), "hello\n");
  EXPECT_TRUE(has_no_temporary_files());
}

TEST_F(Programs, TheCacheDropsWhatWasUsedLongestAgo) {
  const auto build = [](const std::string& key) {
    const processes::Compile large = [](const fs::path& /*sources*/, const fs::path& products) {
      processes::save_file(products / "sparse", "");
      fs::resize_file(products / "sparse", 100 << 20);
      return std::nullopt;
    };
    return processes::build_once(processes::program_cache_folder(), key, large).folder;
  };
  const fs::path first = build("first");
  const fs::path second = build("second");
  for (const fs::path& products : {first, second}) {
    fs::last_write_time(products.parent_path(),
                        fs::file_time_type::clock::now() - std::chrono::hours(1));
  }
  EXPECT_EQ(build("first"), first);
  build("third");
  EXPECT_TRUE(fs::exists(first));
  EXPECT_FALSE(fs::exists(second));
}

TEST_F(Programs, AnInterruptedCompileLeavesNothing) {
  const testing::ScopedVariable compiler(
      "CC", write_script("slow", "#!/bin/sh\nmktemp; echo $$ >'" + path("id") + "'; sleep 120"));
  const std::string file = write("a.c", kHelloInC);
  testing::interrupt([&] { load(file); }, [&] { return !read("id").empty(); }, SIGINT);
  EXPECT_TRUE(
      testing::eventually([&] { return has_no_temporary_files() && cache_entries() == 0; }));
  EXPECT_NE(::kill(std::stoi(read("id")), 0), 0);
}

}  // namespace
}  // namespace referee::judge
