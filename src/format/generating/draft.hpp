#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "format/generating/case_builder.hpp"

namespace referee::format {

/// One field's values, row after row. An integer is one value, a list is one column, and a sheet is
/// its cells' colours, padding included.
struct Table {
  std::vector<Int128> values;
  std::size_t columns = 1;

  [[nodiscard]] std::size_t rows() const { return columns == 0 ? 0 : values.size() / columns; }
  friend bool operator==(const Table&, const Table&) = default;
};

/// A case that is easy to edit and need not be valid: a table for each field.
using Draft = std::vector<Table>;

[[nodiscard]] Draft draft_of(const InputFormat& format, const Case& from);

/// The valid case that is nearest to the draft. Tables are cut or filled to their sizes.
[[nodiscard]] std::optional<Case> case_from(const InputFormat& format, const Draft& draft,
                                            const Reach& reach = {});

/// The value of a field for which is_size() holds.
[[nodiscard]] std::size_t extent_of(const InputFormat& format, const Draft& draft,
                                    std::size_t size_field);

/// The draft with just these of the rows and columns that the size counts, in this order.
[[nodiscard]] Draft selection(const InputFormat& format, const Draft& draft, std::size_t size_field,
                              std::span<const std::size_t> kept);

}  // namespace referee::format
