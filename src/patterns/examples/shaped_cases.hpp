#pragma once

#include "format/generating/cases.hpp"

namespace referee::patterns {

/// How large a case is: its lengths, and how far its other numbers lie from the simplest.
struct CaseShape {
  Int128 size = 1;
  Int128 span = 1;
};

/// Valid cases of a given shape.
class ShapedCases {
 public:
  /// The format must outlive it.
  explicit ShapedCases(const format::InputFormat& format);

  /// Whether a shape's span makes any difference.
  [[nodiscard]] bool has_spans() const { return std::ranges::count(is_amount_, true) > 0; }
  [[nodiscard]] format::Reach reach_of(CaseShape shape) const;
  /// Most lengths are at the shape's size. Sometimes only one number is large.
  [[nodiscard]] std::optional<format::Case> draw(CaseShape shape, format::Random& random) const;

 private:
  const format::InputFormat& format_;
  std::vector<bool> is_amount_;  // by field: it holds numbers that are no lengths and no labels
};

}  // namespace referee::patterns
