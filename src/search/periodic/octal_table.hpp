#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/budget.hpp"
#include "search/periodic/heap_sequence.hpp"
#include "search/periodic/octal_mask.hpp"
#include "search/periodic/octal_values.hpp"
#include "search/periodic/periodic_sequence.hpp"

namespace referee::search {

/// The Grundy values of a take-and-break game, by the sparse space method.
///
/// A split with a common value has a rare part, so the few splits with a rare part settle every
/// common value. A rare value is settled by looking for a split that has it, which nearly always
/// ends early. The mask decides only how long this takes, never the result.
class OctalTable {
 public:
  static constexpr std::uint64_t kSearchesPerDoubling = 16;

  OctalTable(OctalCode code, rules::Budget& budget);

  void grow();
  [[nodiscard]] std::uint64_t size() const { return values_.size(); }
  [[nodiscard]] std::uint32_t operator[](std::uint64_t heap) const { return values_[heap]; }
  [[nodiscard]] bool can_certify() const { return !unequal_heaps_ || splitting_amounts_.empty(); }
  [[nodiscard]] std::optional<PeriodTheorem> theorem() const;

 private:
  struct RareHeap {
    std::uint32_t heap;
    std::uint32_t value;
  };

  /// What is known of the splits of one total. Each splitting amount meets it in turn.
  struct Splits {
    std::uint64_t total = 0;
    /// The smaller parts up to here have been looked at, and so has every rare part.
    std::uint64_t sampled = 0;
    std::vector<std::uint8_t> reached;
  };

  void make_room();
  void review_mask();
  [[nodiscard]] std::uint64_t last_smaller_part(std::uint64_t total) const;
  [[nodiscard]] const Splits& splits_of(std::uint64_t total);
  void mark_options(std::uint64_t heap);
  [[nodiscard]] bool some_split_has(std::uint32_t value);
  [[nodiscard]] std::uint32_t least_unreached(std::uint64_t heap);

  rules::Budget& budget_;
  std::vector<std::uint8_t> digits_;
  bool unequal_heaps_;
  std::vector<std::uint64_t> shrinking_amounts_;
  std::vector<std::uint64_t> splitting_amounts_;
  std::optional<std::uint64_t> splitting_parity_;

  OctalValues values_;
  /// A power of two above every value, and so above the xor of any two.
  std::uint64_t value_bound_ = 1;
  std::vector<HeapsByParity> census_;
  std::optional<RarityMask> mask_;
  std::vector<RareHeap> rare_heaps_;
  std::uint64_t next_review_ = 0;

  /// A ring, indexed by total.
  std::vector<Splits> recent_splits_;
  /// How many splits of a total to mark before looking for values one by one.
  std::uint64_t sample_size_ = 0;

  // For the heap being computed.
  std::vector<std::uint8_t> reached_;
  std::vector<const Splits*> open_splits_;
  std::uint64_t splits_seen_ = 0;
};

}  // namespace referee::search
