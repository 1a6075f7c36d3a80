// A number that is one primitive past the bank. Most fail on the first example, and none is kept.

#include <algorithm>

#include "patterns/synthesis/solvers/solvers.hpp"

namespace referee::patterns::synthesis {

Term solve_by_last_step(const Branch& branch) {
  constexpr std::size_t kShareOfPairs = 32;
  const Bank::Entries terms = branch.bank.numbers(branch.most_terms);
  std::vector<Number> firsts(terms.size());
  std::ranges::transform(terms, firsts.begin(),
                         [&](const Bank::Entry* each) { return (*each)[branch.places[0]]; });
  const Number first_answer = branch.answers[branch.places[0]];
  Term best;
  const auto try_call = [&](const Primitive& primitive, std::size_t one, std::size_t other) {
    const auto apply = [&](Number x, Number y) {
      return x == kNone || y == kNone ? kNone : primitive.kernel.on_numbers(x, y);
    };
    const auto is_right = [&](std::size_t place) {
      return apply((*terms[one])[place], (*terms[other])[place]) == branch.answers[place];
    };
    if (apply(firsts[one], firsts[other]) != first_answer ||
        !std::ranges::all_of(branch.places, is_right))
      return;
    std::vector<Term> operands{terms[one]->term(), terms[other]->term()};
    operands.resize(primitive.operands.size());
    keep_cheaper(best, Term::call(primitive, std::move(operands)));
  };
  for (const Primitive& primitive : all_primitives()) {
    if (primitive.kernel.on_numbers == nullptr || primitive.is(kUnlisted) ||
        primitive.is(kFactorises) || primitive.operands[0] != Sort::number)
      continue;
    if (primitive.operands.size() == 1) {
      branch.budget.spend(2 * terms.size());
      for (std::size_t each = 0; each < terms.size(); ++each) try_call(primitive, each, each);
      continue;
    }
    for_each_pairing(branch, (best ? best.cost() : branch.bound) - primitive.cost,
                     branch.most_pairs / kShareOfPairs, [&](std::size_t cheap, std::size_t end) {
                       branch.budget.spend(2 * (end - cheap));
                       for (std::size_t dear = cheap + 1; dear < end; ++dear) {
                         try_call(primitive, dear, cheap);
                         if (!primitive.is(kCommutes)) try_call(primitive, cheap, dear);
                       }
                     });
  }
  return best;
}

}  // namespace referee::patterns::synthesis
