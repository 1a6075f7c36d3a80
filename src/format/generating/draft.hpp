#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "format/generating/case_builder.hpp"

namespace referee::format {

/// One field's values, row after row. An integer is one value, a list is one column, and a sheet is
/// its cells' colours, padding included. Items stand as their codes.
struct Table {
  std::vector<Int128> values;
  std::size_t columns = 1;
  /// Of a ragged field, which has no columns: where each row ends.
  std::optional<std::vector<std::size_t>> ends;

  [[nodiscard]] std::size_t rows() const {
    return ends ? ends->size() : columns == 0 ? 0 : values.size() / columns;
  }
  /// Where a row starts; for `rows()`, where the last one ends.
  [[nodiscard]] std::size_t start_of(std::size_t row) const {
    return !ends ? row * columns : row == 0 ? 0 : (*ends)[row - 1];
  }
  [[nodiscard]] std::span<const Int128> row(std::size_t index) const {
    return std::span(values).subspan(start_of(index), start_of(index + 1) - start_of(index));
  }
  [[nodiscard]] std::span<Int128> row(std::size_t index) {
    return std::span(values).subspan(start_of(index), start_of(index + 1) - start_of(index));
  }
  /// Those rows, in that order.
  [[nodiscard]] Table with_rows(std::span<const std::size_t> order) const;
  friend bool operator==(const Table&, const Table&) = default;
};

/// A case that is easy to edit and need not be valid: a table for each field.
using Draft = std::vector<Table>;

[[nodiscard]] Draft draft_of(const InputFormat& format, const Case& from);

/// The valid case that is nearest to the draft. Tables are cut or filled to their sizes.
[[nodiscard]] std::optional<Case> case_from(const InputFormat& format, const Draft& draft,
                                            const Reach& reach = {}, Mending mending = {});
/// The same, keeping to the limits alone.
[[nodiscard]] std::optional<Assembly> assemble(const InputFormat& format, const Draft& draft,
                                               const Reach& reach = {});

/// The value of a field for which is_size() holds.
[[nodiscard]] std::size_t extent_of(const InputFormat& format, const Draft& draft,
                                    std::size_t size_field);

/// The draft with just these of the rows and columns that the size counts, in this order.
[[nodiscard]] Draft selection(const InputFormat& format, const Draft& draft, std::size_t size_field,
                              std::span<const std::size_t> kept);

/// The same for these rows of any field. Nothing changes if no size counts them.
void keep_rows(const InputFormat& format, Draft& draft, std::size_t field,
               std::vector<std::size_t> kept);

using RowList = std::vector<std::vector<Int128>>;

[[nodiscard]] RowList rows_of(const Table& table);
/// As many rows as there were. If the field is ragged their lengths may change, and the values that
/// give those lengths follow.
void set_rows(const InputFormat& format, Draft& draft, std::size_t field, const RowList& rows);

}  // namespace referee::format
