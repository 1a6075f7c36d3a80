#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/proof/smt/attempts.hpp"
#include "patterns/proof/smt/lists/fold_induction.hpp"
#include "patterns/proof/solver_proof.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

using analysis::at_most;
using rules::Expr;
using rules::Interval;
using rules::Op;
using smt::ListDomain;
using smt::ListLimits;

// Bit vectors need some bound, and no case holds so many numbers.
constexpr Int128 kLongestList = Int128{1} << 30;

/// Each holds every list that is asked about. The widest come first.
std::vector<ListLimits> limits_for(const SummarisedList& list, bool may_gather) {
  const Interval down_to_zero = hull(list.items, {0, 0});
  const Int128 longest = std::max(kLongestList, list.most_items);
  const Int128 total = times(down_to_zero, {0, list.most_items}).high;
  return {{{list.is_signed ? kInt128Min : 0, kInt128Max}},
          {list.items},
          {down_to_zero},
          {down_to_zero, longest},
          {list.items, longest},
          may_gather && !list.is_signed ? ListLimits{{0, total}, longest, total}
                                        : ListLimits{list.items, longest}};
}

std::vector<ListDomain> list_domains(const Summary& summary) {
  const bool may_gather = std::ranges::any_of(summary.moves, [](const ListMove& move) {
    return move.touches.size() > 1 || !move.added.empty();
  });
  std::vector<ListDomain> domains;
  for (const SummarisedList& list : summary.lists) {
    const std::vector<ListLimits> limits = limits_for(list, may_gather);
    domains.resize(limits.size(), {{}, summary.narrow});
    for (std::size_t index = 0; index < limits.size(); ++index)
      domains[index].lists.push_back(limits[index]);
  }
  domains.front().constants = summary.wide;
  const auto are_alike = [](const ListLimits& one, const ListLimits& other) {
    return std::tie(one.items.low, one.items.high, one.most_items) ==
           std::tie(other.items.low, other.items.high, other.most_items);
  };
  domains.erase(std::ranges::unique(domains,
                                    [&](const ListDomain& one, const ListDomain& other) {
                                      return std::ranges::equal(one.lists, other.lists, are_alike);
                                    })
                    .begin(),
                domains.end());
  return domains;
}

bool needs_bit_vectors(const ListDomain& domain) {
  return domain.lists.front().most_items != kInt128Max;
}

/// 0 for unbounded integers.
unsigned width_of(const Summary& summary, const ListDomain& domain) {
  if (!needs_bit_vectors(domain)) return 0;
  std::vector<Expr> largest{summary.worth};
  for (const SummarisedNumber& each : summary.numbers) {
    // The constants bound only what is read.
    if (are_same(each.named, each.state)) throw Inexpressible();
    largest.push_back(each.named);
  }
  for (std::size_t list = 0; list < summary.lists.size(); ++list) {
    largest.push_back(rules::number(largest_magnitude(domain.lists[list].items)));
    for (const Interval range : smt::FoldTerms::ranges_of(summary.lists[list], domain.lists[list],
                                                          domain.box_for(summary)))
      largest.push_back(rules::number(largest_magnitude(range)));
  }
  const std::optional<unsigned> width = width_for(domain.constants, largest);
  if (!width) throw Inexpressible();
  return *width;
}

/// The relations that the proof needs, if there is one. Wide bit vectors are slow, so it is tried
/// among a few small items first.
std::optional<std::vector<Relation>> prove_in(smt::Prover& prover, const Summary& summary,
                                              const ListDomain& domain) {
  constexpr Int128 kFew = 7;
  std::vector<smt::Clauses> facts;
  const auto prove = [&](const ListDomain& each) {
    prover.obligations().clear();
    smt::FoldInduction induction(prover, smt::Numbers(prover.context(), width_of(summary, each)),
                                 summary, each, facts);
    return induction.prove() ? std::optional(induction.relations()) : std::nullopt;
  };
  ListDomain small = domain;
  bool rehearses = needs_bit_vectors(domain);
  for (ListLimits& list : small.lists) {
    rehearses = rehearses && list.items.low < kFew / 2 && list.items.high > kFew;
    list = {{std::max(list.items.low, -kFew - 1), kFew},
            kFew,
            list.most_in_all == kInt128Max ? kInt128Max : kFew};
  }
  return !rehearses || prove(small) ? prove(domain) : std::nullopt;
}

Proof proof_of_lists(const Summary& summary, const ListDomain& domain,
                     const std::vector<Relation>& relations, const Expr& item) {
  Expr holds = domain.constants.slots.empty() ? nullptr : domain.constants.condition();
  const auto add = [&](const Expr& more) { holds = analysis::both(holds, more); };
  for (const SummarisedNumber& each : summary.numbers) {
    if (!each.is_signed && each.named->op == Op::variable &&
        domain.constants.box[each.named->slot].low < 0)
      add(at_most(rules::number(0), each.named));
  }
  for (std::size_t index = 0; index < summary.lists.size(); ++index) {
    const Expr& list = summary.lists[index].named;
    const auto& [items, most_items, most_in_all] = domain.lists[index];
    const Region each{{item->slot}, std::vector<Interval>(item->slot + 1, items)};
    if (items.low != kInt128Min || items.high != kInt128Max)
      add(analysis::fold(Op::all, each.condition(), {{item->slot, list}}));
    if (most_items != kInt128Max) add(at_most(make(Op::length, {list}), rules::number(most_items)));
    if (most_in_all != kInt128Max)
      add(at_most(analysis::fold(Op::sum, item, {{item->slot, list}}), rules::number(most_in_all)));
  }
  for (const Relation& each : relations) add(each.written);
  return {domain.lists.front().items.high == kInt128Max,
          "induction over the folds of a list of any length, checked by Z3",
          holds ? holds : rules::truth(true)};
}

}  // namespace

SolverResult prove_summary(const Summary& summary, const Expr& item, double seconds) {
  SolverResult result;
  smt::Prover prover(seconds);
  smt::until_given_up([&] {
    bool fits_integers = false;
    for (const ListDomain& domain : list_domains(summary)) {
      // Bit vectors prove no more, where integers can say it.
      if (fits_integers && needs_bit_vectors(domain)) return;
      try {
        if (const auto relations = prove_in(prover, summary, domain)) {
          result.proof = proof_of_lists(summary, domain, *relations, item);
          return;
        }
        fits_integers = !needs_bit_vectors(domain);
      } catch (const Inexpressible&) {
        continue;
      }
    }
  });
  if (result.proof || prover.ends_with_open_obligation()) result.smt2 = prover.script();
  return result;
}

}  // namespace referee::patterns
