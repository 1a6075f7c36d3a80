#include "algorithms/folding/axis.hpp"

#include <algorithm>
#include <cstring>

namespace referee::folding {
namespace {

/// Manacher's algorithm for even palindromes. It compares O(count) pairs of lines, so comparing
/// the lines themselves is linear in the sheet, and exact where hashing them would not be.
std::vector<std::uint32_t> mirror_radii(std::span<const char> cells, std::size_t line_length) {
  const std::size_t count = cells.size() / line_length;
  const auto same_lines = [&](std::size_t one, std::size_t other) {
    const char* first = &cells[one * line_length];
    const char* second = &cells[other * line_length];
    return *first == *second && (line_length == 1 || std::memcmp(first, second, line_length) == 0);
  };

  std::vector<std::uint32_t> radii(count + 1);
  std::size_t centre = 0;
  std::size_t reach = 0;
  for (std::size_t crease = 1; crease < count; ++crease) {
    std::size_t radius =
        crease < reach ? std::min<std::size_t>(radii[2 * centre - crease], reach - crease) : 0;
    while (radius < crease && crease + radius < count &&
           same_lines(crease - radius - 1, crease + radius)) {
      ++radius;
    }
    radii[crease] = static_cast<std::uint32_t>(radius);
    if (crease + radius > reach) {
      centre = crease;
      reach = crease + radius;
    }
  }
  return radii;
}

}  // namespace

Axis::Axis(std::span<const char> cells, std::size_t line_length)
    : radii_(mirror_radii(cells, line_length)), can_begin_(radii_.size()), can_end_(radii_.size()) {
  mark_reachable_edges();
  count_spans();
}

// An edge can move to a crease whose mirror reaches back to where the edge can already be.
void Axis::mark_reachable_edges() {
  const std::size_t count = line_count();
  can_begin_[0] = true;
  for (std::size_t crease = 1, nearest = 0; crease < count; ++crease) {
    if (radii_[crease] < crease - nearest) continue;
    can_begin_[crease] = true;
    nearest = crease;
  }
  can_end_[count] = true;
  for (std::size_t crease = count - 1, nearest = count; crease > 0; --crease) {
    if (radii_[crease] < nearest - crease) continue;
    can_end_[crease] = true;
    nearest = crease;
  }
}

void Axis::count_spans() {
  shortest_span_ = {0, line_count()};
  std::uint64_t beginnings = 0;
  std::size_t last_beginning = 0;
  for (std::size_t crease = 0; crease <= line_count(); ++crease) {
    if (can_end_[crease]) {
      span_count_ += beginnings;
      if (crease - last_beginning < shortest_span_.end - shortest_span_.begin) {
        shortest_span_ = {last_beginning, crease};
      }
    }
    if (can_begin_[crease]) {
      ++beginnings;
      last_beginning = crease;
    }
  }
}

bool Axis::can_begin_at(std::size_t crease) const {
  return crease < can_begin_.size() && can_begin_[crease];
}

bool Axis::can_end_at(std::size_t crease) const {
  return crease < can_end_.size() && can_end_[crease];
}

bool Axis::can_cover(Span span) const {
  return span.begin < span.end && can_begin_at(span.begin) && can_end_at(span.end);
}

std::size_t Axis::gap_before(std::size_t beginning) const {
  for (std::size_t gap = 1; gap <= beginning; ++gap) {
    if (can_begin_[beginning - gap]) return gap;
  }
  return SIZE_MAX;
}

// Unfolds from the goal. A flap is no longer than the paper under it and must bring the edge to a
// reachable crease; one of the two ends always has such a flap. The longest keeps the folds few.
void Axis::append_folds(Span goal, Side begin_side, Side end_side, std::vector<Fold>& folds) const {
  const auto first_fold = std::ssize(folds);
  auto [begin, end] = goal;
  for (std::size_t gap = gap_before(begin); end - begin < line_count();) {
    if (gap <= end - begin) {
      folds.push_back({begin_side, begin});
      begin -= std::min<std::size_t>(radii_[begin], end - begin);
      while (!can_begin_[begin]) ++begin;
      gap = gap_before(begin);
    } else {
      folds.push_back({end_side, end});
      end += std::min<std::size_t>(radii_[end], end - begin);
      while (!can_end_[end]) --end;
    }
  }
  std::reverse(folds.begin() + first_fold, folds.end());
}

}  // namespace referee::folding
