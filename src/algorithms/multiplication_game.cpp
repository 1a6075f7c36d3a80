// With r = ceil(target / product), the player to move wins exactly when 18^k < r <= 9 * 18^k for
// some k. Multiplying by ceil(r / 18^k) then leaves the opponent in (18^k / 2, 18^k], which loses.

#include <referee/multiplication_game.hpp>

#include <array>
#include <bit>
#include <stdexcept>

namespace referee {
namespace {

constexpr int kSmallestMultiplier = 2;
constexpr int kLargestMultiplier = 9;
constexpr unsigned kBandRatio = kSmallestMultiplier * kLargestMultiplier;

/// For each bit width, the largest power of 18 that has at most that many bits.
constexpr auto kLargestPowerOfWidth = [] {
  std::array<std::uint64_t, 64> powers{};
  std::uint64_t power = 1;
  for (std::size_t width = 1; width < powers.size(); ++width) {
    if (power <= ((std::uint64_t{1} << width) - 1) / kBandRatio) power *= kBandRatio;
    powers[width] = power;
  }
  return powers;
}();

std::int64_t largest_power_up_to(std::int64_t bound) {
  // Indexing instead of branching: on varied targets a branch here is often mispredicted.
  const auto unsigned_bound = static_cast<std::uint64_t>(bound);
  const auto width = static_cast<std::size_t>(std::bit_width(unsigned_bound));
  const bool too_large = kLargestPowerOfWidth[width] > unsigned_bound;
  return static_cast<std::int64_t>(kLargestPowerOfWidth[width - (too_large ? 1 : 0)]);
}

mpz_class largest_power_up_to(const mpz_class& bound) {
  // mpz_sizeinbase may count one digit too many.
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), kBandRatio, mpz_sizeinbase(bound.get_mpz_t(), kBandRatio) - 1);
  if (power > bound) power /= kBandRatio;
  return power;
}

int to_int(std::int64_t value) {
  return static_cast<int>(value);
}

int to_int(const mpz_class& value) {
  return static_cast<int>(value.get_si());
}

template <class Number>
MultiplicationResult solve(const Number& target, const Number& product) {
  if (target < 1 || product < 1) {
    throw std::invalid_argument("the target and the product must be at least 1");
  }
  if (product >= target) {
    if (product == 1) return {true, kSmallestMultiplier};
    return {};
  }
  // ceil(a / b) is (a - 1) / b + 1, which cannot overflow.
  const Number below_ratio = product == 1 ? Number(target - 1) : Number((target - 1) / product);
  const int multiplier = to_int(Number(below_ratio / largest_power_up_to(below_ratio))) + 1;
  const bool wins = multiplier <= kLargestMultiplier;
  return {wins, multiplier * static_cast<int>(wins)};
}

}  // namespace

MultiplicationResult solve_multiplication_game(std::int64_t target, std::int64_t product) {
  return solve(target, product);
}

MultiplicationResult solve_multiplication_game(const mpz_class& target, const mpz_class& product) {
  return solve(target, product);
}

}  // namespace referee
