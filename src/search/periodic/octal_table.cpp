#include "search/periodic/octal_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace referee::search {
namespace {

constexpr std::uint64_t kMostHeaps = UINT32_MAX;
constexpr std::uint64_t kSplitsPerStep = 8;
/// Marking settles many values at once; a search settles one, but passes splits far faster.
constexpr std::uint64_t kSearchesWorthMarking = 6;
constexpr std::uint64_t kFirstStretch = 512;

}  // namespace

OctalTable::OctalTable(OctalCode code, rules::Budget& budget)
    : budget_(budget), digits_(std::move(code.digits)), unequal_heaps_(code.unequal_heaps) {
  while (!digits_.empty() && digits_.back() == 0) digits_.pop_back();
  for (std::uint64_t amount = 0; amount < digits_.size(); ++amount) {
    if (amount > 0 && (digits_[amount] & kLeavesOneHeap) != 0) shrinking_amounts_.push_back(amount);
    if ((digits_[amount] & kLeavesTwoHeaps) != 0) splitting_amounts_.push_back(amount);
  }
  if (splitting_amounts_.empty()) return;
  const std::uint64_t least = splitting_amounts_.front();
  recent_splits_.resize(std::bit_ceil(splitting_amounts_.back() - least + 1));
  if (std::ranges::all_of(splitting_amounts_,
                          [&](std::uint64_t amount) { return amount % 2 == least % 2; })) {
    splitting_parity_ = least % 2;
  }
}

// Guy and Smith: with t the largest amount and e >= 1, if g(n + p) = g(n) for e <= n < 2e + p + t,
// then for all n >= e. Past that bound the larger part of a split of n + p is at least e + p, so
// it can lose p and keep its value. It is e >= 1 that keeps that part from becoming empty.
// The table must hold 2(e + p) + t values, so the window starts at e + p.
std::optional<PeriodTheorem> OctalTable::theorem() const {
  const std::uint64_t largest_amount = digits_.empty() ? 0 : digits_.size() - 1;
  if (!can_certify() || size() < largest_amount + 4) return std::nullopt;
  const std::uint64_t start = (size() - largest_amount) / 2;
  return PeriodTheorem{size() - start, start - 1, std::nullopt};
}

void OctalTable::grow() {
  const std::uint64_t heap = size();
  if (heap == kMostHeaps) throw rules::OutOfBudget("no answer within 2^32 heap sizes");
  make_room();
  if (heap >= next_review_) review_mask();
  budget_.make_room(rare_heaps_);

  mark_options(heap);
  const std::uint32_t value = least_unreached(heap);

  values_.append(value);
  if (value == value_bound_) value_bound_ *= 2;
  if (heap > 0) {
    ++census_[value][heap % 2];
    if (mask_ && !mask_->is_common(heap, value)) {
      rare_heaps_.push_back({static_cast<std::uint32_t>(heap), value});
    }
  }
  budget_.spend(1 + std::exchange(splits_seen_, 0) / kSplitsPerStep);
}

void OctalTable::make_room() {
  values_.make_room(budget_);
  // The next value may be the bound itself.
  const std::uint64_t room = 2 * value_bound_;
  if (census_.size() == room) return;
  budget_.make_room(census_, room - census_.size());
  census_.resize(room);
  reached_.resize(room);
}

void OctalTable::review_mask() {
  const std::optional<RarityMask> mask =
      choose_mask(std::span(census_).first(value_bound_), splitting_parity_, budget_);
  if (mask != mask_) {
    std::vector<RareHeap> rare_heaps;
    for (std::uint32_t heap = 1; mask && heap < size(); ++heap) {
      if (mask->is_common(heap, values_[heap])) continue;
      budget_.make_room(rare_heaps);
      rare_heaps.push_back({heap, values_[heap]});
    }
    rare_heaps_ = std::move(rare_heaps);
    mask_ = mask;
    for (Splits& splits : recent_splits_) splits.total = 0;
  }
  next_review_ = size() + size() / 8 + 1;
}

std::uint64_t OctalTable::last_smaller_part(std::uint64_t total) const {
  return (unequal_heaps_ ? total - 1 : total) / 2;
}

const OctalTable::Splits& OctalTable::splits_of(std::uint64_t total) {
  Splits& splits = recent_splits_[total & (recent_splits_.size() - 1)];
  if (splits.total == total) return splits;
  splits.total = 0;
  splits.reached.clear();
  budget_.make_room(splits.reached, value_bound_);
  splits.reached.resize(value_bound_);

  // Locals, because a store to a byte could otherwise have changed any member.
  std::uint8_t* const reached = splits.reached.data();
  const std::uint32_t* const values = values_.data();
  std::span<const RareHeap> rare_parts = rare_heaps_;
  while (!rare_parts.empty() && rare_parts.back().heap >= total) {
    rare_parts = rare_parts.first(rare_parts.size() - 1);
  }
#pragma GCC unroll 4
  for (const auto [part, value] : rare_parts) reached[value ^ values[total - part]] = 1;
  // Equal halves may have marked 0. It is rare wherever they exist, so it will be looked for.
  if (unequal_heaps_ && total % 2 == 0) reached[0] = 0;

  const std::uint64_t sampled = std::min(sample_size_, last_smaller_part(total));
#pragma GCC unroll 4
  for (std::uint64_t part = 1; part <= sampled; ++part) {
    reached[values[part] ^ values[total - part]] = 1;
  }
  splits.total = total;
  splits.sampled = sampled;
  splits_seen_ += rare_parts.size() + sampled;
  return splits;
}

void OctalTable::mark_options(std::uint64_t heap) {
  std::uint8_t* const reached = reached_.data();
  std::memset(reached, 0, value_bound_);
  if (heap > 0 && heap < digits_.size() && (digits_[heap] & kLeavesNothing) != 0) reached[0] = 1;
  for (const std::uint64_t amount : shrinking_amounts_) {
    if (amount >= heap) break;
    reached[values_[heap - amount]] = 1;
    ++splits_seen_;
  }
  open_splits_.clear();
  for (const std::uint64_t amount : splitting_amounts_) {
    if (amount + 2 > heap) break;
    const Splits& splits = splits_of(heap - amount);
    const std::span<const std::uint8_t> by_splits = splits.reached;
    for (std::size_t value = 0; value < by_splits.size(); ++value) {
      reached[value] |= by_splits[value];
    }
    if (splits.sampled < last_smaller_part(splits.total)) open_splits_.push_back(&splits);
    splits_seen_ += kSplitsPerStep + by_splits.size() / 16;
  }
}

bool OctalTable::some_split_has(std::uint32_t value) {
  // The totals take turns, since one may lack a value that another has among its first splits.
  bool splits_remain = true;
  for (std::uint64_t passed = 0, stretch = kFirstStretch; splits_remain; stretch *= 2) {
    splits_remain = false;
    for (const Splits* splits : open_splits_) {
      const std::uint64_t first = splits->sampled + passed + 1;
      const std::uint64_t last = std::min(first + stretch - 1, last_smaller_part(splits->total));
      if (first > last) continue;
      splits_seen_ += (last - first) / 16 + 1;
      if (values_.has_split(splits->total, first, last, value)) return true;
      splits_remain = true;
    }
    passed += stretch;
  }
  return false;
}

std::uint32_t OctalTable::least_unreached(std::uint64_t heap) {
  // Nothing marks the bound itself, so the scan ends there at the latest.
  const std::uint8_t* const reached = reached_.data();
  std::uint64_t searches = 0;
  std::uint32_t value = 0;
  for (;; ++value, ++searches) {
    const void* const gap = std::memchr(reached + value, 0, value_bound_ + 1 - value);
    value = static_cast<std::uint32_t>(static_cast<const std::uint8_t*>(gap) - reached);
    if (value == value_bound_ || (mask_ && mask_->is_common(heap, value))) break;
    if (!some_split_has(value)) break;
  }
  splits_seen_ += value / 16;
  if (searches > kSearchesWorthMarking) {
    sample_size_ = std::min(sample_size_ + sample_size_ / 16 + searches, heap);
  } else {
    sample_size_ -= (sample_size_ + 15) / 16;
  }
  return value;
}

}  // namespace referee::search
