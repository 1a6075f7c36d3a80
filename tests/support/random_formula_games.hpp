#pragma once

#include <optional>
#include <string>

#include "format/case_writer.hpp"
#include "format/game_format.hpp"
#include "format/generating/cases.hpp"
#include "patterns/answers/formula_solver.hpp"
#include "support/random_rules.hpp"

namespace referee::testing {

/// Rules over one number, two, a list or a word, of the kinds that contests set.
inline std::string random_formula_game(std::mt19937& random) {
  struct Kind {
    std::string head;
    std::vector<std::string> moves;
    std::vector<std::string> tails;
  };
  static const std::vector<Kind> kKinds{
      {"read n in 1..1e18; state n",
       {"n - #", "n - k for k in #..@ + 4", "n / (# + 1) if n > 0", "n - k for k in 1..n / (# + 1)",
        "k for k in (n + #) / (# + 1)..n - 1", "n - p for p in powers(# + 1, n)",
        "n - # if n % 2 == 0", "n - d for d in divisors(n + 1) if d <= #@"},
       {"", "", "; misere", "; lose if n == @"}},
      {"read a in 0..1e9, b in 0..1e9; state a, b",
       {"(a - #, b)", "(a, b - #)", "(a - k, b) for k in 1..a", "(a, b - k) for k in 1..b",
        "(a - k, b - k) for k in 1..min(a, b)", "(a - #, b - #)", "(a - # - 1, b + 1)",
        "(a / 2, b) if a > 0", "(b, a - #)"},
       {"", "", "; misere"}},
      {"read n in 1..1e5; read a[n] in 1..1e9; state sorted a[]",
       {"a[i] -= # for i in indices(a)", "without(a, i) for i in indices(a) if a[i] % 2 == 0",
        "without(a, i) for i in indices(a) if a[i] > #", "a[-1] -= k if len(a) > 0 for k in 1..#",
        "a[0] -= k if len(a) > 0 for k in 1..a[0]", "[x - 1 for x in a] if len(a) > 0",
        "without(a, i, j) for j in indices(a) for i in 0..j - 1 if (a[i] + a[j]) % 2 == 0"},
       {"", "", "; misere", "; lose if len(a) == 1"}},
      {"read n in 1..1e5; read a[n] in 1..1e9; state a[]",
       {"without(a, i) scoring a[i] for i in indices(a)", "a[1:] scoring a[0] if len(a) > 0",
        "without(a, i) scoring a[i] % (# + 1) for i in indices(a)", "a[#:] if len(a) > 0",
        "without(a, i) scoring (a[i] > # ? 1 : 0) for i in indices(a)"},
       {"; first maximizes first_score", "; first maximizes first_score - second_score",
        "; first minimizes first_score"}},
      {"read s[1..1e5] in \"01\"; state s[]",
       {"without(s, i, i + 1) for i in 0..len(s) - 2 if s[i] != s[i + 1]",
        "s[i] = '0' for i in where(s, '1')", "s[#:] if len(s) > 0 and s[0] == '1'",
        "without(s, i) for i in 0..len(s) - 2 if s[i] == s[i + 1]", "s[:-1] if len(s) > #",
        "s[:i] for i in where(s, '0')"},
       {"", "", "; misere", "; win if '1' not in s"}}};
  const Kind& kind = kKinds[random() % kKinds.size()];
  std::string rules = kind.head;
  for (auto moves = 1 + random() % 2 + (&kind == &kKinds[1] ? 1 : 0); moves > 0; --moves)
    rules += "; move " + random_choice(kind.moves, random);
  return rules + random_choice(kind.tails, random);
}

struct Comparison {
  int compared = 0;
  std::optional<std::string> wrong_at;
};

/// Compares findings with plain search on cases from the generator of `check`, which an analysis
/// does not draw from, with `steps` for each. They grow until several are out of reach.
inline Comparison compare_with_search(const std::shared_ptr<const rules::Game>& game,
                                      const patterns::Findings& findings, std::uint64_t steps) {
  constexpr int kMostMisses = 4;
  const format::InputFormat format = format::input_format_of(game);
  rules::Budget budget({.seconds = 1e6});
  search::Engine engine(*game, budget);
  search::Report report(engine, budget);
  patterns::FormulaSolver solver(findings, engine, budget);
  format::Random random(20'250'101);
  Comparison result;
  const bool has_list = !game->has_plain_state();
  for (const int shape : {0, 1, 2}) {
    for (int scale = 2, misses = 0; scale < 60 && misses < kMostMisses; ++scale) {
      const Int128 span = !has_list    ? Int128{1} << scale
                          : shape == 0 ? 2
                          : shape == 1 ? scale
                                       : Int128{1} << scale / 2;
      format::Reach reach{std::vector<Int128>(format.fields.size(), span), shape == 2 ? 3 : scale};
      if (has_list) reach.spans.front() = reach.size;
      for (int count = 0; count < 12 && misses < kMostMisses; ++count) {
        const format::Case asked = random_case(format, reach, random).value();
        engine.bind(asked);
        const auto exact = budget.attempt(steps, [&] {
          return patterns::unless_faulty([&] { return std::optional(report.lines(asked)); });
        });
        (exact ? result.compared : misses) += 1;
        if (!exact || solver.output(asked, patterns::Trust::checked, false) == exact) continue;
        result.wrong_at = write_cases(format, {&asked, 1});
        return result;
      }
    }
  }
  return result;
}

}  // namespace referee::testing
