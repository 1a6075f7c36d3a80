#include "patterns/proof/smt/fold_induction.hpp"

#include <algorithm>

#include "analysis/terms.hpp"

namespace referee::patterns::smt {
namespace {

using rules::Expr;
using rules::Op;

constexpr std::size_t kMostTemplates = 64;

bool is_place(const Selection& choice, const ListMove& move) {
  return std::ranges::any_of(move.touches, [&](const Touch& touch) {
    return touch.place && analysis::depends_on(touch.place, choice.variable->slot);
  });
}

/// Each way to take one value from each list.
std::vector<std::vector<z3::expr>> combinations_of(
    const std::vector<std::vector<z3::expr>>& lists) {
  std::vector<std::vector<z3::expr>> all(1);
  for (const std::vector<z3::expr>& list : lists) {
    for (const std::vector<z3::expr>& start : std::exchange(all, {})) {
      for (const z3::expr& value : list) {
        if (all.size() < kMostTemplates) all.emplace_back(start).push_back(value);
      }
    }
  }
  return all;
}

}  // namespace

FoldInduction::FoldInduction(Prover& prover, const Numbers& numbers, const Summary& summary,
                             const ListDomain& domain, Lemmas& lemmas)
    : prover_(prover),
      numbers_(numbers),
      summary_(summary),
      domain_(domain),
      terms_(numbers, summary, domain),
      whole_(terms_.of_any("whole")),
      lemmas_(lemmas),
      loses_(terms_.encode(summary.loses, whole_)),
      is_over_(numbers.exact(numbers.truth(false))),
      ends_in_loss_(numbers.truth(false)),
      in_domain_(numbers.truth(false)),
      in_play_(numbers.truth(false)) {
  for (const rules::Ending& ending : summary.game.endings) {
    const Term holds = terms_.encode(ending.condition, whole_);
    if (ending.outcome == rules::Outcome::loss)
      ends_in_loss_ = either(ends_in_loss_, !is_over_.value && holds.value);
    is_over_ = {either(is_over_.value, holds.value),
                either(is_over_.fails, both(!is_over_.value, holds.fails))};
  }
}

Clauses& FoldInduction::next_lemma(std::size_t atoms) {
  if (lemmas_used_ == lemmas_.size()) lemmas_.emplace_back(atoms);
  return lemmas_[lemmas_used_++];
}

z3::expr FoldInduction::is_list(const Totals& totals) const {
  return both(terms_.are_in_range(totals),
              facts_ != nullptr ? facts_->hold_of(terms_.atoms_of(totals)) : numbers_.truth(true));
}

bool FoldInduction::prove_facts_of_lists() {
  const Cell cell{terms_.new_number("item"), terms_.new_number("place")};
  Totals counted = terms_.of_nothing();
  counted[0] = cell.place;
  const z3::expr is_cell =
      terms_.has_constants() && terms_.is_item(cell.item) && terms_.are_in_range(counted);
  const Totals longer = terms_.with(whole_, {&cell, 1});
  Clauses& facts = next_lemma(terms_.atoms_of(whole_).size());
  facts_ = &facts;
  return prover_.rules_out("No fold fails at an item.", is_cell && terms_.fails_at(cell)) &&
         facts.keep_implied(prover_, "Some facts hold of the folds of no items.",
                            numbers_.truth(true), {}, terms_.atoms_of(terms_.of_nothing())) &&
         facts.keep_implied(prover_,
                            "Those of them that are used below still hold after one more item.",
                            is_cell && terms_.are_in_range(whole_) && terms_.are_in_range(longer),
                            terms_.atoms_of(whole_), terms_.atoms_of(longer));
}

FoldInduction::Step FoldInduction::step_of(const ListMove& move) {
  const Term allowed = terms_.encode(move.exists, whole_);
  const z3::expr always = numbers_.truth(true);
  Step step{&move,  {},     {}, allowed.value, allowed.fails, allowed.value,
            always, always, {}, allowed};
  const auto value_of = [&](const Expr& expression) {
    const Term term = terms_.encode(expression, whole_);
    step.fails = either(step.fails, both(allowed.value, term.fails));
    return term.value;
  };
  const auto add = [&](const Expr& item, const z3::expr& place) {
    step.after.push_back({value_of(item), place});
    if (!summary_.is_signed) step.exists = step.exists && step.after.back().item >= 0;
  };
  for (const Touch& touch : move.touches) {
    const Cell cell{terms_.variable(touch.item),
                    touch.place ? value_of(touch.place) : numbers_.number(0)};
    z3::expr is_misplaced = touch.place ? cell.place < 0 || cell.place >= whole_[0] : !always;
    for (const Cell& other : step.before) is_misplaced = is_misplaced || other.place == cell.place;
    step.fails = either(step.fails, allowed.value && is_misplaced);
    step.are_items = both(step.are_items, terms_.is_item(cell.item));
    step.before.push_back(cell);
    if (touch.after) add(touch.after, cell.place);
  }
  for (const Expr& item : move.added) add(item, numbers_.number(0));
  const Totals rest = terms_.of_any("rest");
  step.parts_whole =
      step.are_items && is_list(rest) && terms_.are_equal(whole_, terms_.with(rest, step.before));
  step.next = terms_.with(rest, step.after);
  step.loses_next = terms_.encode(summary_.loses, step.next);
  return step;
}

void FoldInduction::make_steps() {
  in_domain_ = terms_.has_constants() && is_list(whole_);
  if (domain_.is_never_empty) in_domain_ = in_domain_ && whole_[0] > 0;
  in_play_ = in_domain_ && !is_over_.value;
  steps_.clear();
  for (const ListMove& move : summary_.moves) steps_.push_back(step_of(move));
}

bool FoldInduction::prove_domain_closed() {
  z3::expr leaves = numbers_.truth(false);
  for (const Step& step : steps_) {
    z3::expr stays = numbers_.truth(true);
    for (const Cell& cell : step.after) stays = both(stays, terms_.is_item(cell.item));
    if (domain_.is_never_empty) stays = both(stays, step.next[0] > 0);
    // The other folds are in range because these are.
    Totals bounded = terms_.of_nothing();
    std::copy_n(step.next.begin(), 2, bounded.begin());
    leaves =
        either(leaves, step.parts_whole && step.exists && !(stays && terms_.are_in_range(bounded)));
  }
  return prover_.rules_out("No move leaves the domain.", in_play_ && leaves);
}

bool FoldInduction::prove_nothing_fails() {
  z3::expr fails = in_domain_ && either(loses_.fails, is_over_.fails);
  for (const Step& step : steps_) fails = fails || (in_play_ && step.are_items && step.fails);
  return prover_.rules_out(
      "Nothing fails or wraps around, and the places that a move touches differ.", fails);
}

// The length and the sum in either order; or, where items keep their places, the list itself in
// dictionary order from either end.
bool FoldInduction::prove_play_ends() {
  const z3::expr never = numbers_.truth(false);
  std::vector<z3::expr> failures(summary_.keeps_places ? 4 : 2, never);
  for (const Step& step : steps_) {
    z3::expr gain = numbers_.number(0);
    for (const Cell& cell : step.after) gain = gain + cell.item;
    for (const Cell& cell : step.before) gain = gain - cell.item;
    const auto growth = std::ssize(step.after) - std::ssize(step.before);
    const z3::expr sum_falls = summary_.is_signed ? never : gain < 0;
    std::vector<z3::expr> descends{
        growth == 0 ? sum_falls : numbers_.truth(growth < 0),
        sum_falls || (gain == 0 && numbers_.truth(growth < 0 && !summary_.is_signed)), never,
        never};
    for (std::size_t one = 0;
         summary_.keeps_places && !summary_.is_signed && one < step.before.size(); ++one) {
      for (const bool from_end : {false, true}) {
        z3::expr leads = step.after[one].item < step.before[one].item;
        for (std::size_t other = 0; other < step.before.size(); ++other) {
          const z3::expr& own = step.before[one].place;
          const z3::expr& place = step.before[other].place;
          leads = leads && ((from_end ? place <= own : place >= own) ||
                            step.after[other].item == step.before[other].item);
        }
        descends[from_end ? 3 : 2] = descends[from_end ? 3 : 2] || leads;
      }
    }
    for (std::size_t order = 0; order < failures.size(); ++order)
      failures[order] =
          either(failures[order], step.parts_whole && step.exists && !descends[order]);
  }
  return std::ranges::any_of(failures, [&](const z3::expr& fails) {
    if (prover_.ends_with_open_obligation()) prover_.obligations().pop_back();
    return prover_.rules_out("Play ends: each move lowers the list in a well-founded order.",
                             in_play_ && fails);
  });
}

std::vector<std::vector<z3::expr>> FoldInduction::likely_choices(const Step& step) {
  const ListMove& move = *step.move;
  std::vector<std::vector<z3::expr>> lists;
  for (const Selection& choice : move.choices) {
    if (is_place(choice, move)) continue;
    std::vector<z3::expr>& values = lists.emplace_back();
    const bool is_listed = choice.set->op == Op::range || choice.set->op == Op::members;
    for (const Expr& member : is_listed ? choice.set->operands : std::vector{rules::number(1)})
      values.push_back(terms_.encode(member, whole_).value);
    for (const Touch& touch : move.touches) {
      const Int128 factor =
          touch.after ? analysis::factor_in(touch.after, choice.variable->slot).value_or(0) : 0;
      if (factor != 1 && factor != -1) continue;
      const z3::expr item = terms_.variable(touch.item);
      const z3::expr at_zero =
          terms_
              .encode(analysis::replaced(touch.after, choice.variable->slot, rules::number(0)),
                      whole_)
              .value;
      std::vector<z3::expr> targets{numbers_.number(0), numbers_.number(1), item - 1};
      for (std::size_t fold = 0; fold < whole_.size(); ++fold) {
        if (summary_.folds[fold].combines == Op::bit_xor) targets.push_back(item ^ whole_[fold]);
      }
      for (const z3::expr& target : targets)
        values.push_back(factor > 0 ? target - at_zero : at_zero - target);
    }
  }
  return combinations_of(lists);
}

z3::expr FoldInduction::has_none_at(const Cell& last, const Cell& cell, Wanted wanted) {
  z3::expr all = numbers_.truth(true);
  for (const ListMove& move : summary_.moves) {
    std::vector<z3::expr> places;
    std::vector<z3::expr> others;
    for (const Selection& choice : move.choices)
      (is_place(choice, move) ? places : others).push_back(terms_.variable(choice.variable));
    const std::vector<z3::expr> near{cell.place - 1, cell.place, cell.place + 1};
    for (const auto& chosen : combinations_of(std::vector(places.size(), near))) {
      // Each has a rest of its own.
      const Step step = step_of(move);
      const auto placed = [&](const z3::expr& term) { return substituted(term, places, chosen); };
      std::vector<z3::expr> names;
      std::vector<z3::expr> items;
      std::vector<Int128> lags;
      for (const Cell& each : step.before) {
        lags.push_back(move.touches[0].place
                           ? value_of((cell.place - placed(each.place)).simplify()).value_or(-1)
                           : 0);
        names.push_back(each.item);
        items.push_back(lags.back() == 0 ? cell.item : last.item);
      }
      std::ranges::sort(lags);
      if (lags != std::vector<Int128>{0} && lags != std::vector<Int128>{0, 1}) continue;
      const z3::expr is_wanted =
          step.exists && (wanted == Wanted::any_move ? step.exists : step.loses_next.value);
      z3::expr holds = step.parts_whole;
      for (const std::vector<z3::expr>& values : likely_choices(step))
        holds = holds && !substituted(is_wanted, others, values);
      all = all && z3::implies(cell.place >= numbers_.number(lags.back()),
                               substituted(placed(holds), names, items));
    }
  }
  return all;
}

// Suppose that no move is as wanted. Then something holds of each prefix that cannot of the whole.
bool FoldInduction::prove_some_move(const std::string& where, const z3::expr& premise,
                                    Wanted wanted) {
  const Totals prefix = terms_.of_any("prefix");
  const Totals suffix = terms_.of_any("suffix");
  const Cell last{terms_.new_number("last"), prefix[0] - 1};
  const Cell cell{terms_.new_number("item"), prefix[0]};
  const Totals longer = terms_.with(prefix, {&cell, 1});
  const z3::expr goes_on = is_list(prefix) && is_list(suffix) && terms_.is_item(last.item) &&
                           terms_.is_item(cell.item) &&
                           terms_.are_equal(whole_, terms_.joined(longer, suffix));
  const Clauses::Atoms before = terms_.atoms_of(prefix, last, whole_);
  const Clauses::Atoms after = terms_.atoms_of(longer, cell, whole_);
  const bool is_new = lemmas_used_ == lemmas_.size();
  Clauses& invariant = next_lemma(before.size());
  const std::string supposed = where + " Suppose not: ";
  const z3::expr step = premise && goes_on && has_none_at(last, cell, wanted);
  const z3::expr at_end = premise && terms_.is_item(last.item) && terms_.are_equal(prefix, whole_);
  const bool is_proved =
      invariant.keep_implied(
          prover_, supposed + "some clauses hold of the empty prefix.", premise, {},
          terms_.atoms_of(terms_.of_nothing(), {last.item, numbers_.number(-1)}, whole_)) &&
      invariant.keep_implied(prover_,
                             supposed + "those that are used below hold of each longer prefix.",
                             step, before, after) &&
      prover_.rules_out(supposed + "they cannot hold of the whole list.",
                        at_end && invariant.hold_of(before));
  if (is_proved && is_new && numbers_.are_bit_vectors())
    invariant.keep_needed(prover_, at_end, step, before, after);
  return is_proved;
}

bool FoldInduction::prove() {
  make_steps();
  if (!prove_domain_closed() || !prove_play_ends() || !prove_facts_of_lists()) return false;
  make_steps();
  z3::expr can_win = numbers_.truth(false);
  z3::expr can_blunder = numbers_.truth(false);
  for (const Step& step : steps_) {
    can_win = either(can_win, step.parts_whole && step.exists && step.loses_next.value);
    can_blunder = either(can_blunder, step.parts_whole && step.exists && !step.loses_next.value);
  }
  const bool is_misere = summary_.game.misere;
  return prove_nothing_fails() &&
         prover_.rules_out("The formula agrees with the endings.",
                           in_domain_ && is_over_.value && loses_.value != ends_in_loss_) &&
         prover_.rules_out("No move goes from a losing position to a losing one.",
                           in_play_ && loses_.value && can_win) &&
         (!is_misere || prove_some_move("Each losing position has a move.",
                                        in_play_ && loses_.value, Wanted::any_move)) &&
         prove_some_move(
             "Each other position in play has a move to a losing one.",
             in_play_ && !loses_.value && (is_misere ? can_blunder : numbers_.truth(true)),
             Wanted::winning_move);
}

}  // namespace referee::patterns::smt
