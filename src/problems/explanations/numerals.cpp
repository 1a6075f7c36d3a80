#include "problems/explanations/numerals.hpp"

#include <fmt/format.h>

#include <cmath>

namespace referee::problems {

std::string numeral(const mpz_class& number) {
  constexpr std::size_t kMostDigits = 24;
  constexpr std::size_t kEnd = 6;
  std::string digits = number.get_str();
  if (digits.size() <= kMostDigits) return digits;
  return fmt::format("{}...{} ({} digits)", digits.substr(0, kEnd),
                     digits.substr(digits.size() - kEnd), digits.size());
}

std::string numeral(const mpz_class& count, const std::string& noun) {
  return fmt::format("{} {}{}", numeral(count), noun, count == 1 ? "" : "s");
}

std::string range_text(const mpz_class& first, const mpz_class& last) {
  if (first == last) return numeral(first);
  const std::string end = numeral(last);
  return numeral(first) + (end.ends_with(')') ? " to " : "..") + end;
}

double ratio_of(const mpz_class& part, const mpz_class& whole) {
  return mpf_class(mpf_class(part, 64) / mpf_class(whole, 64)).get_d();
}

double logarithm_of(const mpz_class& positive) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, positive.get_mpz_t());
  return std::log2(mantissa) + static_cast<double>(exponent);
}

}  // namespace referee::problems
