#pragma once

#include <cstdint>
#include <vector>

#include "rules/budget.hpp"

namespace referee::search {

/// The Grundy values of heaps 0, 1, 2 and so on, laid out for finding a split with a given value.
class OctalValues {
 public:
  [[nodiscard]] std::uint64_t size() const { return values_.size(); }
  [[nodiscard]] const std::uint32_t* data() const { return values_.data(); }
  [[nodiscard]] std::uint32_t operator[](std::uint64_t heap) const { return values_[heap]; }

  /// Call before each `append`, and before searching the splits of the heap it will add.
  void make_room(rules::Budget& budget);
  void append(std::uint32_t value);

  /// Whether a part in first..last and the rest of `total` have values whose xor is `value`.
  /// Requires first >= 1 and 2 * last <= total <= size().
  [[nodiscard]] bool has_split(std::uint64_t total, std::uint64_t first, std::uint64_t last,
                               std::uint32_t value) const;

 private:
  std::vector<std::uint32_t> values_;
  bool fit_in_bytes_ = true;
  std::vector<std::uint8_t> low_bytes_;
  /// At least the first half of `low_bytes_`, backwards, so that both parts run the same way.
  std::vector<std::uint8_t> mirrored_;
};

}  // namespace referee::search
