#include "problems/games/skeleton.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "text/display.hpp"

namespace referee::problems {
namespace {

constexpr std::size_t kLongestTitle = 300;
// Well within what a rules file may hold.
constexpr std::size_t kMostSampleBytes = 500'000;
constexpr double kLargestLimit = 1e6;

constexpr const char* kGuide = R"(
# 1. The input, line by line, with the statement's limits. Without it, a case is the state.
#      cases counted in 1..100           or: cases one
#      read n in 1..1e5, k in 1..n
#      read a[n] in 1..1e9

# 2. What changes during play.
#      state n                           a list is: state a[]
#      start a                           one game for each item, side by side

# 3. The moves. Whoever has none loses, unless a line says: misere
#      move n - d for d in 1..k
#      move n / 2 if n % 2 == 0

# 4. What the judge prints when the first player wins, and when the second does.
#      print "First", "Second"

# Then: 'referee analyze' finds the pattern, 'referee emit' writes the program, and 'referee check'
# tests your own.
)";

std::string comment_line(const std::string& words) {
  return text::printable(words.substr(0, kLongestTitle));
}

bool is_stated(double amount) {
  return amount >= 1 && amount <= kLargestLimit;
}

std::string limits_text(const ProblemPage& page) {
  std::string limits;
  if (is_stated(page.milliseconds))
    limits = fmt::format("{} s", std::round(page.milliseconds) / 1000);
  if (is_stated(page.megabytes))
    limits += fmt::format("{}{:.0f} MB", limits.empty() ? "" : ", ", std::ceil(page.megabytes));
  return limits.empty() ? "# limit 2 s, 256 MB\n" : "limit " + limits + '\n';
}

/// In triple quotes. Nothing if it holds a character that a rules file cannot.
std::optional<std::string> quoted_lines(std::string lines) {
  std::erase(lines, '\r');
  const auto is_control = [](unsigned char byte) {
    return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
  };
  if (std::ranges::any_of(lines, is_control)) return std::nullopt;
  std::string quoted = "\"\"\"\n";
  for (const char character : lines) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += character;
  }
  return quoted + (quoted.ends_with('\n') ? "" : "\n") + R"(""")";
}

}  // namespace

Skeleton skeleton_for(const ProblemPage& page) {
  Skeleton made{fmt::format("# {}: {}\n{}\n{}", comment_line(page.title),
                            page.url.empty() ? "the game, in a sentence." : comment_line(page.url),
                            kGuide, limits_text(page))};
  if (page.is_interactive)
    made.notes.emplace_back("note: this problem is interactive, and referee judges no dialogue");
  if (!page.url.empty() && !(is_stated(page.milliseconds) && is_stated(page.megabytes)))
    made.notes.emplace_back("note: a limit of time or memory was missing; see the 'limit' line");
  if (page.samples.empty()) made.rules += "# sample \"7\" gives \"Second\"\n";
  std::size_t room = kMostSampleBytes;
  for (std::size_t index = 0; index < page.samples.size(); ++index) {
    const std::optional<std::string> input = quoted_lines(page.samples[index].input);
    const std::optional<std::string> output = quoted_lines(page.samples[index].output);
    const std::string sample =
        input && output ? fmt::format("sample {} gives {}\n", *input, *output) : "";
    if (sample.empty() || sample.size() > room) {
      made.notes.push_back(
          fmt::format("note: sample {} is left out, as it {}", index + 1,
                      sample.empty() ? "holds control characters" : "is too long"));
      continue;
    }
    made.rules += sample;
    room -= sample.size();
  }
  return made;
}

}  // namespace referee::problems
