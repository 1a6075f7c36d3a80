#include "format/generating/draft.hpp"

#include "rules/evaluation/list.hpp"

namespace referee::format {
namespace {

class DraftChoices : public Choices {
 public:
  DraftChoices(const InputFormat& format, const Draft& draft, Mending mending)
      : format_(format), draft_(draft), mending_(mending) {}

  Int128 integer(std::size_t field, Allowed /*allowed*/) override {
    const std::vector<Int128>& values = draft_[field].values;
    const bool is_length = !format_.fields[field].is_integer() && is_size(format_, field);
    return is_length ? values.size() : values.front();
  }

  Int128 element(const Place& place, Allowed allowed) override {
    const Table& table = draft_[place.field];
    if (table.ends) {
      const bool is_there = place.line < table.rows() && place.row < table.row(place.line).size();
      return is_there ? table.row(place.line)[place.row] : allowed.simplest();
    }
    const std::size_t index = place.row * table.columns + place.column;
    return place.column < table.columns && index < table.values.size() ? table.values[index]
                                                                       : allowed.simplest();
  }

  Int128 row_length(std::size_t field, std::size_t line, Allowed allowed) override {
    const Table& table = draft_[field];
    if (line >= table.rows()) return allowed.simplest();
    return table.ends ? table.row(line).size() : table.values[line];
  }

  Mending mending() override { return mending_; }

 private:
  const InputFormat& format_;
  const Draft& draft_;
  Mending mending_;
};

/// A limit sees the last item of each list before it on its line.
void show_line(const InputFormat& format, const Case& from, std::size_t field, std::size_t row,
               Case& so_far) {
  for (std::size_t earlier = *start_of_repeated_line(format, field); earlier < field; ++earlier) {
    so_far.values[earlier] = rules::empty_list(format.fields[earlier].type_on_line().list());
    append_item(so_far.values[earlier], item_of(from.values[earlier], row));
  }
}

/// Of a field that is typed or has members.
Table codes_of(const InputFormat& format, const Case& from, std::size_t index) {
  const Field& field = format.fields[index];
  const Value& value = from.values[index];
  if (field.is_integer() ||
      (field.shape == Shape::typed && !field.is_list_on_line && !field.is_repeated))
    return {{Items(field, from).code_of(value)}};

  Table table;
  if (is_ragged(format, index)) table.ends.emplace();
  const bool varies = is_ranked(field) && varies_by_line(format, index);
  Case so_far = varies ? from : Case();
  Items items;
  for (std::size_t row = 0; row < length_of(value); ++row) {
    if (varies) show_line(format, from, index, row, so_far);
    if (varies || (row == 0 && is_ranked(field))) items = Items(field, varies ? so_far : from);
    if (!field.is_repeated || !field.is_list_on_line) {
      table.values.push_back(items.code_of(item_of(value, row)));
      continue;
    }
    const Value& list = std::get<Rows>(value).items[row];
    for (std::size_t column = 0; column < length_of(list); ++column)
      table.values.push_back(items.code_of(item_of(list, column)));
    if (table.ends) {
      table.ends->push_back(table.values.size());
    } else {
      table.columns = length_of(list);
    }
  }
  return table;
}

Table colours_of(const Cells& cells, const std::string& characters, std::size_t columns) {
  Table table{.columns = cells.characters_for(columns) * cells.per_character};
  for (const char character : characters) {
    std::size_t packed = cells.alphabet.find(character);
    for (std::size_t cell = 0; cell < cells.per_character; ++cell, packed /= cells.colours())
      table.values.push_back(packed % cells.colours());
  }
  return table;
}

/// Of `count` rows or columns, the kept ones and then those that lie past the extent.
std::vector<std::size_t> new_order(std::size_t count, std::size_t extent,
                                   std::span<const std::size_t> kept) {
  std::vector<std::size_t> order(kept.begin(), kept.end());
  std::erase_if(order, [&](std::size_t index) { return index >= count; });
  for (std::size_t index = extent; index < count; ++index) order.push_back(index);
  return order;
}

}  // namespace

Draft draft_of(const InputFormat& format, const Case& from) {
  Draft draft(format.fields.size());
  for (std::size_t index = 0; index < draft.size(); ++index) {
    const Field& field = format.fields[index];
    Table& table = draft[index];
    if (field.has_width()) table.columns = static_cast<std::size_t>(field.width.in(from));
    if (field.shape == Shape::typed || field.members) {
      table = codes_of(format, from, index);
    } else if (field.is_integer()) {
      table.values = {from.integer(index)};
    } else if (field.shape == Shape::sheet) {
      table = colours_of(field.cells, from.characters(index), table.columns);
    } else {
      const IntegerList& list = from.list(index);
      table.values.resize(list.size());
      for (std::size_t place = 0; place < list.size(); ++place) table.values[place] = list[place];
    }
  }
  return draft;
}

std::optional<Case> case_from(const InputFormat& format, const Draft& draft, const Reach& reach,
                              Mending mending) {
  DraftChoices choices(format, draft, mending);
  return build_case(format, reach, choices);
}

std::optional<Assembly> assemble(const InputFormat& format, const Draft& draft,
                                 const Reach& reach) {
  DraftChoices choices(format, draft, {});
  return assemble(format, reach, choices, /*steers=*/false);
}

std::size_t extent_of(const InputFormat& format, const Draft& draft, std::size_t size_field) {
  const std::vector<Int128>& values = draft[size_field].values;
  if (!format.fields[size_field].is_integer()) return values.size();
  return static_cast<std::size_t>(std::clamp<Int128>(values.front(), 0, kMostGeneratedValues));
}

Draft selection(const InputFormat& format, const Draft& draft, std::size_t size_field,
                std::span<const std::size_t> kept) {
  const std::size_t extent = extent_of(format, draft, size_field);
  Draft selected(draft.size());
  for (std::size_t index = 0; index < draft.size(); ++index) {
    const Field& field = format.fields[index];
    const Table& table = draft[index];
    if (index == size_field && field.is_integer()) {
      selected[index].values = {kept.size()};
      continue;
    }
    const auto order = [&](std::size_t count, bool is_counted) {
      return is_counted ? new_order(count, extent, kept) : new_order(count, 0, {});
    };
    const auto rows = order(table.rows(), index == size_field || field.length.uses(size_field));
    Table& into = selected[index];
    if (table.ends) {
      into = table.with_rows(rows);
      continue;
    }
    const auto columns = order(table.columns, field.width.uses(size_field));
    into.columns = columns.size();
    for (const std::size_t row : rows) {
      for (const std::size_t column : columns)
        into.values.push_back(table.values[row * table.columns + column]);
    }
  }
  return selected;
}

void keep_rows(const InputFormat& format, Draft& draft, std::size_t field,
               std::vector<std::size_t> kept) {
  const std::optional<std::size_t> size = size_of(format, field);
  if (!size || format.fields[field].is_integer()) return;
  // The size may be other than the number of rows, as it is for `n - 1` edges.
  const std::size_t extent = extent_of(format, draft, *size);
  std::erase_if(kept, [&](std::size_t row) { return row >= extent; });
  for (std::size_t row = draft[field].rows(); row < extent; ++row) kept.push_back(row);
  draft = selection(format, draft, *size, kept);
}

RowList rows_of(const Table& table) {
  RowList rows(table.rows());
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row].assign(table.row(row).begin(), table.row(row).end());
  return rows;
}

void set_rows(const InputFormat& format, Draft& draft, std::size_t field, const RowList& rows) {
  Table& table = draft[field];
  if (const auto counter = counter_of(format, field)) {
    for (std::size_t row = 0; row < rows.size(); ++row)
      draft[*counter].values[row] += std::ssize(rows[row]) - std::ssize(table.row(row));
  }
  table.values.clear();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    table.values.insert(table.values.end(), rows[row].begin(), rows[row].end());
    if (table.ends) (*table.ends)[row] = table.values.size();
  }
}

Table Table::with_rows(std::span<const std::size_t> order) const {
  Table moved{.columns = columns};
  if (ends) moved.ends.emplace();
  for (const std::size_t index : order) {
    moved.values.insert(moved.values.end(), row(index).begin(), row(index).end());
    if (moved.ends) moved.ends->push_back(moved.values.size());
  }
  return moved;
}

}  // namespace referee::format
