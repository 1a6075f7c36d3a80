#include <algorithm>

#include "analysis/bounds.hpp"
#include "patterns/proof/smt/attempts.hpp"
#include "patterns/proof/smt/fold_induction.hpp"
#include "patterns/proof/solver_proof.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Interval;
using rules::Op;
using smt::ListDomain;

// Bit vectors need some bound, and no case holds so many numbers.
constexpr Int128 kLongestList = Int128{1} << 30;

/// Each holds every opening within the limits. The widest come first.
std::vector<ListDomain> list_domains(const Summary& summary) {
  rules::Budget budget;
  const analysis::Bounds bounds(summary.game, budget);
  const Interval read = bounds.of(summary.read);
  if (read.is_empty() || (read.low < 0 && !summary.is_signed)) return {};
  const Int128 lowest = summary.is_signed ? kInt128Min : 0;
  const Region wide = region_within(summary.game, summary.constants, Limits::lower);
  const Region narrow = region_within(summary.game, summary.constants, Limits::all);
  const Interval down_to_zero = hull(read, {0, 0});
  const Int128 longest = std::max(kLongestList, bounds.most_members(summary.read));
  const Int128 total = times(down_to_zero, {0, bounds.most_members(summary.read)}).high;
  std::vector<ListDomain> domains{{{lowest, kInt128Max}, kInt128Max, kInt128Max, wide},
                                  {read, kInt128Max, kInt128Max, narrow},
                                  {down_to_zero, kInt128Max, kInt128Max, narrow},
                                  {down_to_zero, longest, kInt128Max, narrow},
                                  {read, longest, kInt128Max, narrow}};
  const auto only_takes = [&](const ListMove& move) {
    return move.touches.size() == 1 && move.added.empty();
  };
  if (!summary.is_signed && !std::ranges::all_of(summary.moves, only_takes))
    domains.push_back({{0, total}, longest, total, narrow});
  const auto are_alike = [](const ListDomain& one, const ListDomain& other) {
    return std::tie(one.items.low, one.items.high, one.most_items) ==
           std::tie(other.items.low, other.items.high, other.most_items);
  };
  domains.erase(std::ranges::unique(domains, are_alike).begin(), domains.end());
  const auto keeps_some = [](const ListMove& move) {
    return !move.added.empty() ||
           std::ranges::any_of(move.touches, [](const Touch& each) { return !!each.after; });
  };
  for (ListDomain& domain : domains)
    domain.is_never_empty = bounds.is_index(summary.read, rules::number(0)) &&
                            std::ranges::all_of(summary.moves, keeps_some);
  return domains;
}

/// 0 for unbounded integers.
unsigned width_of(const Summary& summary, const ListDomain& domain) {
  if (domain.most_items == kInt128Max) return 0;
  std::vector<Expr> largest{rules::number(largest_magnitude(domain.items)), summary.loses};
  for (const Interval range : smt::FoldTerms::ranges_of(summary, domain))
    largest.push_back(rules::number(largest_magnitude(range)));
  const std::optional<unsigned> width = width_for(domain.constants, largest);
  if (!width) throw Inexpressible();
  return *width;
}

// Wide bit vectors are slow, so the invariants are found among a few small items first.
bool holds_in(smt::Prover& prover, const Summary& summary, const ListDomain& domain) {
  constexpr Int128 kFew = 7;
  smt::FoldInduction::Lemmas lemmas;
  const auto holds = [&](const ListDomain& each) {
    prover.obligations().clear();
    const smt::Numbers numbers(prover.context(), width_of(summary, each));
    return smt::FoldInduction(prover, numbers, summary, each, lemmas).prove();
  };
  ListDomain small = domain;
  small.items = {std::max(domain.items.low, -kFew - 1), kFew};
  small.most_items = kFew;
  if (domain.most_in_all != kInt128Max) small.most_in_all = kFew;
  const bool rehearses =
      domain.most_items != kInt128Max && domain.items.low < kFew / 2 && domain.items.high > kFew;
  return (!rehearses || holds(small)) && holds(domain);
}

Proof proof_of_lists(const Summary& summary, const ListDomain& domain, const Expr& item) {
  const auto for_items = [&](Op op, const Expr& each) {
    return analysis::fold(op, each, {{item->slot, summary.read}});
  };
  Region items{{item->slot}, std::vector<Interval>(item->slot + 1, domain.items)};
  Expr holds = analysis::both(summary.constants.empty() ? nullptr : domain.constants.condition(),
                              for_items(Op::all, items.condition()));
  if (domain.is_never_empty)
    holds = analysis::both(holds,
                           make(Op::greater, {make(Op::length, {summary.read}), rules::number(0)}));
  if (domain.most_items != kInt128Max)
    holds = analysis::both(holds, analysis::at_most(make(Op::length, {summary.read}),
                                                    rules::number(domain.most_items)));
  if (domain.most_in_all != kInt128Max)
    holds = analysis::both(
        holds, analysis::at_most(for_items(Op::sum, item), rules::number(domain.most_in_all)));
  return {domain.items.high == kInt128Max,
          "induction over the folds of a list of any length, checked by Z3", holds};
}

}  // namespace

SolverResult prove_by_folds(const Summary& summary, const Expr& item, double seconds) {
  SolverResult result;
  smt::Prover prover(seconds);
  smt::until_given_up([&] {
    bool fits_integers = false;
    for (const ListDomain& domain : list_domains(summary)) {
      // Bit vectors prove no more, where integers can say it.
      if (fits_integers && domain.most_items != kInt128Max) return;
      try {
        if (holds_in(prover, summary, domain)) {
          result.proof = proof_of_lists(summary, domain, item);
          return;
        }
        fits_integers = domain.most_items == kInt128Max;
      } catch (const Inexpressible&) {
        continue;
      }
    }
  });
  if (result.proof || prover.ends_with_open_obligation()) result.smt2 = prover.script();
  return result;
}

}  // namespace referee::patterns
