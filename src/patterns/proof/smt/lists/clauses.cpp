#include "patterns/proof/smt/lists/clauses.hpp"

#include <set>

namespace referee::patterns::smt {

namespace {

z3::expr said_of(std::pair<std::size_t, std::size_t> clause, const Clauses::Atoms& atoms) {
  const auto literal = [&](std::size_t code) {
    return code % 2 == 0 ? atoms[code / 2] : !atoms[code / 2];
  };
  return clause.first == clause.second ? literal(clause.first)
                                       : literal(clause.first) || literal(clause.second);
}

}  // namespace

Clauses::Clauses(std::size_t atoms) {
  for (std::size_t one = 0; one < 2 * atoms; ++one) {
    for (std::size_t other = 0; other <= one; ++other) {
      if (other != (one ^ 1)) literals_.emplace_back(one, other);
    }
  }
}

std::vector<Clauses::Clause> Clauses::strongest() const {
  std::set<std::size_t> alone;
  for (const auto& [one, other] : literals_) {
    if (one == other) alone.insert(one);
  }
  std::vector<Clause> kept = literals_;
  std::erase_if(kept, [&](const Clause& each) {
    return each.first != each.second && (alone.contains(each.first) || alone.contains(each.second));
  });
  return kept;
}

z3::expr Clauses::hold_of(const Atoms& atoms) const {
  z3::expr all = atoms.front().ctx().bool_val(true);
  z3::expr_vector each(all.ctx());
  for (const Clause& clause : strongest()) each.push_back(said_of(clause, atoms));
  return each.empty() ? all : z3::mk_and(each);
}

bool Clauses::keep_implied(Prover& prover, const std::string& statement, const z3::expr& premise,
                           const Atoms& before, const Atoms& after) {
  while (true) {
    const Answer answer =
        prover.ask(premise && (before.empty() ? premise : hold_of(before)) && !hold_of(after));
    if (answer.is_impossible)
      return prover.obligations().push_back({statement, answer.asked, true}), true;
    if (!answer.example) return false;
    std::vector<bool> is_false;
    for (const z3::expr& atom : after) {
      const bool holds = answer.example->eval(atom, true).is_true();
      is_false.insert(is_false.end(), {!holds, holds});
    }
    if (std::erase_if(literals_, [&](const auto& each) {
          return is_false[each.first] && is_false[each.second];
        }) == 0)
      return false;
  }
}

}  // namespace referee::patterns::smt
