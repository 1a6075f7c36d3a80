#include "patterns/proof/smt/lists/fold_induction.hpp"

#include <algorithm>

#include "analysis/terms.hpp"

namespace referee::patterns::smt {

FoldInduction::FoldInduction(Prover& prover, const Numbers& numbers, const Summary& summary,
                             const ListDomain& domain, std::vector<Clauses>& facts)
    : prover_(prover),
      numbers_(numbers),
      summary_(summary),
      facts_(facts),
      play_(numbers, summary, domain),
      likely_(play_),
      relations_(summary.relations),
      moves_in_step_(summary.has_turn ? 2 : 1) {
  // Nothing would guard the sums of scores against wrapping around.
  if (summary.game.objective && numbers.are_bit_vectors()) throw Inexpressible();
}

FoldInduction::Verdict FoldInduction::verdict_at(const Situation& situation) {
  const rules::Game& game = summary_.game;
  const Binding binding = play_.binding_of(situation);
  const Term if_stuck = game.objective ? play_.term_in(binding, game.objective->at_end)
                                       : numbers_.exact(numbers_.number(game.misere ? 1 : -1));
  Verdict verdict{numbers_.exact(numbers_.truth(false)), if_stuck.value, if_stuck};
  for (const rules::Ending& ending : game.endings) {
    const Term holds = play_.term_in(binding, ending.condition);
    const z3::expr was_over = verdict.is_over.value;
    const int worth = ending.outcome == rules::Outcome::draw  ? 0
                      : ending.outcome == rules::Outcome::win ? 1
                                                              : -1;
    if (!game.objective) verdict.worth = z3::ite(was_over, verdict.worth, numbers_.number(worth));
    verdict.is_over = {either(was_over, holds.value),
                       either(verdict.is_over.fails, both(!was_over, holds.fails))};
  }
  return verdict;
}

z3::expr FoldInduction::keeps(std::span<const Relation> relations, const Situation& situation) {
  const Binding binding = play_.binding_of(situation);
  z3::expr all = numbers_.truth(true);
  for (const Relation& each : relations) all = both(all, play_.value_in(binding, each.summarised));
  return all;
}

z3::expr FoldInduction::is_in_domain() {
  return both(play_.is_root(), keeps(relations_, play_.root()));
}

z3::expr FoldInduction::goes_on(const Line& line) {
  const Situation& last = line.situations.back();
  return line.is_played && play_.has_ends(last) && !verdict_at(last).is_over.value;
}

std::vector<std::vector<Line>> FoldInduction::lines_from_root() {
  std::vector<std::vector<Line>> levels{{{is_in_domain(), {}, {play_.root()}}}};
  for (int moves = 0; moves < moves_in_step_; ++moves) {
    std::vector<Line> longer;
    for (const Line& line : levels.back()) {
      const z3::expr premise = goes_on(line);
      for (const OpenStep& open : play_.open_steps(line.situations.back())) {
        Line& own = longer.emplace_back(line);
        own.is_played = premise && open.is_made;
        own.steps.push_back(open.step);
        own.situations.push_back(open.step.next);
      }
    }
    levels.push_back(std::move(longer));
  }
  return levels;
}

bool FoldInduction::prove_limits_kept() {
  z3::expr leaves = numbers_.truth(false);
  for (const std::vector<Line>& lines : lines_from_root()) {
    for (const Line& line : lines) {
      if (line.steps.empty()) continue;
      const Step& step = line.steps.back();
      z3::expr stays = numbers_.truth(true);
      for (const auto& [list, cell] : step.after)
        stays = both(stays, play_.terms(list).is_item(cell.item));
      // The other folds are in range because these are.
      for (std::size_t list = 0; list < summary_.lists.size(); ++list) {
        for (const std::size_t fold : {kLength, kSum})
          stays =
              both(stays, play_.terms(list).is_in_range(fold, step.next.lists[list].totals[fold]));
      }
      leaves = either(leaves, line.is_played && !stays);
    }
  }
  return prover_.rules_out("No move takes a list out of the domain.", leaves);
}

bool FoldInduction::prove_facts_of(std::size_t list) {
  const FoldTerms& terms = play_.terms(list);
  const Cell cell{numbers_.new_variable("item"), numbers_.new_variable("place")};
  const z3::expr is_cell =
      play_.has_constants() && terms.is_item(cell.item) && terms.is_in_range(kLength, cell.place);
  const Totals some = terms.of_any("some");
  const Totals more = terms.joined(some, terms.of(cell));
  Clauses& facts = facts_[list];
  play_.assume(list, facts);
  return prover_.rules_out("No fold fails at an item.", is_cell && terms.fails_at(cell)) &&
         facts.keep_implied(prover_, "Some facts hold of the folds of no items.",
                            numbers_.truth(true), {}, terms.atoms_of(terms.of_nothing())) &&
         facts.keep_implied(prover_,
                            "Those of them that are used below still hold after one more item.",
                            is_cell && terms.are_in_range(some) && terms.are_in_range(more),
                            terms.atoms_of(some), terms.atoms_of(more));
}

// Drops the relations that play may break, until the rest keep each other.
bool FoldInduction::prove_relations_kept() {
  const Binding at_root = play_.binding_of(play_.root());
  std::erase_if(relations_, [&](const Relation& each) {
    const z3::expr fails = play_.term_in(at_root, each.summarised).fails;
    return !fails.is_false() && !prover_.tries_to_rule_out("A relation can always be evaluated.",
                                                           play_.is_root() && fails);
  });
  while (!relations_.empty()) {
    const std::vector<Line> lines = lines_from_root().back();
    const auto breaks = [&](std::span<const Relation> relations) {
      z3::expr some = numbers_.truth(false);
      for (const Line& line : lines) {
        const Situation& last = line.situations.back();
        z3::expr is_not_stuck = numbers_.truth(false);
        for (const OpenStep& open : play_.open_steps(last))
          is_not_stuck = is_not_stuck || open.is_made || open.fails;
        some = either(some, goes_on(line) && !keeps(relations, last) && is_not_stuck);
      }
      return some;
    };
    if (prover_.tries_to_rule_out("The relations hold again, unless play has ended.",
                                  breaks(relations_)))
      break;
    if (std::erase_if(relations_, [&](const Relation& each) {
          return !prover_.ask(breaks({&each, 1})).is_impossible;
        }) == 0)
      return false;
  }
  return true;
}

bool FoldInduction::prove_play_ends() {
  std::vector<Line> lines = lines_from_root().back();
  for (Line& line : lines) line.is_played = goes_on(line);
  return prove_lines_descend(prover_, play_, lines);
}

bool FoldInduction::prove_nothing_fails() {
  z3::expr fails =
      is_in_domain() && play_.term_in(play_.binding_of(play_.root()), summary_.worth).fails;
  for (const std::vector<Line>& lines : lines_from_root()) {
    for (const Line& line : lines) {
      const Situation& last = line.situations.back();
      const Verdict verdict = verdict_at(last);
      fails = either(fails, both(line.is_played && play_.has_ends(last),
                                 either(verdict.is_over.fails, verdict.if_stuck.fails)));
      if (std::ssize(line.steps) == moves_in_step_) continue;
      for (const OpenStep& open : play_.open_steps(last))
        fails = either(fails, goes_on(line) && open.fails);
    }
  }
  return prover_.rules_out(
      "Nothing fails or wraps around, and the places that a move touches differ.", fails);
}

z3::expr FoldInduction::may_differ(const Situation& situation, const z3::expr& bound, bool is_more,
                                   int moves) {
  prover_.check_time();
  const auto is_past = [&](const z3::expr& worth) {
    return (is_more ? worth > bound : worth < bound).simplify();
  };
  const Verdict verdict = verdict_at(situation);
  const z3::expr if_stuck = is_past(verdict.if_stuck.value);
  const auto after = [&](const Step& step) {
    return may_differ(step.next, (step.score - bound).simplify(), !is_more, moves - 1);
  };
  const auto on_some_move = [&] {
    z3::expr some = numbers_.truth(false);
    for (const OpenStep& open : play_.open_steps(situation))
      some = either(some, open.is_made && after(open.step));
    return some;
  };
  z3::expr in_play = if_stuck;
  if (moves == 0) {
    in_play =
        z3::ite(keeps(relations_, situation),
                is_past(play_.value_in(play_.binding_of(situation), summary_.worth)), if_stuck);
  } else if (is_more) {
    if (!if_stuck.is_false())
      in_play = if_stuck &&
                likely_.all_pass(situation, [&](const Step&) { return numbers_.truth(false); });
    in_play = either(in_play, on_some_move());
  } else {
    if (!if_stuck.is_true()) in_play = either(if_stuck, on_some_move());
    in_play = both(in_play, likely_.all_pass(situation, after));
  }
  const z3::expr& is_over = verdict.is_over.value;
  return both(play_.has_ends(situation),
              either(both(is_over, is_past(verdict.worth)), both(!is_over, in_play)));
}

bool FoldInduction::prove_worth() {
  likely_.prove_traits(prover_);
  const z3::expr worth = play_.value_in(play_.binding_of(play_.root()), summary_.worth);
  const auto rules_out = [&](const char* statement, const z3::expr& said, bool is_more) {
    const z3::expr is_said = is_in_domain() && worth == said;
    if (prover_.tries_to_rule_out(statement, is_said)) return true;
    const z3::expr query = is_said && may_differ(play_.root(), said, is_more, moves_in_step_);
    return prover_.rules_out_with_few(statement, query, likely_.take_conjuncts());
  };
  if (summary_.game.objective) {
    return rules_out("No position is worth more than the formula says.", worth, true) &&
           rules_out("No position is worth less than the formula says.", worth, false);
  }
  const z3::expr draw = numbers_.number(0);
  return rules_out("Where the formula says lost, nothing does better.", numbers_.number(-1),
                   true) &&
         rules_out("Where the formula says drawn, nothing does better.", draw, true) &&
         rules_out("Where the formula says drawn, a draw can be had.", draw, false) &&
         rules_out("Where the formula says won, a win can be had.", numbers_.number(1), false);
}

bool FoldInduction::prove() {
  // Most domains that will not do are found out here, before the facts are paid for.
  if (!prove_limits_kept()) return false;
  prover_.obligations().pop_back();
  while (facts_.size() < summary_.lists.size()) {
    const FoldTerms& terms = play_.terms(facts_.size());
    facts_.emplace_back(terms.atoms_of(terms.of_nothing()).size());
  }
  for (std::size_t list = 0; list < summary_.lists.size(); ++list) {
    if (!prove_facts_of(list)) return false;
  }
  return prove_relations_kept() && prove_limits_kept() && prove_nothing_fails() &&
         prove_play_ends() && prove_worth();
}

}  // namespace referee::patterns::smt
