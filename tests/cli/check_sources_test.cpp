// Where the answers of a check come from: a trusted program, a checker, a guess, or nowhere.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace referee::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string kListOfNumbers = "cases one; read n in 1..2000; read a[n] in 1..1e9";
// It has no exact answers past a few dozen, and its formula is only checked.
const std::string kDifferences =
    "cases one; read n in 2..100; read a[n] in 1..1e9; promise distinct(a); state sorted a[]; "
    "move a + [y - x] for x in a for y in a if x < y and y - x not in a";

class Sources : public ::testing::Test {
 protected:
  /// A program in C, whose statements see the numbers `n` and `a[0..n)`.
  std::string program(const std::string& name, const std::string& statements) const {
    return scratch_.write(
        name + ".c",
        "#include <stdio.h>\n#include <stdlib.h>\n"
        "long long n, a[2000], sum, most, common;\n"
        "long long gcd(long long x, long long y) { return y ? gcd(y, x % y) : x; }\n"
        "int main(void) {\n"
        "  if (scanf(\"%lld\", &n) != 1) return 1;\n"
        "  for (int i = 0; i < n && scanf(\"%lld\", a + i) == 1; ++i)\n"
        "    sum += a[i], most = a[i] > most ? a[i] : most, common = gcd(common, a[i]);\n" +
            statements + "\n}\n");
  }

  std::string adder() const { return program("adder", R"(printf("%lld\n", sum);)"); }

  static Result check(const std::string& rules, std::vector<std::string> words) {
    words.insert(words.begin(), {"check", "-e", rules});
    return run_referee(words);
  }

  Scratch scratch_;
};
using SlowSources = Sources;

TEST_F(SlowSources, ATrustedProgramAnswersRulesThatOnlyRead) {
  const Result right = check(kListOfNumbers, {adder(), "--against", adder(), "--json"});
  EXPECT_THAT(right.output,
              AllOf(HasSubstr(R"("verdict":"AC")"), HasSubstr(R"("reaches_limits":true)")));

  const std::string skips = program("skips", R"(printf("%lld\n", sum - (n > 2 && a[2] > 6));)");
  const auto wrong =
      nlohmann::json::parse(check(kListOfNumbers, {skips, "--against", adder(), "--json"}).output);
  EXPECT_EQ(wrong.at("input"), "3\n1 1 7\n");
  EXPECT_EQ(wrong.at("expected"), "9\n");
  EXPECT_THAT(run_shell(wrong.at("repeat")).output, StartsWith("WA: "));

  EXPECT_THAT(check(kListOfNumbers, {adder()}).errors, HasSubstr("need a 'state' line"));
}

TEST_F(SlowSources, ATrustedClassAnswersForAMethodWithNoRules) {
  const std::string slow =
      scratch_.write("slow.py", "class Solution:\n  def f(self, a): return len(a) == 2\n");
  const std::string fast = scratch_.write(
      "fast.cpp", "struct Solution { bool f(vector<int>& a) { return a.size() >= 2; } };");
  EXPECT_THAT(check("cases one; read n in 1..3; read a[n] in 1..2; method Solution.f(a)",
                    {fast, "--against", slow})
                  .output,
              AllOf(HasSubstr("a = [1,1,1]"), HasSubstr("found 'true', expected 'false'")));
}

TEST_F(Sources, ATrustedProgramIsKeptToWhatItAnswers) {
  const std::string frail = program("frail", R"(if (n > 10) abort(); printf("%lld\n", sum);)");
  EXPECT_THAT(check(kListOfNumbers, {adder(), "--against", frail}).output,
              AllOf(StartsWith("AC: "), HasSubstr("the trusted program gets RE, killed by SIGABRT"),
                    HasSubstr("had no answers")));
  const Result broken = check(kListOfNumbers, {adder(), "--against", program("dead", "abort();")});
  EXPECT_EQ(broken.exit_code, 2);
  EXPECT_THAT(broken.errors, HasSubstr("fails on the smallest input"));
}

TEST_F(Sources, ACheckerJudgesAsTestlibsDo) {
  const auto checked_by = [&](const std::string& script) {
    const std::string checker = scratch_.write("checker", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(checker, std::filesystem::perms::owner_all);
    return check("cases one; read n in 1..2; read a[n] in 1..3",
                 {program("more", R"(printf("%lld\n", sum + 1);)"), "--against", adder(),
                  "--checker", checker});
  };
  EXPECT_THAT(checked_by(R"x([ "$(cat "$2")" -gt "$(cat "$3")" ])x").output, StartsWith("AC: "));
  EXPECT_THAT(checked_by(R"(head -n 1 "$1" >&2; exit 1)").output,
              AllOf(StartsWith("WA: "), HasSubstr("the checker says: 1")));
  EXPECT_THAT(checked_by("exit 2").output, StartsWith("PE: "));
  const Result failed = checked_by("echo 'FAIL no answer' >&2; exit 3");
  EXPECT_EQ(failed.exit_code, 2);
  EXPECT_THAT(failed.errors, HasSubstr("the checker failed: exit code 3; FAIL no answer"));
}

TEST_F(SlowSources, TestsReachTheLimitsWithoutAnswers) {
  const std::string right = R"(puts((most / common - n) % 2 ? "First" : "Second");)";
  const auto report_of = [&](const std::string& fault, std::vector<std::string> more = {}) {
    more.insert(more.end(), {program("solution", fault + right), "--json"});
    return nlohmann::json::parse(check(kDifferences, more).output);
  };
  const auto accepted = report_of("");
  EXPECT_EQ(accepted.at("verdict"), "AC");
  EXPECT_EQ(accepted.at("reaches_limits"), false);

  const auto crashed = report_of("if (n > 90 && most > 1e8) abort();");
  EXPECT_EQ(crashed.at("verdict"), "RE");
  EXPECT_THAT(crashed.at("input").get<std::string>(), StartsWith("91\n"));
  EXPECT_EQ(crashed.at("expected"), nullptr);
  EXPECT_THAT(report_of(R"(if (n > 90 && most > 1e8) puts("Hm");)").at("detail").get<std::string>(),
              HasSubstr("found 'Hm', expected an answer such as 'First'"));

  const auto guessed = report_of("if (n > 90 && most > 1e8) ++n;", {"--unproved"});
  EXPECT_EQ(guessed.at("verdict"), "WA");
  EXPECT_EQ(guessed.at("expected"), nullptr);
  EXPECT_TRUE(guessed.contains("guessed"));
}

TEST_F(SlowSources, SanitizersGiveTheLineAndASmallInput) {
  const std::string rules = "cases one; read n in 1..50; read a[n] in 1..9";
  const std::string past_end = program("past_end", R"(int* b = malloc(20 * sizeof(int));
    volatile int* c = b; c[n] = 1; printf("%lld\n", sum);)");
  const auto report = nlohmann::json::parse(
      check(rules, {past_end, "--against", adder(), "--sanitize", "--json"}).output);
  EXPECT_THAT(report.at("detail").get<std::string>(), ::testing::EndsWith("past_end.c:10"));
  EXPECT_THAT(report.at("input").get<std::string>(), StartsWith("20\n"));

  const std::string leaky =
      program("leaky", R"(void* volatile b = malloc(9); b = 0; printf("%lld\n", sum);)");
  EXPECT_THAT(check(rules, {leaky, "--against", adder(), "--sanitize"}).output, StartsWith("AC: "));
}

TEST_F(Sources, AFailureShowsTheCompilersWarningsAndCaseMayBeIgnored) {
  const std::string loud = program("loud", R"(printf("%d ", sum); puts("YES");)");
  const std::string quiet = program("quiet", R"(printf("%lld yes\n", sum);)");
  const std::string rules = "cases one; read n in 1..2; read a[n] in 1..3";
  EXPECT_THAT(check(rules, {loud, "--against", quiet}).output,
              AllOf(StartsWith("WA: "), HasSubstr("the compiler's warnings:"), HasSubstr("%d")));
  EXPECT_THAT(check(rules, {loud, "--against", quiet, "--ignore-case"}).output, StartsWith("AC: "));
}

TEST_F(SlowSources, AHangIsShrunkToItsOneCase) {
  const std::string hang = scratch_.write("hang.c", R"(#include <stdio.h>
    int main(void) {
      for (volatile long long n; scanf("%lld", &n) == 1; puts(n % 4 ? "First" : "Second"))
        while (n > 3000) {}
    })");
  EXPECT_THAT(
      check("read n in 1..1e4; state n; move n - k for k in 1..3", {hang, "--time", "1"}).output,
      AllOf(StartsWith("TLE: "), HasSubstr("input, shrunk:\n  3001\n")));
}

}  // namespace
}  // namespace referee::testing
