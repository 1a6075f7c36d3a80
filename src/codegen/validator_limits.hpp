#pragma once

#include <vector>

#include "format/input_format.hpp"
#include "rules/game.hpp"

namespace referee::codegen {

/// A format's limits and lengths as trees, which can be translated or printed.
struct FormatLimits {
  /// Its inputs are the fields, and its lines the format's. A grid's or a sheet's length counts
  /// rows. There may be no game beyond that.
  rules::Game game;
  /// For each field; null unless it is a grid or a sheet.
  std::vector<rules::Expr> widths;
};

/// `source` is the game that the format was compiled from, or null to parse the format's own text.
[[nodiscard]] FormatLimits limits_of(const format::InputFormat& format, const rules::Game* source);

}  // namespace referee::codegen
