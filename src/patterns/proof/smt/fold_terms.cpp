#include "patterns/proof/smt/fold_terms.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace referee::patterns::smt {
namespace {

using rules::Interval;
using rules::Op;

constexpr std::size_t kSumOfItems = 1;

std::vector<Interval> box_for(const Summary& summary, const ListDomain& domain) {
  std::vector<Interval> box = domain.constants.box;
  box[summary.item->slot] = domain.items;
  box[summary.place->slot] = {0, domain.most_items};
  for (const ListMove& move : summary.moves) {
    for (const Touch& touch : move.touches) box[touch.item->slot] = domain.items;
  }
  return box;
}

Int128 identity_of(Op combines, Interval range) {
  return combines == Op::min ? range.high : combines == Op::max ? range.low : 0;
}

}  // namespace

std::vector<Interval> FoldTerms::ranges_of(const Summary& summary, const ListDomain& domain) {
  std::vector<Interval> box = box_for(summary, domain);
  std::vector<Interval> ranges;
  for (const ListFold& fold : summary.folds) {
    const Interval each = interval_of(*fold.term, box);
    const bool is_extreme = fold.combines == Op::min || fold.combines == Op::max;
    if (is_extreme && !each.is_bounded()) throw Inexpressible();
    ranges.push_back(is_extreme ? Interval{each.low - 1, each.high + 1}
                     : fold.combines == Op::bit_xor
                         ? same_width(hull(each, {0, 0}))
                         : times(hull(each, {0, 0}), {0, domain.most_items}));
  }
  ranges[kSumOfItems].high = std::min(ranges[kSumOfItems].high, domain.most_in_all);
  if (!summary.uses_sum && domain.most_in_all == kInt128Max) ranges[kSumOfItems] = {0, 0};
  return ranges;
}

FoldTerms::FoldTerms(const Numbers& numbers, const Summary& summary, const ListDomain& domain)
    : numbers_(numbers),
      summary_(summary),
      domain_(domain),
      ranges_(ranges_of(summary, domain)),
      encoder_(numbers, summary.game, box_for(summary, domain)),
      constants_(encoder_.encode(domain.constants.condition())) {
  constants_.value = either(constants_.value, constants_.fails);
  for (const ListFold& fold : summary.folds) {
    const rules::Expr none = rules::number(identity_of(fold.combines, ranges_[terms_.size()]));
    terms_.push_back(encoder_.encode(
        is_used(terms_.size()) ? make(Op::choose, {fold.passes, fold.term, none}) : none));
  }
}

bool FoldTerms::is_used(std::size_t fold) const {
  return has_atoms(fold) || domain_.most_in_all != kInt128Max;
}

bool FoldTerms::has_atoms(std::size_t fold) const {
  return fold != kSumOfItems || summary_.uses_sum;
}

Term FoldTerms::encode(const rules::Expr& expression, const Totals& totals) {
  std::vector<z3::expr> names;
  std::vector<z3::expr> values;
  const Totals none = of_nothing();
  for (std::size_t index = 0; index < totals.size(); ++index) {
    const ListFold& fold = summary_.folds[index];
    names.insert(names.end(), {variable(fold.variable), variable(fold.is_empty)});
    values.insert(values.end(), {totals[index], z3::ite(totals[index] == none[index],
                                                        numbers_.number(1), numbers_.number(0))});
  }
  const Term term = encoder_.encode(expression);
  return {substituted(term.value, names, values), substituted(term.fails, names, values)};
}

z3::expr FoldTerms::new_number(const char* name) {
  return numbers_.variable(fmt::format("{}!{}", name, new_numbers_++));
}

Totals FoldTerms::of_nothing() const {
  Totals totals;
  for (const ListFold& fold : summary_.folds)
    totals.push_back(numbers_.number(identity_of(fold.combines, ranges_[totals.size()])));
  return totals;
}

Totals FoldTerms::of_any(const char* name) {
  Totals totals = of_nothing();
  for (std::size_t index = 0; index < totals.size(); ++index) {
    if (is_used(index)) totals[index] = new_number(name);
  }
  return totals;
}

// Bit vectors have bits to spare for the few values in range that are ever joined.
Totals FoldTerms::joined(const Totals& one, const Totals& other) const {
  Totals totals;
  for (const ListFold& fold : summary_.folds) {
    const std::size_t index = totals.size();
    if (fold.combines == Op::bit_xor && !numbers_.are_bit_vectors()) throw Inexpressible();
    totals.push_back(numbers_.apply(fold.combines, {one[index], {}}, {other[index], {}}).value);
  }
  return totals;
}

z3::expr FoldTerms::at(const z3::expr& term, const Cell& cell) const {
  return substituted(term, {variable(summary_.item), variable(summary_.place)},
                     {cell.item, cell.place});
}

Totals FoldTerms::with(Totals totals, std::span<const Cell> cells) const {
  for (const Cell& cell : cells) {
    Totals own;
    for (const Term& term : terms_) own.push_back(at(term.value, cell));
    totals = joined(totals, own);
  }
  return totals;
}

z3::expr FoldTerms::are_equal(const Totals& one, const Totals& other) const {
  z3::expr all = numbers_.truth(true);
  for (std::size_t index = 0; index < one.size(); ++index)
    all = both(all, one[index] == other[index]);
  return all;
}

z3::expr FoldTerms::is_within(const z3::expr& value, Interval range) const {
  return both(
      range.low == kInt128Min ? numbers_.truth(true) : numbers_.number(range.low) <= value,
      range.high == kInt128Max ? numbers_.truth(true) : value <= numbers_.number(range.high));
}

z3::expr FoldTerms::is_item(const z3::expr& item) const {
  return is_within(item, domain_.items);
}

z3::expr FoldTerms::are_in_range(const Totals& totals) const {
  z3::expr all = numbers_.truth(true);
  for (std::size_t index = 0; index < totals.size(); ++index)
    all = both(all, is_within(totals[index], ranges_[index]));
  return all;
}

z3::expr FoldTerms::fails_at(const Cell& cell) const {
  z3::expr fails = !are_in_range(with(of_nothing(), {&cell, 1}));
  for (const Term& term : terms_) fails = either(fails, at(term.fails, cell));
  return fails;
}

std::vector<z3::expr> FoldTerms::atoms_of(const Totals& totals) const {
  const Totals none = of_nothing();
  const z3::expr one = numbers_.number(1);
  std::vector<z3::expr> atoms;
  for (std::size_t index = 0; index < totals.size(); ++index) {
    if (!has_atoms(index)) continue;
    const z3::expr& total = totals[index];
    atoms.insert(
        atoms.end(),
        {total == none[index], total <= one,
         numbers_.apply(Op::modulo, {total, {}}, {numbers_.number(2), {2, 2}}).value == one});
    for (std::size_t other = 0; other < index; ++other) {
      const bool are_alike = summary_.folds[other].combines == summary_.folds[index].combines ||
                             summary_.folds[index].combines == Op::min ||
                             summary_.folds[index].combines == Op::max;
      if (has_atoms(other) && are_alike)
        atoms.insert(atoms.end(), {total <= totals[other], total == totals[other]});
    }
  }
  return atoms;
}

std::vector<z3::expr> FoldTerms::atoms_of(const Totals& prefix, const Cell& last,
                                          const Totals& whole) const {
  const Totals none = of_nothing();
  const Totals of_last = with(none, {&last, 1});
  std::vector<z3::expr> atoms = atoms_of(prefix);
  for (std::size_t index = 1; index < whole.size(); ++index) {
    if (!has_atoms(index)) continue;
    const ListFold& fold = summary_.folds[index];
    atoms.insert(atoms.end(), {prefix[index] == whole[index], whole[index] == none[index],
                               whole[index] <= numbers_.number(1)});
    if (fold.combines == Op::bit_xor)
      atoms.push_back((prefix[index] ^ whole[index]) < prefix[index]);
    if (fold.term->op == Op::number) atoms.push_back(of_last[index] == none[index]);
  }
  return atoms;
}

}  // namespace referee::patterns::smt
