#include "patterns/answers/strategy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "patterns/openings.hpp"
#include "patterns/synthesis/bank.hpp"
#include "patterns/wording/wording.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

constexpr std::size_t kWinsSampled = 96;
constexpr std::size_t kWinsTested = 1500;
constexpr std::size_t kFewestWins = 12;
constexpr std::size_t kTermsForMove = 4000;
constexpr std::uint64_t kStepsForStrategy = 30'000'000;

/// Says whether a move from an opening wins, by the formula.
class MoveJudge {
 public:
  MoveJudge(const Finding& finding, rules::Budget& budget)
      : game_(*finding.game),
        walker_(game_, budget),
        next_(game_, budget),
        openings_(game_, budget),
        formula_(game_, finding.formula, budget) {}

  /// `chosen` is for the rule's one loop, if it has one.
  bool wins(const rules::Case& asked, const rules::MoveRule& rule, Int128 chosen) {
    return unless_faulty([&] {
      walker_.stand_at(asked, {});
      walker_.stand_at(asked, walker_.parts_of(game_.start).value_or(Parts{{{}}}).states[0]);
      if (walker_.ending() != nullptr) return true;
      const auto loop = std::ranges::find_if(
          rule.clauses, [](const rules::Clause& each) { return each.slot.has_value(); });
      const bool is_range = loop == rule.clauses.end() || loop->expression->op == Op::range;
      const auto choose = [&](Int128 first, Int128 last, bool,
                              const std::function<bool(Int128)>& take) {
        for (Int128 at = is_range ? std::max(chosen, first) : first;
             at <= (is_range ? std::min(chosen, last) : last); ++at) {
          if (!take(at)) return false;
        }
        return true;
      };
      return !walker_.walk(rule.clauses, choose, [&] {
        const bool is_chosen =
            loop == rule.clauses.end() || walker_.evaluator().slot(*loop->slot) == chosen;
        const std::optional<Parts> option =
            is_chosen ? walker_.parts_of(rule.position) : std::nullopt;
        return !option || !is_lost(asked, *option);
      });
    });
  }

 private:
  bool is_lost(const rules::Case& asked, const Parts& option) {
    if (!option.is_one()) return false;
    next_.stand_at(asked, option.states[0]);
    if (const rules::Ending* ending = next_.ending())
      return ending->outcome == rules::Outcome::loss;
    const std::optional<rules::Case> opening = openings_.case_for(asked, option);
    if (opening && openings_.is_valid(*opening)) return formula_.try_at(*opening, {}) == 1;
    return !game_.misere && !next_.has_move();
  }

  const rules::Game& game_;
  Walker walker_;
  Walker next_;
  Openings openings_;
  PointFunction formula_;
};

std::string move_text(const rules::MoveRule& rule, const rules::Game& game) {
  std::vector<std::string> changes;
  changes.reserve(rule.changes.size());
  for (const auto& [target, sign, value] : rule.changes)
    changes.push_back(fmt::format("{} {} {}", to_text(target, game), sign, to_text(value, game)));
  return changes.empty() ? "move to " + to_text(rule.position, game)
                         : fmt::format("move {}", fmt::join(changes, ", "));
}

std::string strategy_text(const rules::MoveRule& rule, std::size_t slot,
                          const synthesis::Term& term, rules::Game game) {
  const Expr chosen = tidied(parse_expression(game, {"<move>", term.text()}, rules::Type::integer,
                                              rules::Vocabulary::opening),
                             game);
  name_loops(chosen, game);
  const Expr& result = rule.position->operands.front();
  const bool takes = rule.position->op == Op::part && game.state.size() == 1 &&
                     result->op == Op::subtract && result->operands[0]->op == Op::variable &&
                     are_same(result->operands[1], rules::variable(slot));
  if (takes) return "take " + to_text(chosen, game);
  return fmt::format("{} with {} = {}", move_text(rule, game), game.name_of(slot),
                     to_text(chosen, game));
}

std::string strategy_at_openings(const Finding& finding, const std::vector<Sample>& examples,
                                 const synthesis::Task& task, rules::Budget& budget) {
  const synthesis::Task wins =
      task.where([&](std::size_t place) { return task.answers[place] == 0; }).thinned(kWinsTested);
  if (wins.size() < kFewestWins) return "";
  const synthesis::Task sample = wins.thinned(kWinsSampled);
  const synthesis::Bank bank(sample, kTermsForMove, budget);
  MoveJudge judge(finding, budget);
  const auto always_wins = [&](const rules::MoveRule& rule, const synthesis::Task& tried,
                               const synthesis::Column& chosen) {
    // The largest are the soonest to refute.
    for (std::size_t place = tried.size(); place-- > 0;) {
      budget.spend(50);
      if (chosen.values[place] == synthesis::kNone ||
          !judge.wins(examples[tried.rows[place]].point.inputs, rule, chosen.values[place]))
        return false;
    }
    return true;
  };
  for (const synthesis::Bank::Entry* entry : bank.numbers()) {
    for (const rules::MoveRule& rule : finding.game->moves) {
      std::vector<rules::Clause> loops = rule.clauses;
      std::erase_if(loops, [](const rules::Clause& each) { return !each.slot; });
      const bool can_be_chosen =
          loops.empty() ? entry == bank.numbers().front()
                        : loops.size() == 1 && loops[0].expression->type == rules::Type::integers;
      if (can_be_chosen && always_wins(rule, sample, entry->column) &&
          always_wins(rule, wins, entry->term().on(wins.rows)))
        return loops.empty() ? move_text(rule, *finding.game)
                             : strategy_text(rule, *loops[0].slot, entry->term(), *finding.game);
    }
  }
  return "";
}

}  // namespace

std::string short_strategy(const Finding& finding, const std::vector<Sample>& examples,
                           const synthesis::Task& task, rules::Budget& budget) {
  const rules::Game& game = *finding.game;
  if (finding.aim.subject == Subject::grundy && game.has_sums())
    return "with t the xor of all the parts' values, move a part of value g > g xor t to value g "
           "xor t";
  if (finding.aim.subject != Subject::losing || !finding.aim.is_of_opening() ||
      game.is_partizan() || game.has_extra_turns() || game.objective || game.start->op != Op::part)
    return "";
  return budget.attempt(kStepsForStrategy,
                        [&] { return strategy_at_openings(finding, examples, task, budget); });
}

}  // namespace referee::patterns
