#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <numeric>

#include "format/generating/mending/direct.hpp"

namespace referee::format {
namespace {

constexpr int kTriesToDiffer = 24;

/// Drops the values that the range has no room for.
void spread(std::vector<Int128>& values, Allowed limits) {
  if (limits.high - limits.low < std::ssize(values))
    values.resize(static_cast<std::size_t>(limits.high - limits.low + 1));
  std::ignore = move_apart(values, limits);
}

void make_items_distinct(Workpiece& work, std::span<const std::size_t> fields) {
  std::vector<Int128> all;
  Allowed limits = work.ranges[fields.front()].limits;
  for (const std::size_t field : fields) {
    const std::vector<Int128>& values = work.draft[field].values;
    all.insert(all.end(), values.begin(), values.end());
    if (!values.empty()) limits = work.ranges[field].limits;
  }
  const std::size_t count = all.size();
  spread(all, limits);
  std::size_t next = 0;
  for (const std::size_t field : fields) {
    for (Int128& value : work.draft[field].values) {
      if (next < all.size()) value = all[next++];
    }
  }
  if (all.size() == count) return;
  std::vector<std::size_t> kept(work.draft[fields.back()].rows() * all.size() / count);
  std::iota(kept.begin(), kept.end(), 0);
  keep_rows(work.format, work.draft, fields.back(), std::move(kept));
}

void make_rows_distinct(Workpiece& work, std::span<const std::size_t> fields, bool only_drops) {
  std::vector<RowList> tables;
  for (const std::size_t field : fields) tables.push_back(rows_of(work.draft[field]));
  const auto print_of = [&](std::size_t row) {
    std::uint64_t print = 0;
    for (const RowList& rows : tables) {
      for (const Int128 value : rows[row])
        print = Random(print ^ static_cast<std::uint64_t>(value ^ (value >> 64) * 3)).bits();
      print = Random(~print).bits();
    }
    return print;
  };
  const auto alter = [&](std::size_t row, int tries) {
    const std::size_t chosen = work.random.below(fields.size());
    std::vector<Int128>& items = tables[chosen][row];
    const bool can_grow = work.draft[fields[chosen]].ends.has_value();
    if (can_grow && (items.empty() || tries % 4 == 3)) items.push_back(0);
    if (items.empty()) return;
    const std::size_t place = work.random.below(items.size());
    items[place] = work.any_code(fields[chosen], /*goes_far=*/tries > kTriesToDiffer / 2);
  };

  const std::size_t count = std::ranges::min(tables, {}, &RowList::size).size();
  absl::flat_hash_set<std::uint64_t> prints;
  std::vector<std::size_t> kept;
  for (std::size_t row = 0; row < count; ++row) {
    bool is_new = prints.insert(print_of(row)).second;
    for (int tries = 0; !is_new && !only_drops && tries < kTriesToDiffer; ++tries) {
      alter(row, tries);
      is_new = prints.insert(print_of(row)).second;
    }
    if (is_new) kept.push_back(row);
  }
  for (std::size_t index = 0; index < fields.size(); ++index)
    set_rows(work.format, work.draft, fields[index], tables[index]);
  if (kept.size() < count) keep_rows(work.format, work.draft, fields.front(), std::move(kept));
}

void make_each_row_distinct(Workpiece& work, std::size_t field) {
  RowList rows = rows_of(work.draft[field]);
  for (std::vector<Int128>& row : rows) {
    const std::size_t length = row.size();
    spread(row, work.ranges[field].limits);
    if (!work.draft[field].ends) row.resize(length);
  }
  set_rows(work.format, work.draft, field, rows);
}

}  // namespace

void make_distinct(Workpiece& work, const Distinctness& promise, bool only_drops) {
  switch (promise.of) {
    case Distinctness::Of::items:
      return make_items_distinct(work, promise.fields);
    case Distinctness::Of::rows:
      return make_rows_distinct(work, promise.fields, only_drops);
    case Distinctness::Of::items_in_row:
      return make_each_row_distinct(work, promise.fields.front());
  }
}

void put_in_order(Workpiece& work, const Ordering& promise, bool moves_lines) {
  const Table& keys = work.draft[promise.field];
  std::vector<std::size_t> order(keys.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t one, std::size_t other) {
    if (std::ranges::equal(keys.row(one), keys.row(other))) return one < other;
    return std::ranges::lexicographical_compare(keys.row(one), keys.row(other));
  });
  if (promise.descends) std::ranges::reverse(order);

  const std::optional<std::size_t> line = start_of_repeated_line(work.format, promise.field);
  for (std::size_t field = 0; field < work.draft.size(); ++field) {
    const bool follows =
        (moves_lines && line && start_of_repeated_line(work.format, field) == line) ||
        counter_of(work.format, promise.field) == field;
    const Table& table = work.draft[field];
    if ((field != promise.field && !follows) || table.rows() != order.size()) continue;
    work.draft[field] = table.with_rows(order);
  }
}

}  // namespace referee::format
