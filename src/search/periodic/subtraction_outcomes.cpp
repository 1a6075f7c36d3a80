#include "search/periodic/subtraction_outcomes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace referee::search {
namespace {

/// The bits of the word starting at heap `first` that stand for heaps below `end`.
std::uint64_t heaps_below(std::uint64_t end, std::uint64_t first) {
  if (end <= first) return 0;
  return end - first >= 64 ? UINT64_MAX : (std::uint64_t{1} << (end - first)) - 1;
}

/// Extends each set bit upwards to a run of `width` bits.
std::uint64_t smear(std::uint64_t bits, std::uint64_t width) {
  if (width >= 64) return bits | -bits;
  for (std::uint64_t run = 1; run < width; run *= 2) bits |= bits << std::min(run, width - run);
  return bits;
}

}  // namespace

SubtractionOutcomeTable::SubtractionOutcomeTable(SubtractionSet set, bool misere,
                                                 rules::Budget& budget)
    : set_(std::move(set)), budget_(budget) {
  const std::vector<Amounts>& ranges = set_.ranges();
  if (misere) stuck_wins_until_ = ranges.empty() ? UINT64_MAX : ranges.front().least;
  for (const auto& [least, most] : ranges) {
    near_amounts_ |= heaps_below(most + 1, 0) & ~heaps_below(least, 0);
    const std::uint64_t far_least = std::max(least, kWord);
    if (far_least <= most) far_ranges_.push_back({far_least, most - far_least + 1});
  }
}

/// Which heaps of the next word reach a loss by taking this amount, in kWord..size() + kWord - 1.
std::uint64_t SubtractionOutcomeTable::losses_behind(std::uint64_t amount) const {
  if (amount > size()) return losses_.front() << (amount - size());
  const std::uint64_t word = (size() - amount) / kWord;
  const std::uint64_t offset = (size() - amount) % kWord;
  if (offset == 0) return losses_[word];
  return losses_[word] >> offset | losses_[word + 1] << (kWord - offset);
}

std::uint64_t SubtractionOutcomeTable::wins_by(FarRange& range) const {
  const std::uint64_t entering = losses_behind(range.least);
  if (range.width == 1) return entering;
  const std::uint64_t wins = heaps_below(range.wins_until, size()) | smear(entering, range.width);
  if (entering != 0) range.wins_until = size() + std::bit_width(entering) - 1 + range.width;
  return wins;
}

void SubtractionOutcomeTable::grow() {
  budget_.make_room(losses_);
  std::uint64_t steps = 1;
  std::uint64_t wins = std::exchange(carried_wins_, 0) | heaps_below(stuck_wins_until_, size());
  for (FarRange& range : far_ranges_) {
    if (range.least >= size() + kWord) break;
    wins |= wins_by(range);
    ++steps;
  }
  // The lowest heap still open has no move to a loss, so it is one.
  for (std::uint64_t open = near_amounts_ == 0 ? 0 : ~wins; open != 0; open &= (open - 1) & ~wins) {
    const int loss = std::countr_zero(open);
    wins |= near_amounts_ << loss;
    carried_wins_ |= near_amounts_ >> 1 >> (kWord - 1 - loss);
    ++steps;
  }
  losses_.push_back(~wins);
  budget_.spend(steps);
}

}  // namespace referee::search
