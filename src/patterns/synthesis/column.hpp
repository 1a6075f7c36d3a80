#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Synthesis evaluates a term on many examples at once, in 64 bits. Whatever it finds is tested
// again by the evaluator, so nothing here can make an answer wrong.
namespace referee::patterns::synthesis {

using Number = std::int64_t;
using Items = std::span<const Number>;

/// Stands where a term has no value, or one that is too large.
inline constexpr Number kNone = INT64_MIN;
/// The sum of two numbers below this fits.
inline constexpr Number kTooLarge = Number{1} << 62;

[[nodiscard]] constexpr Number held(Number value) {
  return value > -kTooLarge && value < kTooLarge ? value : kNone;
}

enum class Sort : std::uint8_t { number, character, list, text, condition };
inline constexpr std::size_t kSorts = 5;

[[nodiscard]] constexpr bool is_list(Sort sort) {
  return sort == Sort::list || sort == Sort::text;
}

/// A term's value on each of some examples, which are its rows. A condition's are 0 and 1.
struct Column {
  std::vector<Number> values;
  /// Of lists: where each row's items start, and where the last row's end.
  std::vector<std::uint32_t> starts;
  /// Some value is kNone. A list that holds one has no value.
  bool has_gaps = false;

  [[nodiscard]] bool is_list() const { return !starts.empty(); }
  [[nodiscard]] std::size_t rows() const { return is_list() ? starts.size() - 1 : values.size(); }
  [[nodiscard]] Items list(std::size_t row) const {
    return {values.data() + starts[row], values.data() + starts[row + 1]};
  }
  void end_list() { starts.push_back(static_cast<std::uint32_t>(values.size())); }
};

/// Examples, by their places in the columns of the leaves.
using Rows = std::vector<std::uint32_t>;

}  // namespace referee::patterns::synthesis
