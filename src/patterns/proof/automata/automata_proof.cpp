#include "patterns/proof/automata_proof.hpp"

#include <algorithm>

#include "patterns/proof/automata/answer.hpp"
#include "patterns/proof/automata/induction.hpp"
#include "patterns/proof/automata/learner.hpp"
#include "patterns/proof/automata/mona.hpp"
#include "patterns/proof/automata/teacher.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

using automata::Decider;
using automata::Labelling;
using automata::Numeration;
using rules::Expr;
using rules::Op;

constexpr int kLargestBase = 16;
constexpr int kLargestQuotient = 8;
constexpr std::uint64_t kStepsForProof = 1'200'000'000;
constexpr std::uint64_t kStepsForQuickProof = 25'000'000;

/// A wrong numeration fails slowly, so each gets few steps before any gets many.
struct Round {
  std::size_t first_numeration;
  std::size_t last_numeration;
  std::uint64_t steps;
  std::size_t most_states;
};
constexpr std::array kBriefRounds{Round{0, 0, 30'000'000, 80}, Round{1, 1, 10'000'000, 32}};
constexpr std::array kThoroughRounds{Round{2, SIZE_MAX, 25'000'000, 32},
                                     Round{0, 1, 200'000'000, 400}};

std::optional<Numeration> numeration_for_root_of(const Expr& radicand) {
  const std::optional<automata::ScaledSquare> square = automata::scaled_square_in(radicand);
  if (!square) return std::nullopt;
  for (int quotient = 1; quotient <= kLargestQuotient; ++quotient) {
    const Int128 product = square->factor * (quotient * quotient + 4);
    if (rules::isqrt(product) * rules::isqrt(product) == product)
      return Numeration::ostrowski(quotient);
  }
  return std::nullopt;
}

/// The only one in which the expression can be written, if there is such a one.
std::optional<Numeration> numeration_needed_by(const Expr& expression) {
  std::optional<Numeration> needed;
  std::ignore = expression && any_node(expression, [&](const Expr& node) {
                  const Op op = node->op;
                  if (node->free_slots.empty()) return false;
                  if (op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor)
                    needed = Numeration::base(2);
                  if (op == Op::digits) needed = Numeration::base(10);
                  if (op == Op::powers || op == Op::ilog) {
                    const Expr& base = node->operands[0];
                    if (base->op == Op::number && base->value > 1 && base->value <= kLargestBase)
                      needed = Numeration::base(static_cast<int>(base->value));
                  }
                  if (op == Op::isqrt) needed = numeration_for_root_of(node->operands[0]);
                  return needed.has_value();
                });
  return needed;
}

/// The likeliest first.
std::vector<Numeration> numerations_for(const Theorem& theorem) {
  for (const Expr& each : expressions_of_play(theorem.game)) {
    if (const auto needed = numeration_needed_by(each)) return {*needed};
  }
  std::vector<Numeration> all{Numeration::base(2),      Numeration::ostrowski(1),
                              Numeration::ostrowski(2), Numeration::base(3),
                              Numeration::ostrowski(3), Numeration::ostrowski(4)};
  if (const auto needed = numeration_needed_by(theorem.formula)) {
    std::erase(all, *needed);
    all.insert(all.begin(), *needed);
  }
  return all;
}

/// Each large bound would multiply the states by its digits.
std::vector<Region> domains_for(const Theorem& theorem, const Expr& invariant) {
  if (theorem.subject != Subject::losing && theorem.subject != Subject::grundy) return {};
  std::vector<Expr> expressions = expressions_of_play(theorem.game);
  expressions.push_back(invariant);
  std::vector<Region> domains = candidate_domains(theorem, inputs_used(theorem.game, expressions));
  std::erase_if(domains, [](const Region& domain) { return domain.has_large_bounds(); });
  return domains;
}

/// What the work gives, or nothing if it cannot be expressed or takes more than those steps.
template <class Work>
auto within_steps(std::uint64_t steps, rules::Budget& budget, const Work& work) {
  auto result = budget.attempt(steps, [&]() -> decltype(work()) {
    try {
      return work();
    } catch (const Inexpressible&) {
      return {};
    }
  });
  budget.check();
  return result;
}

std::string method_in(const Numeration& numeration) {
  return "induction, decided by automata in " + numeration.name();
}

AutomataResult matched(const Theorem& theorem, automata::Induction& induction,
                       const Labelling& labelling, Decider& decider) {
  const auto [region, difference, answer] = induction.match(theorem.formula, labelling);
  if (!region) return {.difference = difference, .answer = answer};
  return {proof_over(*region, theorem.game, method_in(decider.numeration())),
          mona_program(induction.obligations(), decider)};
}

/// False if the guess is right on the table and no induction refutes it. Throws Inexpressible if it
/// cannot be mended.
bool mend_guess(automata::Learner& learner, automata::Teacher& teacher,
                automata::Induction& induction, std::uint64_t steps_for_proof,
                rules::Budget& budget) {
  const auto mends = [&](const automata::Word& word) { return learner.mend(word); };
  // Proving a wrong guess explodes, so the table goes first.
  if (std::ranges::any_of(teacher.small_positions(), mends)) return true;
  std::uint64_t steps = 0;
  const auto misfit = [&] {
    const rules::Budget::Aside aside(budget, steps_for_proof);
    const std::uint64_t before = budget.steps_spent();
    auto found = induction.misfit_of(induction.labelling_by(learner.guess()));
    steps = budget.steps_spent() - before;
    return found;
  }();
  // Only a guess that turns out right is free.
  if (misfit) budget.spend(steps);
  if (misfit && std::ranges::none_of(teacher.with_options(*misfit), mends)) throw Inexpressible();
  return misfit.has_value();
}

/// What the work gives, once the learned values have been proved again.
template <class Work>
auto with_learned(const Theorem& theorem, const LearnedValues& learned, rules::Budget& budget,
                  const Work& work) {
  return within_steps(kStepsForProof, budget, [&] {
    Decider decider(learned.numeration, budget);
    automata::Induction induction(theorem, learned.domain, decider);
    const Labelling labelling = induction.labelling_by(learned.machine);
    if (!induction.prove_domain_sound() || induction.misfit_of(labelling)) throw Inexpressible();
    return work(induction, labelling, decider);
  });
}

}  // namespace

AutomataResult prove_by_automata(const Theorem& theorem, const std::vector<Expr>& invariants,
                                 Persistence persistence, rules::Budget& budget) {
  const std::uint64_t steps =
      persistence == Persistence::brief ? kStepsForQuickProof : kStepsForProof;
  return within_steps(steps, budget, [&]() -> AutomataResult {
    Decider decider(numerations_for(theorem).front(), budget);
    for (const Expr& invariant : invariants) {
      for (const Region& domain : domains_for(theorem, invariant)) {
        automata::Induction induction(theorem, domain, decider);
        const std::optional<Labelling> labelling = induction.labelling_by(invariant);
        if (labelling && induction.prove_domain_sound() && !induction.misfit_of(*labelling))
          return matched(theorem, induction, *labelling, decider);
      }
    }
    return {};
  });
}

bool suggests_numeration(const Expr& formula) {
  return numeration_needed_by(formula).has_value();
}

Learning learn_values(const Theorem& theorem, const rules::Game& written, Persistence persistence,
                      rules::Budget& budget) {
  const std::vector<Numeration> numerations = numerations_for(theorem);
  // The narrowest has the fewest strange positions.
  const std::optional<Region> domain = within_steps(kStepsForProof / 8, budget, [&] {
    Decider decider(numerations.size() == 1 ? numerations[0] : Numeration::base(2), budget);
    std::vector<Region> domains = domains_for(theorem, nullptr);
    std::ranges::reverse(domains);
    const auto found = std::ranges::find_if(domains, [&](const Region& each) {
      return automata::Induction(theorem, each, decider).prove_domain_sound();
    });
    return found == domains.end() ? std::nullopt : std::optional(*found);
  });
  if (!domain) return {.is_hopeless = true};
  automata::Teacher teacher(theorem, written, *domain, budget);
  for (const Round& round : persistence == Persistence::brief ? kBriefRounds : kThoroughRounds) {
    for (std::size_t index = round.first_numeration;
         index < numerations.size() && index <= round.last_numeration; ++index) {
      const Numeration& numeration = numerations[index];
      // Steps grow with the letters.
      const std::uint64_t steps_for_proof =
          std::min(kStepsForProof, round.steps * numeration.radix() * numeration.radix() / 4);
      auto learned = within_steps(round.steps, budget, [&] {
        Decider decider(numeration, budget);
        automata::Induction induction(theorem, *domain, decider);
        teacher.use(numeration);
        automata::Learner learner(
            numeration.radix(), domain->slots.size(), round.most_states,
            [&](const automata::Word& word) { return teacher.label_of(word); });
        while (mend_guess(learner, teacher, induction, steps_for_proof, budget)) continue;
        return std::optional(LearnedValues{numeration, *domain, learner.guess()});
      });
      if (learned || teacher.has_given_up()) return {std::move(learned), teacher.has_given_up()};
    }
  }
  return {};
}

AutomataResult compare_with_learned(const Theorem& theorem, const LearnedValues& learned,
                                    rules::Budget& budget) {
  const std::optional<Numeration> needed = numeration_needed_by(theorem.formula);
  if (needed && needed != learned.numeration) return {};
  return with_learned(theorem, learned, budget,
                      [&](auto&... parts) { return matched(theorem, parts...); });
}

std::optional<AutomatonAnswer> answer_from(const Theorem& theorem, const LearnedValues& learned,
                                           rules::Budget& budget) {
  const auto written_down = [&](automata::Induction& induction, const Labelling& labelling,
                                Decider& decider) {
    // Only Ostrowski's places must be listed, and so bounded.
    const Region region = induction.region_of_variables(
        learned.numeration.is_ostrowski() ? std::optional(Limits::all) : std::nullopt);
    std::optional<AutomatonAnswer> answer = automata::written_down(
        induction.answer(labelling), learned.numeration, induction.variables(), region, theorem);
    if (!answer) return answer;
    answer->proof = proof_over(region, theorem.game, method_in(learned.numeration));
    answer->mona = mona_program(induction.obligations(), decider);
    return answer;
  };
  return with_learned(theorem, learned, budget, written_down);
}

}  // namespace referee::patterns
