#include "patterns/proof/smt/lists/fold_terms.hpp"

#include "analysis/terms.hpp"

namespace referee::patterns::smt {
namespace {

using rules::Interval;
using rules::Op;

bool is_extreme(const ListFold& fold) {
  return fold.combines == Op::min || fold.combines == Op::max;
}

Int128 identity_of(Op combines, Interval range) {
  return combines == Op::min ? range.high : combines == Op::max ? range.low : 0;
}

}  // namespace

std::vector<Interval> FoldTerms::ranges_of(const SummarisedList& list, const ListLimits& limits,
                                           std::vector<Interval> box) {
  std::vector<Interval> ranges;
  for (const ListFold& fold : list.folds) {
    const Interval each = interval_of(*fold.term, box);
    if (is_extreme(fold) && !each.is_bounded()) throw Inexpressible();
    ranges.push_back(fold.combines == Op::min   ? Interval{each.low, each.high + 1}
                     : fold.combines == Op::max ? Interval{each.low - 1, each.high}
                     : fold.combines == Op::bit_xor
                         ? same_width(hull(each, {0, 0}))
                         : times(hull(each, {0, 0}), {0, limits.most_items}));
  }
  Interval& sum = ranges[kSum];
  sum.high = std::min(sum.high, limits.most_in_all);
  if (!list.uses_sum && limits.most_in_all == kInt128Max) sum = {0, 0};
  return ranges;
}

FoldTerms::FoldTerms(const Numbers& numbers, Encoder& encoder, const SummarisedList& list,
                     ListLimits limits)
    : numbers_(numbers),
      list_(list),
      limits_(limits),
      ranges_(ranges_of(list, limits, encoder.box())),
      open_cell_{encoder.variable(list.item->slot), encoder.variable(list.place->slot)} {
  for (const ListFold& fold : list.folds) {
    if (fold.combines == Op::bit_xor && !numbers.are_bit_vectors()) throw Inexpressible();
    const rules::Expr none = rules::number(identity_of(fold.combines, ranges_[terms_.size()]));
    terms_.push_back(encoder.encode(
        is_used(terms_.size()) ? make(Op::choose, {fold.passes, fold.term, none}) : none));
  }
}

bool FoldTerms::is_used(std::size_t fold) const {
  return has_atoms(fold) || limits_.most_in_all != kInt128Max;
}

bool FoldTerms::has_atoms(std::size_t fold) const {
  return fold != kSum || list_.uses_sum;
}

bool FoldTerms::is_count(std::size_t fold) const {
  return list_.folds[fold].combines == Op::add && rules::is_number(list_.folds[fold].term, 1);
}

Totals FoldTerms::of_nothing() const {
  Totals totals;
  for (const ListFold& fold : list_.folds)
    totals.push_back(numbers_.number(identity_of(fold.combines, ranges_[totals.size()])));
  return totals;
}

Totals FoldTerms::of_any(const char* name) const {
  Totals totals = of_nothing();
  for (std::size_t index = 0; index < totals.size(); ++index) {
    if (is_used(index)) totals[index] = numbers_.new_variable(name);
  }
  return totals;
}

Totals FoldTerms::of(const Cell& cell) const {
  Totals totals;
  for (const Term& term : terms_) totals.push_back(at(term.value, cell));
  return totals;
}

// Bit vectors have bits to spare for the few values in range that are ever joined.
Totals FoldTerms::joined(const Totals& one, const Totals& other) const {
  Totals totals;
  for (const ListFold& fold : list_.folds) {
    const std::size_t index = totals.size();
    totals.push_back(numbers_.apply(fold.combines, {one[index], {}}, {other[index], {}}).value);
  }
  return totals;
}

Rest FoldTerms::without(const Totals& whole, const Totals& taken) const {
  Rest rest{{}, numbers_.truth(true)};
  for (const ListFold& fold : list_.folds) {
    const z3::expr& all = whole[rest.totals.size()];
    const z3::expr& part = taken[rest.totals.size()];
    rest.totals.push_back(is_extreme(fold)           ? numbers_.new_variable("rest")
                          : fold.combines == Op::add ? all - part
                                                     : all ^ part);
    if (!is_extreme(fold)) continue;
    rest.fits =
        both(rest.fits,
             all == numbers_.apply(fold.combines, {rest.totals.back(), {}}, {part, {}}).value);
  }
  return rest;
}

z3::expr FoldTerms::at(const z3::expr& term, const Cell& cell) const {
  return substituted(term, {open_cell_.item, open_cell_.place}, {cell.item, cell.place});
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

z3::expr FoldTerms::is_odd(const z3::expr& value) const {
  return numbers_.apply(Op::modulo, {value, {}}, {numbers_.number(2), {2, 2}}).value == 1;
}

z3::expr FoldTerms::is_item(const z3::expr& item) const {
  return is_within(item, limits_.items);
}

z3::expr FoldTerms::is_in_range(std::size_t fold, const z3::expr& total) const {
  return is_within(total, ranges_[fold]);
}

z3::expr FoldTerms::are_in_range(const Totals& totals) const {
  z3::expr all = numbers_.truth(true);
  for (std::size_t index = 0; index < totals.size(); ++index)
    all = both(all, is_in_range(index, totals[index]));
  return all;
}

z3::expr FoldTerms::fails_at(const Cell& cell) const {
  z3::expr fails = !are_in_range(of(cell));
  for (const Term& term : terms_) fails = either(fails, at(term.fails, cell));
  return fails;
}

std::vector<z3::expr> FoldTerms::atoms_of(const Totals& totals) const {
  const Totals none = of_nothing();
  std::vector<z3::expr> atoms;
  for (std::size_t index = 0; index < totals.size(); ++index) {
    if (!has_atoms(index)) continue;
    const ListFold& fold = list_.folds[index];
    const z3::expr& total = totals[index];
    atoms.insert(atoms.end(),
                 {total == none[index], total <= 1, is_extreme(fold) ? total <= 0 : is_odd(total)});
    for (std::size_t other = 0; other < index; ++other) {
      const bool are_alike = is_extreme(fold) || is_extreme(list_.folds[other])
                                 ? !is_count(other) && !is_count(index)
                                 : is_count(index) && is_count(other);
      if (has_atoms(other) && are_alike)
        atoms.insert(atoms.end(), {total <= totals[other], total >= totals[other]});
    }
  }
  return atoms;
}

std::vector<z3::expr> FoldTerms::traits_of(const Totals& part, const Totals& whole) const {
  const Totals none = of_nothing();
  std::vector<z3::expr> traits;
  for (std::size_t index = 1; index < part.size(); ++index) {
    if (!has_atoms(index)) continue;
    const z3::expr& total = part[index];
    if (is_extreme(list_.folds[index])) {
      traits.push_back(total == whole[index] && total != none[index]);
    } else if (list_.folds[index].combines == Op::bit_xor) {
      // It has the highest bit of the whole; or it is not just copies of the whole.
      traits.insert(traits.end(),
                    {(total ^ whole[index]) < total,
                     total != z3::ite(is_odd(part[kLength]), whole[index], none[index])});
    } else if (is_count(index)) {
      traits.push_back(total > 0);
      for (std::size_t other = 0; other < part.size(); ++other) {
        if (other != index && is_count(other)) traits.push_back(part[other] > total);
      }
    } else {
      traits.insert(traits.end(), {total > 0, total < 0, is_odd(total)});
    }
  }
  return traits;
}

}  // namespace referee::patterns::smt
