#include "patterns/proof/smt/descent.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "patterns/proof/smt/numbers.hpp"

namespace referee::patterns::smt {
namespace {

constexpr std::size_t kMostVariables = 2;

bool has_product(const z3::expr& whole) {
  bool found = false;
  for_each_subterm(whole, [&](const z3::expr& term) {
    found = found || (term.decl().decl_kind() == Z3_OP_MUL && term.num_args() == 2 &&
                      !term.arg(0).is_numeral() && !term.arg(1).is_numeral());
  });
  return found;
}

/// The term as plain polynomials, each with the condition under which it is that one.
std::vector<std::pair<z3::expr, z3::expr>> without_choices(const z3::expr& whole) {
  std::optional<z3::expr> test;
  for_each_subterm(whole, [&](const z3::expr& term) {
    if (!test && term.is_ite()) test = term.arg(0);
  });
  if (!test) return {{whole.ctx().bool_val(true), whole}};
  std::vector<std::pair<z3::expr, z3::expr>> cases;
  for (const bool holds : {true, false}) {
    const z3::expr decided = substituted(whole, {*test}, {whole.ctx().bool_val(holds)}).simplify();
    for (const auto& [condition, polynomial] : without_choices(decided))
      cases.emplace_back(both(holds ? *test : !*test, condition), polynomial);
  }
  return cases;
}

bool descends(Prover& prover, const z3::expr& gap, const z3::expr& premise,
              const std::vector<z3::expr>& variables, int prime) {
  z3::context& context = prover.context();
  z3::params expand(context);
  expand.set("som", true);
  std::vector<Obligation> steps;
  int count = 1;
  for (std::size_t index = 0; index < variables.size(); ++index) count *= prime;
  // No remainders but zeros are possible, and those come last.
  for (int remainders = count - 1; remainders >= 0; --remainders) {
    std::vector<z3::expr> values;
    z3::expr is_smaller = context.bool_val(false);
    for (int rest = remainders; const z3::expr& variable : variables) {
      values.push_back(prime * variable + std::exchange(rest, rest / prime) % prime);
      is_smaller = either(is_smaller, variable != 0);
    }
    z3::expr is_tie = context.bool_val(false);
    for (const auto& [condition, polynomial] : without_choices(gap))
      is_tie = either(is_tie, substituted(premise && condition, variables, values) &&
                                  substituted(polynomial, variables, values).simplify(expand) == 0);
    z3::expr is_smaller_tie = context.bool_val(false);
    for (const auto& [condition, polynomial] : without_choices(gap))
      is_smaller_tie = either(is_smaller_tie, condition && polynomial.simplify(expand) == 0);
    const Answer answer =
        prover.ask(remainders > 0 ? is_tie : is_tie && !(premise && is_smaller_tie && is_smaller));
    if (!answer.is_impossible) return false;
    steps.push_back(
        {remainders > 0
             ? fmt::format("The sides of a comparison differ at some remainders modulo {}.", prime)
             : fmt::format("Where they are equal at multiples of {}, so they are at the quotients, "
                           "which are smaller. So they never are.",
                           prime),
         answer.asked, true});
  }
  std::ranges::move(steps, std::back_inserter(prover.obligations()));
  return true;
}

}  // namespace

z3::expr impossible_ties(Prover& prover, const z3::expr& invariant, const z3::expr& premise,
                         const std::vector<z3::expr>& variables) {
  z3::expr ties = prover.context().bool_val(false);
  if (variables.size() > kMostVariables) return ties;
  for_each_subterm(invariant, [&](const z3::expr& term) {
    const Z3_decl_kind kind = term.decl().decl_kind();
    const bool compares =
        kind == Z3_OP_LT || kind == Z3_OP_LE || kind == Z3_OP_GT || kind == Z3_OP_GE;
    if (!compares || !has_product(term)) return;
    const z3::expr gap = term.arg(0) - term.arg(1);
    const auto serves = [&](int prime) { return descends(prover, gap, premise, variables, prime); };
    if (std::ranges::any_of(std::array{2, 3, 5}, serves)) ties = either(ties, premise && gap == 0);
  });
  return ties;
}

}  // namespace referee::patterns::smt
