#include "search/periodic/subtraction_grundy.hpp"

#include <algorithm>
#include <utility>

namespace referee::search {
namespace {

constexpr std::uint64_t kLeastWidthToSlide = 8;
constexpr std::uint32_t kLargestValue = UINT32_MAX - 2;

}  // namespace

SubtractionGrundyTable::SubtractionGrundyTable(SubtractionSet set, rules::Budget& budget)
    : set_(std::move(set)), budget_(budget) {
  for (const auto& [least, most] : set_.ranges()) {
    if (most - least + 1 >= kLeastWidthToSlide) {
      wide_ranges_.push_back({least, most});
    } else {
      for (std::uint64_t amount = least; amount <= most; ++amount) {
        single_amounts_.push_back(amount);
      }
    }
  }
}

void SubtractionGrundyTable::grow() {
  const std::uint64_t heap = size();
  // Neither a value nor a count can exceed the heap.
  if (heap > kLargestValue) throw rules::OutOfBudget("no answer within 2^32 heap sizes");
  budget_.make_room(values_);
  if (const std::size_t bound = std::size_t{largest_} + 2; last_reached_.size() < bound) {
    in_ranges_.widen(bound, budget_);
    budget_.make_room(last_reached_, bound - last_reached_.size());
    last_reached_.resize(bound);
  }

  std::uint64_t steps = 1;
  for (const std::uint64_t amount : single_amounts_) {
    if (amount > heap) break;
    last_reached_[values_[heap - amount]] = heap + 1;
    ++steps;
  }
  for (const auto& [least, most] : wide_ranges_) {
    if (least > heap) break;
    in_ranges_.insert(values_[heap - least]);
    if (most < heap) in_ranges_.erase(values_[heap - most - 1]);
    steps += 2;
  }
  std::uint32_t value = in_ranges_.first_absent_from(0);
  while (last_reached_[value] == heap + 1) value = in_ranges_.first_absent_from(value + 1);

  values_.push_back(value);
  largest_ = std::max(largest_, value);
  budget_.spend(steps);
}

}  // namespace referee::search
