#include "search/periodic/subtraction_set.hpp"

#include <algorithm>
#include <iterator>

namespace referee::search {

SubtractionSet::SubtractionSet(std::vector<Amounts> amounts) {
  std::ranges::sort(amounts, {}, &Amounts::least);
  for (const Amounts& range : amounts) {
    if (range.most < range.least) continue;
    if (!ranges_.empty() && range.least <= ranges_.back().most + 1) {
      ranges_.back().most = std::max(ranges_.back().most, range.most);
    } else {
      ranges_.push_back(range);
    }
  }
}

// A heap at least as large as the largest move has every move, so in misere play too its value is
// one fixed function of that many values before it. A window that lies within the table is
// followed by such a heap. Ranges that no heap has reached yet only limit how far this holds.
std::optional<PeriodTheorem> SubtractionSet::theorem(std::uint64_t size) const {
  const auto unreached = std::ranges::lower_bound(ranges_, size, {}, &Amounts::least);
  const std::uint64_t window = unreached == ranges_.begin() ? 1 : std::prev(unreached)->most;
  if (window >= size) return std::nullopt;
  if (unreached == ranges_.end()) return PeriodTheorem{window, size - window, std::nullopt};
  // A period that ends so soon would save less than the search for it costs.
  if (unreached->least / 4 < size) return std::nullopt;
  return PeriodTheorem{window, size - window, unreached->least};
}

}  // namespace referee::search
