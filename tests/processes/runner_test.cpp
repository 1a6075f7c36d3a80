#include "processes/runner.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/resource.h>

#include "platform/host.hpp"
#include "processes/tool.hpp"
#include "support/private_folders.hpp"
#include "text/error.hpp"

namespace referee::processes {
namespace {

using ::testing::HasSubstr;
using RunEnd = Run::End;

/// Does what its first argument names.
constexpr const char* kSubjectSource = R"(
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static long dive(long depth) {
  volatile char frame[64];
  frame[0] = 1;
  return depth == 0 ? 0 : dive(depth - 1) + frame[0];
}
static void* dive_in_thread(void* unused) { printf("%ld\n", dive(1000000)); return unused; }
static void touch(size_t megabytes) { memset(malloc(megabytes << 20), 1, megabytes << 20); }

int main(int argc, char** argv) {
#define MODE(name) if (strcmp(argv[1], name) == 0)
  MODE("recurse") printf("%ld\n", dive(1000000));
  MODE("recurse-in-thread") {
    pthread_t thread;
    pthread_create(&thread, NULL, dive_in_thread, NULL);
    pthread_join(thread, NULL);
  }
  MODE("touch") touch(atoi(argv[2]));
  MODE("reserve") {
    return mmap(NULL, 1L << 40, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
  }
  MODE("absurd") *(volatile char*)malloc(1L << 62) = 1;
  MODE("leak") for (int step = 0; step < 2048; ++step) touch(1);
  MODE("children-touch") {
    for (int child = 0; child < 4 && fork() != 0; ++child) {}
    touch(20);
    pause();
  }
  MODE("children-share") {
    touch(40);
    for (int child = 0; child < 4 && fork() != 0; ++child) {}
    usleep(200000);
  }
  MODE("spin") for (;;) {}
  MODE("child-spins") { if (fork() == 0) for (;;) {} wait(NULL); }
  MODE("work") while (clock() < CLOCKS_PER_SEC * 0.06) {}
  MODE("seek") { fseek(stdin, 0, SEEK_END); printf("%ld\n", ftell(stdin)); }
  /* Leaves a grandchild in a session of its own, which writes its number to a file. */
  MODE("daemon") {
    int ready[2];
    pipe(ready);
    if (fork() == 0) {
      setsid();
      if (fork() != 0) _exit(0);
      FILE* note = fopen(argv[2], "w");
      fprintf(note, "%d", getpid());
      fclose(note);
      write(ready[1], "", 1);
      sleep(120);
      _exit(0);
    }
    char byte;
    read(ready[0], &byte, 1);
    if (argc > 3) sleep(120);
  }
  return 0;
}
)";

class Running : public testing::WithPrivateFolders {
 protected:
  static void SetUpTestSuite() {
    subject_folder = std::make_unique<TemporaryFolder>();
    const auto built = Tool::find("a C compiler", {"cc"})
                           .run({"-x", "c", "-", "-pthread", "-o", subject()}, kSubjectSource);
    ASSERT_EQ(compiler_complaint(built), std::nullopt);
  }
  static void TearDownTestSuite() { subject_folder.reset(); }

  static std::string subject() { return subject_folder->path() / "subject"; }

  static processes::Run run_subject(const std::string& mode, const RunLimits& limits = kAmple) {
    return Runner({subject(), mode}).run("", limits);
  }

  static processes::Run run_sh(const std::string& line, const RunLimits& limits = kAmple) {
    return Runner({"sh", "-c", line}).run("", limits);
  }

  [[nodiscard]] bool daemon_has_started() const { return !read("daemon").empty(); }
  [[nodiscard]] bool daemon_lives() const { return ::kill(std::stoi(read("daemon")), 0) == 0; }

  static constexpr std::uint64_t kMegabyte = 1 << 20;
  static constexpr RunLimits kAmple{.seconds = 60};
  static constexpr RunLimits kSmallMemory{.seconds = 60, .bytes = 64 * kMegabyte};
  static inline std::unique_ptr<TemporaryFolder> subject_folder;
};

TEST_F(Running, PassesAnyBytesThroughRunAfterRun) {
  Runner runner({"cat"});
  for (const std::string& input : {std::string(3 * kMegabyte, 'x'), std::string("\xFF\0\r\n", 4),
                                   std::string(), std::string("last")}) {
    const auto run = runner.run(input, kAmple);
    EXPECT_EQ(run.end, RunEnd::exited);
    EXPECT_TRUE(run.output == input) << input.size();
  }
}

TEST_F(Running, ReportsExitCodesSignalsAndErrors) {
  const auto failed = run_sh("echo out; echo one >/dev/stderr; echo two >/dev/stderr; exit 7");
  EXPECT_EQ(failed.end, RunEnd::exited);
  EXPECT_EQ(failed.code, 7);
  EXPECT_EQ(failed.output, "out\n");
  EXPECT_EQ(failed.errors, "one\ntwo\n");
  const auto killed = run_sh("kill -KILL 0");
  EXPECT_EQ(killed.end, RunEnd::signalled);
  EXPECT_EQ(platform::signal_name(killed.code), "SIGKILL");
  EXPECT_EQ(platform::signal_name(SIGSEGV), "SIGSEGV");
}

TEST_F(Running, InputIsAFileThatNeedNotBeRead) {
  EXPECT_EQ(Runner({subject(), "seek"}).run("12345", kAmple).output, "5\n");
  EXPECT_EQ(Runner({"cat", "/dev/stdin"}).run("12345", kAmple).output, "12345");
  EXPECT_EQ(Runner({"true"}).run(std::string(8 * kMegabyte, '1'), kAmple).end, RunEnd::exited);
}

TEST_F(Running, ArgumentsArriveAsTheyAre) {
  const auto run = Runner({"printf", "[%s]", "a b", "", "$HOME'\"", "-x"}).run("", kAmple);
  EXPECT_EQ(run.output, "[a b][][$HOME'\"][-x]");
}

TEST_F(Running, ACommandThatCannotStartIsAnErrorAndNotAVerdict) {
  for (const std::string& name : {std::string("no-such-command"), write("plain", "text"),
                                  write_script("foreign",
                                               "\x7F"
                                               "ELF")}) {
    EXPECT_THROW((void)Runner({name}).run("", kAmple), text::InputError) << name;
  }
}

TEST_F(Running, RecursionAMillionDeepRuns) {
  EXPECT_EQ(run_subject("recurse").output, "1000000\n");
  EXPECT_EQ(run_subject("recurse-in-thread").output, "1000000\n");
}

TEST_F(Running, ThreadsStartUnderALimitLargerThanTheMachine) {
  EXPECT_EQ(run_subject("recurse-in-thread", {.seconds = 60, .bytes = kMegabyte << 24}).output,
            "1000000\n");
}

TEST_F(Running, TheStackStaysWithinTheHardLimit) {
  const auto check = [] {
    const rlimit lowered{8 * kMegabyte, 16 * kMegabyte};
    ::setrlimit(RLIMIT_STACK, &lowered);
    ::_exit(run_sh("ulimit -s").output == "16384\n" ? 0 : 1);
  };
  EXPECT_EXIT(check(), ::testing::ExitedWithCode(0), "");
}

TEST_F(Running, RefereesOwnMemoryIsNotTheProgramsPeak) {
  const std::string table(128 * kMegabyte, 'x');
  const auto run = Runner({subject(), "touch", "20"}).run("", kSmallMemory);
  EXPECT_EQ(run.end, RunEnd::exited);
  EXPECT_GT(run.peak_bytes, 18 * kMegabyte);
  EXPECT_LT(run.peak_bytes, 30 * kMegabyte);
  EXPECT_EQ(table.find('y'), std::string::npos);
}

TEST_F(Running, OnlyResidentMemoryCounts) {
  EXPECT_EQ(Runner({subject(), "touch", "70"}).run("", kSmallMemory).end, RunEnd::memory);
  const auto reserved = run_subject("reserve", kSmallMemory);
  EXPECT_EQ(reserved.end, RunEnd::exited);
  EXPECT_EQ(reserved.code, 0);
  EXPECT_EQ(run_subject("absurd", kSmallMemory).end, RunEnd::signalled);
}

TEST_F(Running, ARunawayAllocationIsStopped) {
  const auto run = run_subject("leak", kSmallMemory);
  EXPECT_EQ(run.end, RunEnd::memory);
  EXPECT_LT(run.peak_bytes, 1024 * kMegabyte);
}

TEST_F(Running, ChildrensMemoryAddsUpButSharedPagesCountOnce) {
  EXPECT_EQ(run_subject("children-touch", kSmallMemory).end, RunEnd::memory);
  EXPECT_EQ(run_subject("children-share", kSmallMemory).end, RunEnd::exited);
}

TEST_F(Running, AShortCpuLimitHoldsForChildrenToo) {
  for (const char* mode : {"spin", "child-spins"}) {
    const auto run = run_subject(mode, {.seconds = 0.1});
    EXPECT_EQ(run.end, RunEnd::cpu_time) << mode;
    EXPECT_GT(run.seconds, 0.1);
    EXPECT_LT(run.seconds, 0.9);
  }
}

TEST_F(Running, ASleeperMeetsTheWallLimitAndLeavesNoProcess) {
  const auto run = Runner({subject(), "daemon", path("daemon"), "stay"}).run("", {.seconds = 0.1});
  EXPECT_EQ(run.end, RunEnd::wall_time);
  EXPECT_FALSE(daemon_lives());
}

TEST_F(Running, SleepCanHaveALimitOfItsOwn) {
  EXPECT_EQ(run_sh("sleep 30", {.seconds = 60, .seconds_asleep = 0.1}).end, RunEnd::wall_time);
}

TEST_F(Running, WaitingForACoreIsNotATimeOut) {
  // On one core, 24 runs of 0.06 s take longer than the wall limit of 1.3 s.
  cpu_set_t one_core;
  CPU_ZERO(&one_core);
  CPU_SET(::sched_getcpu(), &one_core);
  std::vector<std::jthread> crowd(24);
  for (std::jthread& thread : crowd) {
    thread = std::jthread([&] {
      ::sched_setaffinity(0, sizeof one_core, &one_core);
      EXPECT_EQ(run_subject("work", {.seconds = 0.15}).end, RunEnd::exited);
    });
  }
}

TEST_F(Running, NoProcessOutlivesAProgramThatExits) {
  Runner runner({subject(), "daemon", path("daemon")});
  EXPECT_EQ(runner.run("", kAmple).end, RunEnd::exited);
  EXPECT_FALSE(daemon_lives());
}

TEST_F(Running, CancellingEndsOneRunOnly) {
  Runner runner({"sh", "-c", R"(read word; [ $word = quick ] || "$0" daemon "$1" stay)", subject(),
                 path("daemon")});
  std::stop_source source;
  const std::jthread canceller([&] {
    testing::eventually([&] { return daemon_has_started(); });
    source.request_stop();
  });
  EXPECT_EQ(runner.run("slow\n", kAmple, source.get_token()).end, RunEnd::cancelled);
  EXPECT_FALSE(daemon_lives());
  EXPECT_EQ(runner.run("quick\n", kAmple, source.get_token()).end, RunEnd::cancelled);
  EXPECT_EQ(runner.run("quick\n", kAmple).end, RunEnd::exited);
}

TEST_F(Running, NothingStaysWhenRefereeIsKilled) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    write("daemon", "");
    const auto work = [&] {
      (void)Runner(
          {"sh", "-c", R"(touch litter; "$0" daemon "$1" stay)", subject(), path("daemon")})
          .run("", {.seconds = 60, .in_empty_folder = true});
    };
    testing::interrupt(work, [&] { return daemon_has_started(); }, signal);
    EXPECT_TRUE(testing::eventually([&] { return has_no_temporary_files(); })) << signal;
    EXPECT_FALSE(daemon_lives()) << signal;
  }
}

TEST_F(Running, EachRunHasAnEmptyFolderIfItAsks) {
  write("kept/file", "precious");
  {
    Runner runner({"sh", "-c", R"(ls -A; mkdir -p a/b; ln -s "$0" a/b/link; chmod 0 a; mktemp >b)",
                   path("kept")});
    for (int round = 0; round < 2; ++round) {
      const auto run = runner.run("", {.seconds = 60, .in_empty_folder = true});
      EXPECT_EQ(run.output + run.errors, "");
    }
  }
  EXPECT_TRUE(has_no_temporary_files());
  EXPECT_EQ(read("kept/file"), "precious");
  EXPECT_EQ(run_sh("pwd -P").output, std::filesystem::current_path().string() + "\n");
}

TEST_F(Running, EndlessOutputIsCapped) {
  const auto run = Runner({"yes"}).run("", {.seconds = 60, .output_bytes = 100'000});
  EXPECT_EQ(run.end, RunEnd::output);
  EXPECT_EQ(run.output.size(), 100'000U);
  EXPECT_EQ(run_sh("printf abc", {.seconds = 60, .output_bytes = 3}).end, RunEnd::exited);
  EXPECT_EQ(run_sh("printf abcd", {.seconds = 60, .output_bytes = 3}).end, RunEnd::output);
}

TEST_F(Running, LongErrorsKeepTheirEndsAndAreNotJudged) {
  const auto run = run_sh("seq 300000 >&2; echo fine", {.seconds = 60, .output_bytes = 100});
  EXPECT_EQ(run.end, RunEnd::exited);
  EXPECT_EQ(run.output, "fine\n");
  EXPECT_LT(run.errors.size(), 40'000U);
  std::string tail;
  for (int number = 298'000; number <= 300'000; ++number) tail += std::to_string(number) + '\n';
  EXPECT_TRUE(run.errors.starts_with("1\n2\n3\n"));
  EXPECT_TRUE(run.errors.ends_with(tail));
}

TEST_F(Running, AProgramInheritsNoSignalSettingsDescriptorsOrCoreDumps) {
  const platform::Descriptor leaked(::fcntl(STDERR_FILENO, F_DUPFD, 20));
  const auto before = std::signal(SIGPIPE, SIG_IGN);
  EXPECT_EQ(run_sh("kill -PIPE $$").end, RunEnd::signalled);
  std::signal(SIGPIPE, before);
  EXPECT_THAT(Runner({"cat", "/proc/self/status"}).run("", kAmple).output,
              HasSubstr("SigBlk:\t0000000000000000"));
  // The fourth is the listing's own.
  EXPECT_EQ(Runner({"ls", "/proc/self/fd"}).run("", kAmple).output, "0\n1\n2\n3\n");
  EXPECT_EQ(run_sh("ulimit -c").output, "0\n");
}

TEST_F(Running, TheLauncherLoadsOnlyLibc) {
  const std::string libraries = run_sh("cat /proc/$PPID/maps").output;
  EXPECT_THAT(libraries, HasSubstr("libc"));
  EXPECT_THAT(libraries, ::testing::Not(::testing::ContainsRegex("libstdc|libasan")));
}

TEST_F(Running, RunnersOnSeveralThreadsKeepApart) {
  std::vector<std::jthread> threads(4);
  for (std::size_t index = 0; index < threads.size(); ++index) {
    threads[index] = std::jthread([index] {
      Runner runner({"cat"});
      for (std::size_t round = 0; round < 25; ++round) {
        const std::string input = std::to_string(index * 100 + round);
        EXPECT_EQ(runner.run(input, kAmple).output, input);
      }
    });
  }
}

}  // namespace
}  // namespace referee::processes
