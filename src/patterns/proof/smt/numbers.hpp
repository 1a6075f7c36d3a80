#pragma once

#include <z3++.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "patterns/proof/theorem.hpp"
#include "rules/evaluation/interval.hpp"

namespace referee::patterns::smt {

/// An expression for the solver. Its value is exact wherever `fails` does not hold.
struct Term {
  z3::expr value;
  /// Evaluation fails, a bit vector wraps, or a value is past the cases that were written out.
  z3::expr fails;
};

// Connectives that leave out what is plainly true or false.
[[nodiscard]] z3::expr either(const z3::expr& one, const z3::expr& other);
[[nodiscard]] z3::expr both(const z3::expr& one, const z3::expr& other);

/// The value of a numeral that fits in 128 bits. Bit vectors are signed.
[[nodiscard]] std::optional<Int128> value_of(const z3::expr& term);

[[nodiscard]] z3::expr substituted(z3::expr term, const std::vector<z3::expr>& variables,
                                   const std::vector<z3::expr>& values);

/// Visits each distinct subterm outside quantifiers, operands first.
void for_each_subterm(const z3::expr& term, const std::function<void(const z3::expr&)>& visit);

/// The language's arithmetic on the solver's integers, or on signed bit vectors of one width.
/// Intervals only choose an encoding: a value outside of one that matters makes the term fail.
class Numbers {
 public:
  struct Operand {
    z3::expr value;
    rules::Interval range;
  };

  /// A width of 0 stands for unbounded integers.
  explicit Numbers(z3::context& context, unsigned width = 0) : context_(&context), width_(width) {}

  [[nodiscard]] z3::context& context() const { return *context_; }
  [[nodiscard]] bool are_bit_vectors() const { return width_ != 0; }
  [[nodiscard]] z3::expr truth(bool value) const { return context_->bool_val(value); }
  [[nodiscard]] z3::expr number(Int128 value) const;
  [[nodiscard]] z3::expr variable(const std::string& name) const;
  /// Unlike any other.
  [[nodiscard]] z3::expr new_variable(const char* prefix) const;
  [[nodiscard]] Term exact(const z3::expr& value) const { return {value, truth(false)}; }

  [[nodiscard]] Term apply(rules::Op op, const Operand& operand) const;
  [[nodiscard]] Term apply(rules::Op op, const Operand& left, const Operand& right) const;

 private:
  [[nodiscard]] bool fits(Int128 value) const;
  [[nodiscard]] Term add(const z3::expr& left, const z3::expr& right) const;
  [[nodiscard]] Term subtract(const z3::expr& left, const z3::expr& right) const;
  [[nodiscard]] Term multiply(const z3::expr& left, const z3::expr& right) const;
  [[nodiscard]] Term divide(bool wants_remainder, const z3::expr& left, const Operand& right) const;
  /// For bit vectors. It fails for any other divisor.
  [[nodiscard]] Term divide_by_power_of_two(bool wants_remainder, const z3::expr& left,
                                            const z3::expr& divisor) const;
  /// A case for each value of a bounded operand keeps a product or a division linear.
  [[nodiscard]] Term apply_by_cases(rules::Op op, const Operand& left, const Operand& right) const;
  [[nodiscard]] Term power(const z3::expr& base, const Operand& exponent) const;
  [[nodiscard]] Term shift(rules::Op op, const z3::expr& value, const Operand& places) const;
  [[nodiscard]] Term bitwise(rules::Op op, const Operand& left, const Operand& right) const;
  [[nodiscard]] Term digit_count(Int128 base, const Operand& operand) const;
  [[nodiscard]] Term popcount(const Operand& operand) const;
  [[nodiscard]] z3::expr has_bit(const z3::expr& value, int place) const;

  z3::context* context_;
  unsigned width_;
};

}  // namespace referee::patterns::smt
