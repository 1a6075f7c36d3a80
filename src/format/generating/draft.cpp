#include "format/generating/draft.hpp"

namespace referee::format {
namespace {

class DraftChoices : public Choices {
 public:
  DraftChoices(const InputFormat& format, const Draft& draft) : format_(format), draft_(draft) {}

  Int128 integer(std::size_t field, Allowed /*allowed*/) override {
    const std::vector<Int128>& values = draft_[field].values;
    return format_.fields[field].is_integer() ? values.front() : values.size();
  }

  Int128 element(const Place& place, Allowed allowed) override {
    const Table& table = draft_[place.field];
    const std::size_t index = place.row * table.columns + place.column;
    return place.column < table.columns && index < table.values.size() ? table.values[index]
                                                                       : allowed.simplest();
  }

 private:
  const InputFormat& format_;
  const Draft& draft_;
};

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
    if (field.is_integer()) {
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

std::optional<Case> case_from(const InputFormat& format, const Draft& draft, const Reach& reach) {
  DraftChoices choices(format, draft);
  return build_case(format, reach, choices);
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
    const auto columns = order(table.columns, field.width.uses(size_field));
    selected[index].columns = columns.size();
    for (const std::size_t row :
         order(table.rows(), index == size_field || field.length.uses(size_field))) {
      for (const std::size_t column : columns)
        selected[index].values.push_back(table.values[row * table.columns + column]);
    }
  }
  return selected;
}

}  // namespace referee::format
