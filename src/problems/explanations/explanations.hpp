#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <referee/round_scores.hpp>
#include <span>
#include <string>
#include <string_view>

#include "format/case.hpp"
#include "problems/explanation.hpp"

// The reasons that the built-in problems give, a file for each.
namespace referee::problems {

/// `keys` are in the same order as `values`.
[[nodiscard]] figures::Figure explain_inversions(const format::IntegerList& values,
                                                 std::span<const std::int64_t> keys);
[[nodiscard]] figures::Figure explain_rockets_game(const format::IntegerList& values,
                                                   std::span<const std::int64_t> keys,
                                                   std::size_t side, int die);

[[nodiscard]] figures::Figure explain_rounds(const mpz_class& alice, const mpz_class& kirito,
                                             RoundValues values);

[[nodiscard]] figures::Figure explain_folding(std::string_view cells, std::size_t rows,
                                              std::size_t columns);

[[nodiscard]] figures::Figure explain_multiplication(const mpz_class& target,
                                                     const std::string& opener,
                                                     const std::string& other);

}  // namespace referee::problems
