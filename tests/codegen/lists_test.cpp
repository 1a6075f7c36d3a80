// The twin of the C++ for lists, text and graphs is the evaluator.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "codegen/translator.hpp"
#include "rules/evaluator.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"
#include "support/compiled_program.hpp"
#include "support/random_lists.hpp"

namespace referee::codegen {
namespace {

constexpr const char* kNoValue = "none";

const std::string kInputs = testing::kListDeclarations +
                            "read a[0..9] in 0..9; read k in 0..9, s[0..9] in 'a'..'c'\n"
                            "state x; start 0\n";

// What the random templates lack: text, numbers of mixed widths, and the functions of numbers.
constexpr const char* kWritten[] = {
    R"([s + "x\\", str(k - 5), reversed(s)[1:], [], s * 2])",
    R"([s < "b", "ab" in runs(s), 'a' in s, 98 in s, s == [], k in (k > 3 ? r : [])])",
    R"([chr(c + k * 4) for c in s] + [min(s), max(s + "b")] + ('a'..chr(96 + k)))",
    R"([where(s, 'b'), where(s, 97 + 256), where(a, k * 1e30), [int(str(k) + str(-k)[1:])]])",
    R"([int(str(k - 3) + "0" * (5 * k)), int(s[:k / 8] + "1")])",
    R"(zip(s, a) + zip(a, [x * 1e20 for x in r]))",
    R"(zip(runs(s), [s, "c"]))",
    R"(sorted([c + x for c in s] + [k * 1e25] + a for x in r))",
    R"([k > 4 ? [1e30] : a, k > 2 ? [] : r, without(a + [1e20], -1)])",
    R"([component(s, reversed(s), 'a'), neighbors(s, sorted(s), 'b')])",
    R"([w for w in choices(c == 'a' ? "xy" : [c] for c in s) if w != reversed(w)])",
    R"([[x > k for x in a], [], unique([k > 1, k > 2])])",
    R"([product(x * 1e9 for x in a), k ** (9 * k), k << 20 * k, -k >> n, abs(k - n) | k & n])",
    R"([isqrt(k - 1), ilog(k, 1e30), popcount(k), bit_length(k), gcd(k, n), k xor n, -k])",
    R"(digits(k * 117) + prime_factors(k * 6) + powers(k, 99) + [min(k, n), max(k, n)])",
    R"([a != r, a <= r, a > r, k != n, k <= n, k >= n, is_prime(k), k in primes(n)])",
    R"([max(a, r), [len(2..k), count(x in 1..a[0] for x in r)], (0..9)[k:][-3:]])",
    R"([x in (0..70) + r for x in [y * y + k for y in a]])",
    R"([twice(x + 1) + len(twice(a[x:] + [k])) for x in r])",
    R"([any(sum(t) > k for t in subsets(1..60)), any(p[-1] < 40 for p in permutations(1..40))])",
    R"([any(sum(t) > k for t in choices([0..1] * 60)), all(t[0] > k for t in subsets(0..60, 30))])",
    R"([subsets(s), subsets(s, k - 2), permutations(s[1:]), choices(runs(s)), choices([])])",
    R"([scan(t + x for x in a from t = k), scan(max(t, x - t) for x in a if x != k from t = -1)])",
    R"([scan(t xor c for c in s from t = 0), scan(t * 1e9 + x for x in r[:3] from t = 1)])",
    R"([climb(xor(g + 1 for g in below) for below in children(a, reversed(a), k))])",
    R"([climb(k + max(below + [0]) for below in children(a, 1..len(a), 1))])",
    R"([climb(mex(below) for below in [[y for y in a if y < i + k / 8] for i in 0..5])])",
    R"([is_connected(a, reversed(a), 2), is_tree(a, 1..len(a))])"};

constexpr std::string_view kDriver = R"(
template <class Value>
void show(const Value& value) {
  if constexpr (std::is_class_v<Value>) {
    std::printf("[");
    for (const auto& item : value) show(item);
    std::printf("]");
  } else {
    std::printf("%lld:%lld,", static_cast<long long>(static_cast<Wide>(value) >> 64),
                static_cast<long long>(value));
  }
}

long long next_number() {
  long long value = -1;
  return std::scanf("%lld", &value) == 1 ? value : -1;
}

template <class List>
void load(List& list) {
  list.resize(next_number());
  for (auto& item : list) item = next_number();
}

int main() {
  for (long long which = 0; (which = next_number()) >= 0; std::puts("")) {
    ++case_number;
    load(r), load(a), load(s);
    n = r.size(), k = next_number();
    try {
      evaluate(which);
    } catch (const NoValue&) {
      std::printf("none");
    }
  }
}
)";

std::string shown(rules::Word value, int depth) {
  if (depth == 0)
    return fmt::format("{}:{},", static_cast<long long>(value >> 64),
                       static_cast<long long>(value));
  std::string text = "[";
  for (const rules::Word item : rules::unpacked(value)) text += shown(item, depth - 1);
  return text + "]";
}

/// A case, and in `input` the same as the driver reads it.
rules::Case random_case(std::mt19937& random, std::string& input) {
  const auto list = [&](rules::Value items, int first, unsigned choices) {
    const auto length = random() % 5;
    input += fmt::format(" {}", length);
    while (length_of(items) < length) {
      const Int128 item = first + random() % choices;
      input += fmt::format(" {}", item);
      append_item(items, item);
    }
    return items;
  };
  const rules::Value r = list(rules::IntegerList(), 0, 5);
  const rules::Value a = list(rules::IntegerList(), 0, 5);
  const rules::Value s = list(std::string(), 'a', 3);
  const Int128 k = random() % 10;
  input += fmt::format(" {}\n", k);
  return {.values = {Int128{length_of(r)}, r, a, k, s}};
}

/// Each expression is one `output` line.
rules::Game game_of(unsigned seed) {
  constexpr int kRandomCount = 120;
  std::string rules = kInputs;
  for (const char* written : kWritten) rules += fmt::format("output {}\n", written);
  std::mt19937 random(seed);
  for (int count = 0; count < kRandomCount; ++count) {
    rules += testing::random_of_lists(fmt::format("output ({})\n", "NBLG"[count % 4]),
                                      2 + count % 3 / 2, random);
  }
  return rules::parse_game(rules);
}

std::string program_of(Translator& translator, const std::string& branches) {
  translator.support().use("once_per_case");
  translator.support().use("require");
  std::string code = "__extension__ typedef __int128 Wide;\n" + translator.support().definitions();
  for (const rules::Input& input : translator.game().inputs)
    code += fmt::format("{} {};\n", translator.type_of(input.slot), translator.name_of(input.slot));
  code += "template <class Value>\nvoid show(const Value& value);\n";
  code += fmt::format("void evaluate(long long which) {{\n{}}}\n{}", branches, kDriver);
  return includes_for(code) + code;
}

void expect_agreement(Faults faults, const rules::Game& game) {
  constexpr std::uint64_t kMostSteps = 20'000;
  rules::Budget budget;
  Translator translator(game, budget, faults);
  rules::Evaluator evaluator(game, budget);
  std::mt19937 random(4);
  std::string branches;
  std::string input;
  std::vector<std::pair<std::string, std::string>> expected;
  std::size_t refused = 0;
  for (std::size_t which = 0; which < game.outputs.size(); ++which) {
    const Expr& expression = game.outputs[which].items.front();
    try {
      // A translator that has refused is of no further use, so a copy tries first.
      std::ignore = Translator(translator).value(expression);
    } catch (const text::LimitError&) {
      ++refused;
      continue;
    }
    // Code that runs repeatedly keeps what it can for the case.
    const auto write = [&] { return translator.value(expression); };
    branches += fmt::format("if (which == {}) show({});\n", which,
                            which / 4 % 2 == 0 ? translator.repeatedly(write) : write());
    for (int trial = 0; trial < 30; ++trial) {
      std::string line = std::to_string(which);
      const rules::Case asked = random_case(random, line);
      evaluator.bind(asked);
      std::string value = kNoValue;
      try {
        const rules::Budget::Ration ration(budget, kMostSteps);
        value = shown(evaluator.value(expression), expression->type.depth);
      } catch (const rules::OutOfBudget&) {
        continue;
      } catch (const text::Error&) {
        if (faults == Faults::ruled_out) continue;
      }
      input += line;
      expected.emplace_back(value, rules::to_text(expression, game) + " at " + line);
    }
  }
  EXPECT_LE(refused, faults == Faults::checked ? 0 : game.outputs.size() / 8);

  // Random conditions are often always true and divisors always 0, and compilers rightly say so.
  const testing::CompiledProgram program(program_of(translator, branches),
                                         {"-Wno-tautological-compare", "-Wno-div-by-zero"});
  std::istringstream answers(program.output_for(input));
  for (const auto& [value, question] : expected) {
    std::string answer;
    std::getline(answers, answer);
    ASSERT_EQ(answer, value) << question;
  }
}

TEST(ListsInCpp, HaveTheEvaluatorsValuesAndFaults) {
  expect_agreement(Faults::checked, game_of(1));
}

TEST(ListsInCpp, HaveTheEvaluatorsValuesWithoutChecks) {
  expect_agreement(Faults::ruled_out, game_of(2));
}

TEST(ListsInCpp, AreTriedForEveryBuiltInFunction) {
  std::set<const rules::Builtin*> tried;
  const rules::Game game = game_of(1);
  for (const rules::OutputLine& line : game.outputs) {
    std::ignore = rules::any_node(
        line.items.front(), [&](const Expr& node) { return tried.insert(node->builtin), false; });
  }
  for (const rules::Builtin* row : rules::all_builtins()) {
    // Only moves, limits and the questions of a whole program hold these.
    if (row->op == Op::with_item || row->op == Op::current || is_question(row->op)) continue;
    EXPECT_TRUE(tried.contains(row)) << row->name << ": " << row->signature.value;
  }
}

}  // namespace
}  // namespace referee::codegen
