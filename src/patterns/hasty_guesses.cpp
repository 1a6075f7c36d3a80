#include "patterns/hasty_guesses.hpp"

#include <algorithm>
#include <map>

#include "patterns/examples/evidence.hpp"
#include "patterns/leaves/leaves.hpp"
#include "patterns/synthesis/synthesiser.hpp"
#include "patterns/written_formula.hpp"

namespace referee::patterns {
namespace {

/// By the place of the first example that each gets wrong.
using RankedGuesses = std::multimap<std::size_t, Finding, std::greater<>>;

constexpr std::uint64_t kStepsForHastyGuesses = 300'000'000;
constexpr int kLongestHastyGuess = 14;

synthesis::Task first_lines(const synthesis::Task& all, std::size_t lines) {
  return all.where([&](std::size_t place) { return place < lines; });
}

/// The first lines may give the right rule at once. So this adds the next line whose answer is not
/// 0, with 0 for its answer.
synthesis::Task misread_lines(const synthesis::Task& all, std::size_t lines) {
  std::size_t misread = lines;
  while (misread + 1 < all.size() && all.answers[misread] == 0) ++misread;
  synthesis::Task table =
      all.where([&](std::size_t place) { return place < lines || place == misread; });
  table.answers.back() = 0;
  return table;
}

void add_hasty_guesses(const std::shared_ptr<const rules::Game>& game, const Aim& aim,
                       rules::Budget& budget, RankedGuesses& guesses) {
  Question question(game, aim, budget);
  const Evidence evidence(question, /*past_limits=*/false);
  TaskMaker maker(question);
  const synthesis::Task all = maker.task_for(evidence.examples());
  for (const std::size_t lines : {3, 5, 8, 12, 20, 36, 64}) {
    if (lines >= all.size()) return;
    for (synthesis::Task table : {first_lines(all, lines), misread_lines(all, lines)}) {
      table.free_length = kLongestHastyGuess;
      const synthesis::Term term =
          synthesis::Synthesiser(budget).guess(table, synthesis::Depth::glance);
      const std::vector<std::size_t> misses =
          term ? all.misses_of(term) : std::vector<std::size_t>();
      rules::Game own = *game;
      const rules::Expr formula =
          misses.empty() ? nullptr : written_formula(term, aim.vocabulary(), aim.type(), own);
      if (!formula || formula->form == rules::Form::literal) continue;
      guesses.emplace(misses.front(), Finding{std::make_shared<const rules::Game>(std::move(own)),
                                              aim, Status::checked, formula});
      break;
    }
  }
}

}  // namespace

std::vector<Finding> hasty_guesses(const rules::Game& game, rules::Budget& budget) {
  const std::vector<Asking> askings = askings_of(game);
  if (askings.empty()) return {};
  std::vector<Aim> aims = aims_for(askings.front(), game, budget);
  const Aim losing{Subject::losing};
  if (would_answer(losing, askings.front(), game) &&
      std::ranges::none_of(aims, [&](const Aim& aim) { return aim.is_like(losing); }))
    aims.push_back(losing);
  const auto shared = std::make_shared<const rules::Game>(game);
  RankedGuesses guesses;
  for (const Aim& aim : aims) {
    try {
      const rules::Budget::Ration ration(budget, kStepsForHastyGuesses);
      add_hasty_guesses(shared, aim, budget, guesses);
    } catch (const text::Error&) {
      // Those so far will do.
      continue;
    }
  }
  std::vector<Finding> best_first;
  best_first.reserve(guesses.size());
  for (auto& [first_miss, guess] : guesses) best_first.push_back(std::move(guess));
  return best_first;
}

}  // namespace referee::patterns
