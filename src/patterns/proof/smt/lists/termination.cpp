#include "patterns/proof/smt/lists/termination.hpp"

namespace referee::patterns::smt {
namespace {

struct Change {
  z3::expr falls;
  z3::expr never_rises;
};
using Measure = std::function<Change(const Situation& before, const Step&)>;

Change change_of(const z3::expr& before, const z3::expr& after) {
  return {after < before, after <= before};
}

/// Of items that are not negative. A segment that is removed may add up to nothing.
Change of_sum(std::size_t list, const Step& step, const Numbers& numbers) {
  z3::expr before = numbers.number(0);
  z3::expr after = before;
  for (std::size_t index = 0; index < step.before.size(); ++index) {
    if (step.move->touches[index].list == list) before = before + step.before[index].item;
  }
  for (const auto& [owner, cell] : step.after) {
    if (owner == list) after = after + cell.item;
  }
  return change_of(before, after);
}

/// The list itself in dictionary order, where no item is negative or ever moves.
Change of_items(std::size_t list, bool from_end, const Step& step, const Numbers& numbers) {
  std::vector<std::pair<Cell, z3::expr>> writes;
  for (std::size_t index = 0; index < step.before.size(); ++index) {
    if (step.move->touches[index].list != list) continue;
    const auto written = std::ranges::find_if(step.after, [&](const KnownCell& each) {
      return each.list == list && z3::eq(each.cell.place, step.before[index].place);
    });
    writes.emplace_back(step.before[index], written->cell.item);
  }
  z3::expr falls = numbers.truth(false);
  z3::expr stays = numbers.truth(true);
  for (const auto& [own, after] : writes) {
    z3::expr leads = after < own.item;
    for (const auto& [other, its_after] : writes) {
      leads = leads && ((from_end ? other.place <= own.place : other.place >= own.place) ||
                        its_after == other.item);
    }
    falls = either(falls, leads);
    stays = both(stays, after == own.item);
  }
  return {falls, either(falls, stays)};
}

std::vector<Measure> measures_for(const ListPlay& play) {
  const Summary& summary = play.summary();
  std::vector<Measure> measures;
  for (std::size_t list = 0; list < summary.lists.size(); ++list) {
    for (std::size_t fold = 0; fold < summary.lists[list].folds.size(); ++fold) {
      if (!play.terms(list).is_count(fold)) continue;
      measures.emplace_back([list, fold](const Situation& before, const Step& step) {
        return change_of(before.lists[list].totals[fold], step.next.lists[list].totals[fold]);
      });
    }
    if (summary.lists[list].is_signed) continue;
    measures.emplace_back([list, &play](const Situation&, const Step& step) {
      return of_sum(list, step, play.numbers());
    });
    for (const bool from_end : {false, true}) {
      if (!summary.lists[list].keeps_places) break;
      measures.emplace_back([list, from_end, &play](const Situation&, const Step& step) {
        return of_items(list, from_end, step, play.numbers());
      });
    }
  }
  for (std::size_t index = 0; index < summary.numbers.size() - (summary.has_turn ? 1 : 0);
       ++index) {
    if (summary.numbers[index].is_signed) continue;
    measures.emplace_back([index](const Situation& before, const Step& step) {
      return change_of(before.numbers[index], step.next.numbers[index]);
    });
  }
  return measures;
}

Change along(const Line& line, const Measure& measure, const Numbers& numbers) {
  Change whole{numbers.truth(false), numbers.truth(true)};
  for (std::size_t index = 0; index < line.steps.size(); ++index) {
    const Change own = measure(line.situations[index], line.steps[index]);
    whole = {either(whole.falls, own.falls), both(whole.never_rises, own.never_rises)};
  }
  return whole;
}

}  // namespace

// A measure that no line raises, among those that the earlier ones leave level, can always be next.
bool prove_lines_descend(Prover& prover, const ListPlay& play, const std::vector<Line>& lines) {
  const Numbers& numbers = play.numbers();
  std::vector<z3::expr> are_level;
  are_level.reserve(lines.size());
  for (const Line& line : lines) are_level.push_back(line.is_played);
  const auto on_some_line = [&](const auto& holds) {
    z3::expr some = numbers.truth(false);
    for (std::size_t index = 0; index < lines.size(); ++index)
      some = either(some, both(are_level[index], holds(lines[index])));
    return some;
  };
  std::vector<Measure> measures = measures_for(play);
  while (true) {
    if (prover.rules_out("Play ends: one of the measures above falls.",
                         on_some_line([&](const Line&) { return numbers.truth(true); })))
      return true;
    const Obligation open = prover.obligations().back();
    prover.obligations().pop_back();
    const auto next = std::ranges::find_if(measures, [&](const Measure& measure) {
      return prover.tries_to_rule_out(
          "Where the measures above stay level, one more does not rise.",
          on_some_line(
              [&](const Line& line) { return !along(line, measure, numbers).never_rises; }));
    });
    if (next == measures.end()) return prover.obligations().push_back(open), false;
    for (std::size_t index = 0; index < lines.size(); ++index)
      are_level[index] = are_level[index] && !along(lines[index], *next, numbers).falls;
    measures.erase(next);
  }
}

}  // namespace referee::patterns::smt
