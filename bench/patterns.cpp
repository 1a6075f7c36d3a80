// What `referee analyze` finds, as Markdown. The arguments name the parts to run; by default all.
//   catalogue   each game's formula, and how long it takes
//   variations  how many games keep a formula when their rules are changed
//   random      how often a formula for a random game fails on larger exact cases

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <map>
#include <set>
#include <vector>

#include "analysis/terms.hpp"
#include "patterns/analysis.hpp"
#include "patterns/wording/wording.hpp"
#include "problems/games/catalogue.hpp"
#include "rules/parser.hpp"
#include "support/random_formula_games.hpp"

namespace {

using namespace referee;
using patterns::Status;

constexpr double kSecondsForGame = 6;
constexpr double kSecondsForRandomGame = 19;
constexpr int kRandomGames = 240;
constexpr std::uint64_t kStepsForLargerCase = 20'000'000;

struct Result {
  patterns::Findings findings;
  Status status = Status::table;
  double seconds = 0;

  [[nodiscard]] bool has_formula() const { return status != Status::table; }
};

Result analysed(const rules::Game& game, double seconds) {
  rules::Budget budget;
  Result result{patterns::find_patterns(game, budget, {.seconds = seconds})};
  result.status = std::ranges::max(result.findings, {}, &patterns::Finding::status).status;
  result.seconds = budget.seconds_spent();
  return result;
}

/// Two at a time, in order.
template <class Work>
auto for_each_index(std::size_t count, const Work& work) {
  std::vector<decltype(work(0))> results(count);
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = 0; (index = next++) < count;) results[index] = work(index);
  };
  auto other = std::async(std::launch::async, take_turns);
  take_turns();
  other.get();
  return results;
}

bool report_catalogue(const problems::Problems& games, const std::vector<Result>& results) {
  fmt::print("| Game | Status | Formula | Seconds |\n|---|---|---|---|\n");
  std::vector<double> seconds;
  std::map<Status, int> counts;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const Result& result = results[index];
    const patterns::Finding& first = result.findings.front();
    ++counts[result.status];
    if (result.has_formula()) seconds.push_back(result.seconds);
    fmt::print("| {} | {} | {} | {:.2f} |\n", games[index]->info().name, name_of(result.status),
               first.formula
                   ? fmt::format("{} `{}`", name_of(first.aim.subject),
                                 patterns::with_names(first.formula, *first.game).in_one_line())
                   : "",
               result.seconds);
  }
  std::ranges::sort(seconds);
  const double median = seconds.at(seconds.size() / 2);
  fmt::print(
      "\nOf {} games: {} proved, {} checked. Median time to a formula: {:.2f} s. Longest analysis: "
      "{:.1f} s.\n",
      games.size(), counts[Status::proved], counts[Status::checked], median,
      std::ranges::max(results, {}, &Result::seconds).seconds);
  return median < 2;
}

/// The move with its first positive number one larger. False if it has none.
bool raise_constant(rules::MoveRule& move) {
  bool has_raised = false;
  analysis::for_each_expression(move, [&](rules::Expr& expression) {
    expression = rewritten(expression, [&](const rules::Expr& node) {
      if (has_raised || node->op != rules::Op::number || node->type != rules::Type::integer ||
          node->value < 1)
        return node;
      has_raised = true;
      return rules::number(node->value + 1);
    });
  });
  return has_raised;
}

struct Variation {
  const char* name;
  bool (*apply)(rules::Game&);
};
constexpr auto kVariations = std::to_array<Variation>({
    {"another constant",
     [](rules::Game& game) { return std::ranges::any_of(game.moves, raise_constant); }},
    {"misère, or not",
     [](rules::Game& game) {
       return game.misere = !game.misere, !game.objective && game.endings.empty();
     }},
    {"one move more",
     [](rules::Game& game) {
       return !game.moves.empty() &&
              raise_constant(game.moves.emplace_back(rules::MoveRule(game.moves.front())));
     }},
    {"one move fewer",
     [](rules::Game& game) { return game.moves.size() > 1 && (game.moves.pop_back(), true); }},
});

void report_variations(const problems::Problems& games, const std::vector<Result>& results) {
  // A game with several judges would count several times.
  std::set<std::string> formulas;
  std::vector<std::shared_ptr<const rules::Game>> originals;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const patterns::Finding& first = results[index].findings.front();
    if (results[index].has_formula() &&
        formulas.insert(patterns::with_names(first.formula, *first.game).text).second)
      originals.push_back(games[index]->rules());
  }
  fmt::print("\n| Variation | Games | Keep a formula |\n|---|--:|--:|\n");
  for (const auto& [name, apply] : kVariations) {
    std::vector<rules::Game> varied;
    for (const auto& original : originals) {
      if (!apply(varied.emplace_back(*original))) varied.pop_back();
    }
    const auto found = for_each_index(
        varied.size(), [&](std::size_t index) { return analysed(varied[index], kSecondsForGame); });
    fmt::print("| {} | {} | {} |\n", name, varied.size(),
               std::ranges::count_if(found, &Result::has_formula));
  }
}

bool report_random_games() {
  std::mt19937 random(1);
  std::set<std::string> different;
  while (different.size() < kRandomGames) different.insert(testing::random_formula_game(random));
  const std::vector<std::string> rules(different.begin(), different.end());
  const auto verdicts = for_each_index(rules.size(), [&](std::size_t index) {
    const auto game = std::make_shared<const rules::Game>(rules::parse_game(rules[index]));
    const Result result = analysed(*game, kSecondsForRandomGame);
    const auto wrong_at =
        result.has_formula()
            ? testing::compare_with_search(game, result.findings, kStepsForLargerCase).wrong_at
            : std::nullopt;
    if (wrong_at) {
      fmt::print(
          "{} but wrong: {}\n  {}\n  at {}", name_of(result.status), rules[index],
          patterns::with_names(result.findings[0].formula, *result.findings[0].game).in_one_line(),
          *wrong_at);
    }
    return std::pair(result.status, wrong_at.has_value());
  });
  const auto count = [&](Status status, bool is_wrong) {
    return std::ranges::count(verdicts, std::pair(status, is_wrong));
  };
  const auto all = [&](Status status) { return count(status, false) + count(status, true); };
  fmt::print("\nOf {} random games: {} proved, of which {} fail; {} checked, of which {} fail.\n",
             rules.size(), all(Status::proved), count(Status::proved, true), all(Status::checked),
             count(Status::checked, true));
  return count(Status::proved, true) == 0 &&
         100 * count(Status::checked, true) <= all(Status::checked);
}

}  // namespace

int main(int argc, char** argv) {
  const std::set<std::string> named(argv + 1, argv + argc);
  const auto wants = [&](const char* part) { return named.empty() || named.contains(part); };
  bool meets_targets = true;
  if (wants("catalogue") || wants("variations")) {
    const problems::Problems games = problems::catalogue_games();
    const auto results = for_each_index(games.size(), [&](std::size_t index) {
      return analysed(*games[index]->rules(), kSecondsForGame);
    });
    meets_targets = report_catalogue(games, results);
    if (wants("variations")) report_variations(games, results);
  }
  if (wants("random")) meets_targets = report_random_games() && meets_targets;
  return meets_targets ? 0 : 1;
}
