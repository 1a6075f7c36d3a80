#pragma once

#include <gmpxx.h>

#include <string>

namespace referee::problems {

/// In full up to 24 digits, and then as "123456...654321 (30 digits)".
[[nodiscard]] std::string numeral(const mpz_class& number);

/// "1 round", "2 rounds".
[[nodiscard]] std::string numeral(const mpz_class& count, const std::string& noun);

/// "3", or "3..5".
[[nodiscard]] std::string range_text(const mpz_class& first, const mpz_class& last);

/// For numbers too large for a double. `whole` is positive.
[[nodiscard]] double ratio_of(const mpz_class& part, const mpz_class& whole);
[[nodiscard]] double logarithm_of(const mpz_class& positive);

}  // namespace referee::problems
