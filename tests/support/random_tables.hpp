#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "format/game_format.hpp"
#include "format/generating/cases.hpp"
#include "rules/parser.hpp"
#include "search/report.hpp"
#include "support/random_rules.hpp"

// Random games of each kind that has a representation or a loop of its own.
namespace referee::testing {

struct TableKind {
  const char* name;
  std::vector<std::string> states;  // each with its opening
  std::vector<std::string> moves;
  std::vector<std::string> endings;
  std::vector<std::string> scores;
  std::vector<std::string> questions;  // where ? stands for one
};

inline void PrintTo(const TableKind& kind, std::ostream* out) {
  *out << kind.name;
}

inline const std::vector<TableKind> kTableKinds{
    {"Heap",
     {"x; start m", "x; start 3 * m + w", "x; start m + 1"},
     {"x - #",
      "x - k for k in #..1@",
      "x - k for k in {#, @ + 1}",
      "x - k for k in 1..x / #",
      "k for k in (x + 3) / 4..x - 1",
      "x - k * k for k in 1..isqrt(x)",
      "x - k * k for k in 1..30",
      "x - d for d in divisors(x + 1) if d > 1",
      "x - p for p in primes(1e6)",
      "x - p for p in powers(# + 1, x)",
      "x - d for d in digits(x) if d > 0",
      "x / p for p in prime_factors(x + 1) if x > 0",
      "x - k - 1 for k in a",
      "x - k for k in c + 1..w + 1",
      "x - k for k in 1..x",
      "x - # * k for k in 1..20",
      "x - k for k in x % 7 + 1..x % 5 + 20",
      "x / 2 if x % # == 0 and x > 0",
      "x - 1 - abs(9 / (x - 1@))",
      "x - 1 - a[x % 6]",
      "x - 1 - x ** 2@ % 3"},
     {"x == @", "x < #", "x % 17 == #", "x == w", "x in 20..2@ or x == 70"},
     {"1", "x % 5 - 2", "c - x", "x * x"},
     {"?(k) for k in 0..m", "?(m / 2), ?"}},
    {"Rising",
     {"x; start 0", "x; start c + 1", "signed x; start -w"},
     {"x + k for k in 1..#", "x + k for k in #..2@", "x + 1 + abs(x)", "x + k for k in 1..m - x",
      "x + p for p in {2, 3, @ + 1}"},
     {},
     {"1", "x % 7 - 3", "x"},
     {"?(k) for k in 0..m / 2"}},
    {"Board",
     {"x, y; start (n + c, m)", "x, y; start (m / 3, w)", "x, y; start (m / 2, m / 2)"},
     {"(x - 1, y)",
      "(x, y - #)",
      "(x, y - @ - 1)",
      "(x - #, y - @)",
      "(x - k, y) for k in 1..x",
      "(x, y - k) for k in 1..y",
      "(x - k, y - k) for k in 1..min(x, y)",
      "(x - k, y - 2 * k) for k in 1..999",
      "(x - k, y - k) for k in 1..min(1@, x, y)",
      "(x - 1, y + #) if y + 4 < w",
      "(x - 2, y - k) for k in 0..1@",
      "(x - 1, y - 1) if x % 2 == 0",
      "(x, y - 2) if (x + y) % 3 > 0",
      "(x - i, y - j) for i in 0..1 for j in 0..2 if i + j > 0",
      "(y, x - 1)",
      "(x - k, min(# * k, w)) for k in 1..min(x, y)",
      "(x - k, k) for k in #..y / 2",
      "(x - 1, y / 2)",
      "(x, y - k * x) for k in 1..y if x > 0",
      "(x - 1 - k, y - c) for k in a",
      "(x - 1, y) if y > w / 2",
      "(x - 1, y - abs(5 / (y - 3)))"},
     {"x == 0", "y == @", "x + y < @", "x == y", "x == 0 and y == 0", "x * y % 13 == #"},
     {"1", "x - y", "(x * y) % 5"},
     {"?((i, j)) for i in 0..n for j in {0, m / 2, m}"}},
    {"Grid",
     {"r = 0, s = 0", "r = 0, s = 0, t = c"},
     {"r += 1 if r + 1 < n and g[r + 1][s % 3] == '.'", "s += 1 if s + 1 < m",
      "s += k for k in 1..2@ if s + k < m",
      "r += k, s += k for k in 1..99 if r + k < n and s + k < m",
      "r += 1, s += # if r + 1 < n and s + 4 < m", "r += k for k in 1..n - 1 - r",
      "s += 1 if s < m and b[s] > -#", "s += 1 if b[s] != @"},
     {"r == n - 1", "s == w", "r + s > m"},
     {"g[r][0] == '#' ? 1 : -1", "sum(b[s:s + 3])", "s - r", "sum(b[i] for i in 0..min(s, m) - 1)"},
     {}},
    {"Sum",
     {"x; start m", "x; start [m, w / 2]", "x; start [k * 9 for k in a]",
      "x; start [m for i in 1..c]"},
     {"[k, x - # - k] for k in 0..x", "[k, x - k] for k in 1..x - 1 if k != x - k",
      "x - k for k in 1..x", "x - k for k in #..2@",
      "[x / 2 for i in 1..#] if x > 2 and x % 2 == 0", "x % 2 == 0 ? [x - 1, x - 3] : x - #",
      "[k, x - 2 * k - 1] for k in 0..x", "[x - i - # for i in 1..2]", "[] if x == c", "x - c - 1",
      "[k, x - k] for k in 1..x - 1 if k % 3 == 1", "[x - 1, x / (x - 9) ** 2 - 1]"},
     {"x == @", "x == c + 20"},
     {},
     {"grundy(k) for k in 0..m", "?([k, m]) for k in 0..c"}},
    {"Cuts",
     {"x, y; start (n + c, m / 8)"},
     {"[(k, y), (x - k, y)] for k in 1..x - 1", "[(x, k), (x, y - k)] for k in #..y - 1",
      "(x, y - k) for k in 1..1@", "(x - 1, y / 2)", "(x - 1, k % 3) for k in 0..y",
      "[(k, y), (x - k, y)] for k in 0..x if 2 * k != x and k > 0 and k < x"},
     {"x == 1 and y == 1"},
     {},
     {"grundy"}},
    {"Graph",
     {"x; start 1", "x; start n"},
     {"v[e] for e in where(u, x)", "u[e] for e in where(v, x) if a[e] > #",
      "y for y in neighbors(u, v, x)", "x % n + 1 if x in a", "x - 1 if x > #", "x if x == c",
      "v[x - 1]"},
     {"x == c", "x == n"},
     {"x"},
     {"?(s) for s in 1..n", "length(s) for s in 1..n"}},
    {"Ring",
     {"x; start m % (w + 2)"},
     {"(x + k) % (w + 2) for k in a", "(x + #) % (w + 2)", "(x - @) % (w + 2) if x % # == 0",
      "(x + k) % (w + 2) for k in 1..c"},
     {"x == 0", "x == c", "x % 9 == #"},
     {},
     {"?(k) for k in 0..w + 1", "length(k), length(k, second) for k in 0..w + 1"}},
    {"Slice",
     {"signed b[]", "signed q[] = b[c:]", "sorted signed b[]", "a[]"},
     {"$[1:] if len($) > 0", "$[:-1] if $ != []", "$[k:] for k in 1..min(#, len($))",
      "$[k + 1:] for k in indices($)", "$[1:-1] if len($) > 1 and $[0] <= $[-1]",
      "rest for rest in [$[2:], $[:-#]] if len($) > 1", "[] if len($) == #",
      "$[:k] for k in indices($) if $[k] > @ - 4", "$[1:] if $[0] > -9",
      "$[len($) - 3:] if len($) > 3 or len($) == 1", "$[#:]",
      "len($) % 2 == 0 ? $[1:] : $[:-1] if len($) > 0"},
     {"len($) == #", "sum($) == @", "$ == [#]", "# in $[:2]"},
     {"sum($)", "len($) > 0 ? $[0] : 0", "count(x > 0 for x in $)", "sum($[:3])", "$[-1]"},
     {}},
    {"Mask",
     {"a[]", "sorted a[]", "q[] = indices(a)", "a[], t = 0", "a[], t = m / 8"},
     {"$ = without($, i) for i in indices($) if $[i] != #",
      "$ = without($, i, j) for i in indices($) for j in 0..i - 1 if $[i] >= $[j]",
      "$ = without($, i) for i in indices($) if i % 2 == 0 or len($) < 3",
      "$ = without($, 0) if len($) > 0 and sum($) % 2 == 0",
      "$ = [x for x in $ if x % y != 0] for y in 1..3 if y in $",
      "$ = [x for x in $ if x < y] for y in $",
      "$ = without($, i) for i in 1..len($) - 1 if $[i - 1] <= $[i]",
      "$ = without($, c) if len($) > 1"},
     {"len($) == #", "sum($) < #", "all(x > 1 for x in $)"},
     {"len($)", "sum($)", "max($ + [0])"},
     {}},
    {"Total",
     {"a[], t = 0", "a[], t = m / 8", "a[], t = 0, side = 0"},
     {"a = without(a, i), t += a[i] for i in indices(a)",
      "a = without(a, i), t -= a[i] for i in indices(a)",
      "a = without(a, i), t += 1 for i in indices(a) if a[i] != t",
      "a = a[1:], t += 1 if len(a) > 0", "a = a[:-1], t += a[-1] if len(a) > 0"},
     {"t > @", "len(a) == 1"},
     {"", "", "1"},
     {}},
    {"Marks",
     {"g[][]"},
     {"g[i][j] = '#' for i in 0..n - 1 for j in 0..2 if g[i][j] == '.' and (i + j) % # == 0",
      ("g[i][j] = '#', g[i][j + 1] = '#' for i in indices(g) for j in 0..1 if g[i][j] == '.' and "
       "g[i][j + 1] == '.'"),
      ("g[i][j] = 'o', g[i + 1][j] = 'o' for i in 0..n - 2 for j in 0..2 if g[i][j] == '.' and "
       "g[i + 1][j] == '.'"),
      "g[i][0] = '.' for i in indices(g) if g[i][0] == '#' and g[i][1] == '#'",
      "g[c][-1] = 'o' if g[0][0] == '.'"},
     {"all(x != '.' for x in g[0])", "g[-1][1] == 'o'"},
     {"g[0][0] == '.' ? 2 : 1"},
     {}},
    {"Stretches",
     {"a[]", "q[] = [x / 2 for x in a] + [0] * (m / 16)", "signed q[] = [x / 4 for x in b[:14]]"},
     {"$[i] = # for i in indices($) if $[i] == 0",
      "$[i] = k for i in 1..len($) - 2 if $[i] == 0 for k in 1..2 if 3 - k not in $[i - 1:i + 2]",
      "$[i] = 1, $[i + 1] = # for i in indices($) if $[i:i + 2] == [0, 0]",
      "$[i] = # for i in indices($) if $[i] == 0 and (i == 0 or $[i - 1] != #)",
      "$[i] = 2, $[i - 1] = 1 for i in 1..len($) - 1 if $[i] == 0 and $[i - 1] == 0 and i % # == 0",
      "$[i] = 1 + abs($[i + 1]) % 3 for i in 0..len($) - 2 if $[i] == 0",
      "$[i] = 1 for i in indices($) if $[i] == 0 and $[i + 1] != #",
      "$[i] = 1 for i in 0..len($) - 3 if $[i] == 0 and $[i + 2] == 0",
      "$[i] = c for i in indices($) if $[i] == 0 and c > 0"},
     {},
     {},
     {"grundy"}},
    {"Groups",
     {"signed b[]", "sorted signed b[]", "q[] = indices(b)"},
     {"$ = [x for x in $ if abs(x % 13 - y % 13) > #] for y in $",
      "$ = [x for x in $ if x % 5 != y % 5 and (x + y) % # > 0] for y in $",
      "$ = [x for x in $ if x % 5 < y % 5 or x % 2 != y % 2] for y in $ if y % 4 > 0",
      "$ = [x for x in $ if x / 3@ != y / 30] for y in $"},
     {},
     {},
     {"grundy"}},
    {"Counts",
     {"sorted a[]", "sorted a[], t = c"},
     {"a[i] -= k for i in indices(a) for k in 1..#",
      "a = without(a, i) for i in indices(a) if a[i] != #",
      "a[i] -= 1, a[j] -= 1 for i in indices(a) for j in i + 1..len(a) - 1",
      ("a = without(a, i, j) + [(a[i] + a[j]) % 3] for i in indices(a) for j in indices(a) "
       "if i != j"),
      "a = without(a, i) + [1, a[i] - 1] for i in indices(a) if a[i] > 1",
      "a[i] /= 2 for i in indices(a) if a[i] > 0 and sum(a) % 2 == 0"},
     {"len(a) == 1", "all(x < 2 for x in a)", "count(x == 0 for x in a) > #"},
     {"len(a)", "sum(a)"},
     {}},
    {"Items",
     {"a[]", "sorted q[] = [x * w / 9 for x in a]"},
     {"$[i] -= k for i in indices($) for k in 1..#",
      "$[i] = k for i in indices($) for k in 0..$[i] / 2 - 1",
      "without($, i) + [k, $[i] - k - 1] for i in indices($) for k in 0..$[i]",
      "without($, i) for i in indices($) if $[i] % 2 == 1"},
     {},
     {},
     {"grundy", "?(a[k:]) for k in 0..c"}},
};

inline std::string with_all(std::string text, char mark, const std::string& replacement) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;
       at += replacement.size()) {
    const bool is_choice = mark == '?' && at > 0 && text[at - 1] == ' ' && text[at + 1] == ' ';
    if (!is_choice) text.replace(at, 1, replacement);
  }
  return text;
}

inline std::string random_table_rules(const TableKind& kind, std::mt19937& random) {
  const auto one_in = [&](unsigned count) { return random() % count == 0; };
  // A grid's cells would pass for digits to fill in.
  const auto choose = [&](const std::vector<std::string>& templates) {
    std::string text = templates[random() % templates.size()];
    for (std::size_t at = 0; (at = text.find("'#'", at)) != std::string::npos;) text[++at] = '~';
    return with_all(with_random_digits(text, random), '~', "#");
  };
  const std::string state = choose(kind.states);
  const bool has_scores = !kind.scores.empty() && one_in(3);
  const bool has_sums = kind.scores.empty() && kind.name != std::string("Ring");
  const bool is_partizan = !has_sums && one_in(4);
  std::string rules = fmt::format(
      "cases {}\nread n in 1..6, m in 0..140, w in 0..140, c in 0..3\nread a[n] in 0..4\nread n "
      "lines of g[3] in \".#\"\n"
      "read n lines of u in 1..n, v in 1..n\nread b[m] in -9..9\nstate {}\n",
      one_in(3) ? "one" : "counted in 1..20", state);
  bool is_scored = false;
  for (auto moves = 1 + random() % 3; moves > 0; --moves) {
    std::string move = choose(kind.moves);
    const std::string score = has_scores ? choose(kind.scores) : "";
    const std::size_t clauses = std::min(
        {move.find(" for ", move.rfind("] for") == std::string::npos ? 0 : move.rfind("] for")),
         move.find(" if ", move.starts_with("$ = [x") ? move.size() : 0), move.size()});
    is_scored = is_scored || !score.empty();
    move.insert(clauses, (score.empty() ? "" : " scoring " + score) +
                             (!has_sums && one_in(12) ? " again" : ""));
    if (state.ends_with("side = 0")) move.insert(0, "side = 1 - side, ");
    rules +=
        (is_partizan ? choose({"first move ", "second move ", "move "}) : "move ") + move + "\n";
  }
  const bool counts_total = has_scores && kind.name == std::string("Total");
  for (auto endings = kind.endings.empty() || one_in(2) ? 0 : 1 + random() % 2; endings > 0;
       --endings) {
    rules += has_scores ? "end if "
             : has_sums ? choose({"lose if ", "lose if ", "win if "})
                        : choose({"lose if ", "lose if ", "win if ", "draw if ", "first wins if "});
    rules += choose(kind.endings) + "\n";
  }
  if (kind.name == std::string("Rising"))
    rules += has_scores ? "end if x >= m\n" : choose({"lose if x >= m\n", "win if x > m\n"});
  if (counts_total) {
    rules += choose({"first maximizes t\n", "first minimizes # * t - len(a)\n"});
  } else if (is_scored && one_in(2)) {
    rules += choose(
        {"first maximizes first_score\n", "first minimizes first_score + # * second_score + c\n"});
  }
  if (!has_scores && !has_sums && one_in(6)) rules += "misere\n";
  if (!kind.questions.empty() && one_in(2)) {
    const std::string asked = choose(kind.questions);
    if (!has_scores || !asked.starts_with("length"))
      rules += "output " + with_all(asked, '?', has_scores ? "value" : "answer") + "\n";
  }
  return with_all(rules, '$',
                  state.substr(state.find('[') == std::string::npos ? 0 : state.find('[') - 1, 1));
}

/// A random game with some cases, and what the interpreter alone prints for each or says of it.
struct TableSample {
  std::string rules;
  std::shared_ptr<const rules::Game> game;
  std::vector<format::Case> cases;
  std::vector<std::string> expected;
  bool has_errors = false;
};

inline std::string output_or_error(search::Engine& engine, rules::Budget& budget,
                                   const format::Case& asked) {
  try {
    engine.bind(asked);
    return search::Report(engine, budget).lines(asked);
  } catch (const rules::OutOfBudget&) {
    throw;
  } catch (const text::Error& error) {
    return std::string("error: ") + error.what();
  }
}

/// REFEREE_TEST_SEED gives other games, for a longer hunt.
inline std::mt19937 seeded_for(const TableKind& kind, unsigned offset) {
  const char* const seed = std::getenv("REFEREE_TEST_SEED");
  std::seed_seq sequence{
      seed != nullptr ? static_cast<unsigned>(std::stoul(seed)) : 0U, offset,
      static_cast<unsigned>(kind.name[0] + 31 * kind.name[1] + 961 * kind.name[2])};
  return std::mt19937(sequence);
}

inline TableSample random_table_sample(const TableKind& kind, std::mt19937& random) {
  constexpr std::uint64_t kStepsForCase = 3'000'000;
  while (true) {
    TableSample sample{random_table_rules(kind, random)};
    try {
      sample.game = std::make_shared<const rules::Game>(rules::parse_game(sample.rules));
    } catch (const text::InputError& error) {
      ADD_FAILURE() << sample.rules << error.what();
      continue;
    }
    const format::InputFormat format = format::input_format_of(sample.game);
    format::Random draws(random());
    for (int tries = 0; tries < 8 && sample.cases.size() < 5; ++tries) {
      // The largest comes first, so that the limits and with them the code stay the same.
      std::optional<format::Case> drawn =
          tries == 0 ? heavy_case(format, {}, 1, draws) : random_case(format, {}, draws);
      rules::Budget budget;
      search::Engine engine(*sample.game, budget);
      const auto output = budget.attempt(
          kStepsForCase, [&] { return std::optional(output_or_error(engine, budget, *drawn)); });
      if (!output) continue;
      sample.has_errors = sample.has_errors || output->starts_with("error");
      sample.cases.push_back(std::move(*drawn));
      sample.expected.push_back(*output);
    }
    if (!sample.cases.empty()) return sample;
  }
}

}  // namespace referee::testing
