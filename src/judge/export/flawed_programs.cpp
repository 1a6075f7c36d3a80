#include "judge/export/flawed_programs.hpp"

#include <fmt/format.h>

#include "codegen/cpp_text.hpp"
#include "judge/programs/source_tokens.hpp"
#include "patterns/hasty_guesses.hpp"
#include "rules/printer.hpp"

namespace referee::judge::exporting {
namespace {

constexpr std::size_t kMostHastyRules = 3;

/// The program's opening comment, which may say that it is exact, gives way to the description.
Flaw::Attempt described(std::string_view source, std::string description) {
  while (source.starts_with("//")) source.remove_prefix(source.find('\n') + 1);
  return {codegen::comment(description) + std::string(source), std::move(description)};
}

/// A user's text stands only in literals and comments, which are no tokens.
std::string in_32_bits(const std::string& source) {
  const SourceTokens tokens(source, SourceTokens::Syntax::cpp);
  std::string narrow;
  std::size_t copied = 0;
  const auto replace = [&](std::size_t from, std::size_t to, std::string_view text) {
    narrow.append(source, copied, from - copied) += text;
    copied = to;
  };
  constexpr std::string_view kWide = "%lld";
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const auto start = static_cast<std::size_t>(tokens[index].data() - source.data());
    if (tokens.has_at(index, {"long", "long"}) && tokens[index + 2] != "case_number") {
      replace(start, source.find("long", start + 1) + 4, "int");
      ++index;
    } else if (tokens[index] == "scanf") {
      const std::size_t end = source.find(',', start);
      for (std::size_t at = start; (at = source.find(kWide, at)) < end; at += kWide.size())
        replace(at, at + kWide.size(), "%d");
    }
  }
  return narrow.append(source, copied);
}

/// A flaw that no program can have is no loss.
template <class Write>
void add_attempt(Flaw& flaw, const std::string& description, const Write& write) {
  try {
    for (const codegen::Solution& program : write())
      flaw.attempts.push_back(described(program.source, description));
  } catch (const text::LimitError&) {
    return;
  }
}

}  // namespace

std::vector<Flaw> flaws_of(const problems::Problem& problem, const std::string& accepted,
                           rules::Budget& budget) {
  Flaw narrow{"32_bits"};
  narrow.attempts.push_back(
      described(in_32_bits(accepted), "The accepted solution, with int for long long."));
  const std::shared_ptr<const rules::Game> game = problem.rules();
  if (!game) return {narrow};

  Flaw brute{"brute_force", /*is_slow=*/true};
  add_attempt(brute, "The brute force: it searches the positions just as the rules give them.",
              [&] { return codegen::search_programs(*game, budget); });
  Flaw hasty{"small_cases"};
  for (const patterns::Finding& guess : patterns::hasty_guesses(*game, budget)) {
    if (hasty.attempts.size() == kMostHastyRules) break;
    add_attempt(hasty,
                fmt::format("A rule that fits only the smallest cases: {} {}.", lead_in(guess),
                            to_text(guess.formula, *guess.game)),
                [&] { return std::array{codegen::formula_program({&guess, 1}, {}, budget)}; });
  }
  return {brute, narrow, hasty};
}

}  // namespace referee::judge::exporting
