#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <referee/folding.hpp>

namespace referee::folding {

/// Lines begin..end - 1 of one axis.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The folds across one direction of a sheet. The two ends of the paper move independently: it can
/// cover any span from a reachable beginning to a later reachable end.
class Axis {
 public:
  /// `cells` holds the lines one after another, `line_length` cells each. Linear in `cells`.
  Axis(std::span<const char> cells, std::size_t line_length);

  [[nodiscard]] std::uint64_t span_count() const { return span_count_; }
  [[nodiscard]] Span shortest_span() const { return shortest_span_; }
  [[nodiscard]] bool can_begin_at(std::size_t crease) const;
  [[nodiscard]] bool can_end_at(std::size_t crease) const;
  [[nodiscard]] bool can_cover(Span span) const;

  /// Appends folds that reach `goal`, which the paper must be able to cover.
  void append_folds(Span goal, Side begin_side, Side end_side, std::vector<Fold>& folds) const;

 private:
  void mark_reachable_edges();
  void count_spans();
  /// How far back the nearest other reachable beginning is; SIZE_MAX if there is none.
  [[nodiscard]] std::size_t gap_before(std::size_t beginning) const;
  [[nodiscard]] std::size_t line_count() const { return radii_.size() - 1; }

  std::vector<std::uint32_t> radii_;  // for each crease, how many lines mirror across it
  std::vector<bool> can_begin_;
  std::vector<bool> can_end_;
  std::uint64_t span_count_ = 0;
  Span shortest_span_;
};

}  // namespace referee::folding
