#include "patterns/proof/smt/prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "patterns/proof/smt/numbers.hpp"

namespace referee::patterns::smt {
namespace {

constexpr int kMostUnanswered = 3;
constexpr double kShortestSlice = 0.5;
constexpr double kSlices = 2;
constexpr std::size_t kMostDivisions = 48;

Z3_decl_kind kind_of(const z3::expr& term) {
  return term.is_app() ? term.decl().decl_kind() : Z3_OP_UNINTERPRETED;
}

/// Writes each `(x + 3) % 7` in terms of `x % 7`, which spares the solver a search for quotients.
z3::expr with_shared_remainders(const z3::expr& query) {
  std::vector<z3::expr> from;
  std::vector<z3::expr> to;
  for_each_subterm(query, [&](const z3::expr& term) {
    if (kind_of(term) != Z3_OP_MOD || kind_of(term.arg(0)) != Z3_OP_ADD) return;
    const z3::expr offset = term.arg(0).arg(0);
    const z3::expr modulus = term.arg(1);
    if (!offset.is_numeral() || value_of(modulus).value_or(0) <= 0) return;
    const z3::expr shifted =
        (z3::mod(term.arg(0) - offset, modulus) + z3::mod(offset, modulus)).simplify();
    from.push_back(term);
    to.push_back(z3::ite(shifted >= modulus, shifted - modulus, shifted));
  });
  return substituted(query, from, to);
}

struct Division {
  z3::expr dividend;
  z3::expr divisor;
  z3::expr quotient;
  z3::expr remainder;
};

z3::expr facts_of(const Division& division) {
  const auto& [dividend, divisor, quotient, remainder] = division;
  return 0 <= remainder && remainder < divisor && (quotient < 0) == (dividend < 0) &&
         z3::implies(quotient == 0, dividend == remainder) &&
         z3::implies(quotient == 1, dividend == remainder + divisor) &&
         z3::implies(quotient > 1, dividend >= remainder + 2 * divisor) &&
         z3::implies(quotient >= 0, quotient <= dividend);
}

/// A step from one dividend to the other is a borrow or a carry, or else moves the quotient more.
z3::expr facts_of(const Division& one, const Division& other) {
  const z3::expr gap = other.dividend - other.remainder - one.dividend + one.remainder;
  const z3::expr steps = other.quotient - one.quotient;
  return z3::implies(steps == 0, gap == 0) && z3::implies(steps == 1, gap == one.divisor) &&
         z3::implies(steps == -1, gap == -one.divisor) &&
         z3::implies(steps > 1, gap >= 2 * one.divisor) &&
         z3::implies(steps < -1, gap <= -2 * one.divisor);
}

/// A weaker, linear query: variables that obey true facts stand for divisions by a variable and
/// for multiples of such a divisor. If it is impossible, so is the original.
class Relaxation {
 public:
  explicit Relaxation(const z3::expr& query) : facts_(query.ctx()) {
    for_each_subterm(query, [&](const z3::expr& term) { note_division(term); });
    if (divisions_.size() > kMostDivisions) divisions_.clear();
    if (divisions_.empty()) return;
    for_each_subterm(query, [&](const z3::expr& term) { note_multiple(term); });
    for (std::size_t index = 0; index < divisions_.size(); ++index) {
      const Division& one = divisions_[index];
      facts_.push_back(z3::implies(one.divisor > 0, facts_of(one)));
      for (std::size_t earlier = 0; earlier < index; ++earlier) {
        if (z3::eq(one.divisor, divisions_[earlier].divisor))
          facts_.push_back(z3::implies(one.divisor > 0, facts_of(one, divisions_[earlier])));
      }
    }
    facts_.push_back(query);
  }

  [[nodiscard]] bool applies() const { return !divisions_.empty(); }
  [[nodiscard]] z3::expr query() const { return substituted(z3::mk_and(facts_), from_, to_); }

  /// The original with its divisors' variables fixed as in the model, which makes it linear too.
  [[nodiscard]] z3::expr pinned(const z3::expr& original, const z3::model& model) const {
    std::vector<z3::expr> variables;
    std::vector<z3::expr> values;
    z3::expr_vector pins(original.ctx());
    for (const Division& division : divisions_) {
      for_each_subterm(division.divisor, [&](const z3::expr& term) {
        if (kind_of(term) != Z3_OP_UNINTERPRETED) return;
        variables.push_back(term);
        values.push_back(model.eval(term, true));
        pins.push_back(term == values.back());
      });
    }
    pins.push_back(substituted(original, variables, values).simplify());
    return z3::mk_and(pins);
  }

 private:
  z3::expr stand_in(const char* name, const z3::expr& term) {
    from_.push_back(term);
    to_.push_back(term.ctx().int_const(fmt::format("{}!{}", name, to_.size()).c_str()));
    return to_.back();
  }

  void note_division(const z3::expr& term) {
    if ((kind_of(term) != Z3_OP_MOD && kind_of(term) != Z3_OP_IDIV) || term.arg(1).is_numeral())
      return;
    const z3::expr dividend = term.arg(0);
    const z3::expr divisor = term.arg(1);
    const bool is_known = std::ranges::any_of(divisions_, [&](const Division& known) {
      return z3::eq(known.dividend, dividend) && z3::eq(known.divisor, divisor);
    });
    if (is_known) return;
    divisions_.push_back({dividend, divisor, stand_in("quotient", dividend / divisor),
                          stand_in("remainder", z3::mod(dividend, divisor))});
  }

  void note_multiple(const z3::expr& term) {
    if (kind_of(term) != Z3_OP_MUL || term.num_args() < 2 || term.num_args() > 3) return;
    const unsigned first = term.num_args() - 2;
    if (term.arg(0).is_numeral() != (first == 1)) return;
    for (const unsigned side : {0U, 1U}) {
      const z3::expr divisor = term.arg(first + side);
      const z3::expr times = term.arg(first + 1 - side);
      const auto has_divisor = [&](const Division& each) { return z3::eq(each.divisor, divisor); };
      if (std::ranges::none_of(divisions_, has_divisor)) continue;
      const z3::expr product = stand_in("multiple", term);
      if (first == 1) to_.back() = term.arg(0) * product;
      divisions_.push_back({product, divisor, times, term.ctx().int_val(0)});
      return;
    }
  }

  std::vector<Division> divisions_;
  std::vector<z3::expr> from_;
  std::vector<z3::expr> to_;
  z3::expr_vector facts_;
};

/// Or divisions by a variable, inside quantifiers too.
bool has_products(const z3::expr& query) {
  bool found = false;
  for_each_subterm(query, [&](const z3::expr& term) {
    const Z3_decl_kind kind = kind_of(term);
    unsigned varying = 0;
    for (unsigned index = 0; index < term.num_args(); ++index) {
      const z3::expr operand = term.arg(index);
      varying += operand.is_numeral() ? 0 : 1;
      found = found || (operand.is_quantifier() && has_products(operand.body()));
    }
    found = found || (kind == Z3_OP_MUL && varying > 1) ||
            ((kind == Z3_OP_MOD || kind == Z3_OP_IDIV) && !term.arg(1).is_numeral());
  });
  return found;
}

bool has_bit_vectors(const z3::expr& query) {
  bool found = false;
  for_each_subterm(query, [&](const z3::expr& term) { found = found || term.is_bv(); });
  return found;
}

bool is_quantified_and_linear(const z3::expr& query) {
  z3::goal goal(query.ctx());
  goal.add(query);
  const auto holds = [&](const char* probe) { return z3::probe(query.ctx(), probe)(goal) != 0; };
  return holds("has-quantifiers") && !has_bit_vectors(query) && !has_products(query);
}

}  // namespace

Prover::Prover(double seconds) : seconds_(seconds) {}

double Prover::seconds_left() const {
  return seconds_ -
         std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Prover::check_time() const {
  if (!(seconds_left() > 0.002) || unanswered_ >= kMostUnanswered) throw GaveUp();
}

void Prover::limit(z3::solver& solver) {
  check_time();
  const double slice =
      std::min({seconds_left(), std::max(kShortestSlice, seconds_ / kSlices), 1e6});
  z3::params settings(context_);
  // In milliseconds, where 0 would mean no limit.
  settings.set("timeout", static_cast<unsigned>(std::max(slice * 1000, 1.0)));
  settings.set("ctrl_c", false);
  solver.set(settings);
}

Answer Prover::run(const z3::expr& query) {
  z3::solver solver = has_bit_vectors(query) ? z3::solver(context_, "QF_BV")
                      : is_quantified_and_linear(query)
                          ? z3::tactic(context_, "qsat").mk_solver()
                          : z3::solver(context_, z3::solver::simple());
  limit(solver);
  solver.add(query);
  const z3::check_result result = solver.check();
  if (result == z3::unknown) ++unanswered_;
  if (result == z3::sat) return {false, solver.get_model(), query};
  return {result == z3::unsat, std::nullopt, query};
}

Answer Prover::ask(const z3::expr& query) {
  check_time();
  const z3::expr simplified = query.simplify();
  if (simplified.is_false()) return {true, std::nullopt, query};
  if (has_bit_vectors(query)) return run(query);
  const z3::expr exact = with_shared_remainders(simplified);
  if (const Relaxation relaxation(exact); relaxation.applies()) {
    Answer relaxed = run(relaxation.query());
    if (!relaxed.example) return relaxed;
    Answer pinned = run(relaxation.pinned(exact, *relaxed.example));
    if (pinned.example) return {false, pinned.example, exact};
  }
  return run(exact);
}

bool Prover::rules_out(std::string statement, const z3::expr& query) {
  const Answer answer = ask(query);
  obligations_.push_back(
      {std::move(statement), answer.is_impossible ? answer.asked : query, answer.is_impossible});
  return answer.is_impossible;
}

bool Prover::tries_to_rule_out(std::string statement, const z3::expr& query) {
  if (rules_out(std::move(statement), query)) return true;
  obligations_.pop_back();
  return false;
}

bool Prover::rules_out_with_few(std::string statement, const z3::expr& query,
                                std::vector<z3::expr> conditions) {
  while (!conditions.empty()) {
    const Answer answer = ask(
        substituted(query, conditions, std::vector(conditions.size(), context_.bool_val(true))));
    if (answer.is_impossible)
      return obligations_.push_back({std::move(statement), answer.asked, true}), true;
    if (!answer.example) break;
    z3::model example = *answer.example;
    const auto broken = std::ranges::find_if(conditions, [&](const z3::expr& each) {
      const z3::expr there = example.eval(each);
      return !there.is_true() && ask(there).is_impossible;
    });
    if (broken == conditions.end()) break;
    // The same condition may be there twice.
    std::erase_if(conditions,
                  [taken = *broken](const z3::expr& each) { return z3::eq(each, taken); });
  }
  return rules_out(std::move(statement), query);
}

std::string Prover::script() {
  if (obligations_.empty()) return {};
  std::string text =
      "; Each query denies the statement above it, so a proof prints only `unsat`.\n"
      "; Variables named quotient!, remainder! and multiple! stand for divisions by a variable "
      "and\n"
      "; for products with one; facts of arithmetic about them are asserted with the query.\n";
  if (ends_with_open_obligation()) text += "; No proof: the attempt stopped at the last query.\n";
  for (const auto& [statement, query, is_proved] : obligations_) {
    text += '\n';
    text += Z3_benchmark_to_smtlib_string(context_, statement.c_str(), "ALL", "unknown", "", 0,
                                          nullptr, query);
    text += "(reset)\n";
  }
  return text;
}

}  // namespace referee::patterns::smt
