#include "search/position_table.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "search/varint.hpp"

namespace referee::search {
namespace {

// An array may take this much for each key: about twice a hash table, and several times as fast.
constexpr double kDenseBytesForEachKey = 64;
constexpr std::size_t kFirstReview = 64;

std::string spelled(const Int128* key, std::size_t width) {
  std::string bytes;
  for (std::size_t index = 0; index < width; ++index) append_varint(bytes, key[index]);
  return bytes;
}

template <class Map>
typename Map::mapped_type& entry(Map& map, const typename Map::key_type& key,
                                 rules::Budget& budget) {
  // Changing a value must never fail: a search that has run out of memory still clears its marks.
  if (is_about_to_grow(map) && !map.contains(key)) require_room_to_grow(map, budget);
  return map[key];
}

}  // namespace

template <class Value>
PositionTable<Value>::PositionTable(std::size_t width, rules::Budget& budget)
    : budget_(budget),
      packed_bits_(static_cast<unsigned>(std::min<std::size_t>(64 / width, 63))),
      extents_(width),
      largest_(width),
      next_review_(kFirstReview) {}

template <class Value>
auto PositionTable<Value>::line(const Int128* first, const Int128* step, Int128 count) const
    -> Line {
  Line line{dense_cell(first)};
  if (line.first == nullptr || count == 1) return line;
  for (std::size_t index = 0; index < extents_.size(); ++index) {
    if (first[index] + (count - 1) * step[index] >= extents_[index]) return {};
    line.stride = line.stride * static_cast<std::ptrdiff_t>(extents_[index]) +
                  static_cast<std::ptrdiff_t>(step[index]);
  }
  return line;
}

template <class Value>
Value PositionTable<Value>::get_wide(const Int128* key) const {
  if (wide_.empty()) return 0;
  charge_for_hashing();
  const auto found = wide_.find(spelled(key, extents_.size()));
  return found == wide_.end() ? 0 : found->second;
}

template <class Value>
void PositionTable<Value>::set_sparse(const Int128* key, Value value) {
  charge_for_hashing();
  std::uint64_t word = 0;
  Value& cell = pack(key, word) ? entry(packed_, word / kBlockSize, budget_)[word % kBlockSize]
                                : entry(wide_, spelled(key, extents_.size()), budget_);
  if (std::exchange(cell, value) != 0) return;
  ++size_;
  for (Int128& largest : largest_) largest = std::max(largest, *key++);
  if (++sparse_keys_ >= next_review_) grow_array_if_dense();
}

template <class Value>
void PositionTable<Value>::grow_array_if_dense() {
  next_review_ = sparse_keys_ + sparse_keys_ / 4;

  // A side that must grow grows by half at least, so that copying stays linear overall.
  const auto side = [&](std::size_t index) {
    const auto needed = static_cast<double>(largest_[index]) + 1;
    const auto extent = static_cast<double>(extents_[index]);
    return needed <= extent ? extent : std::max(needed, std::floor(1.5 * extent));
  };
  double volume = 1;
  for (std::size_t index = 0; index < extents_.size(); ++index) volume *= side(index);
  const double bytes = volume * sizeof(Value);
  if (bytes > kDenseBytesForEachKey * static_cast<double>(size_) || !budget_.has_memory(bytes))
    return;

  std::vector<std::size_t> extents(extents_.size());
  for (std::size_t index = 0; index < extents.size(); ++index)
    extents[index] = static_cast<std::size_t>(side(index));
  move_into(std::move(extents), static_cast<std::size_t>(volume));
}

template <class Value>
void PositionTable<Value>::move_into(std::vector<std::size_t> extents, std::size_t volume) {
  // calloc's pages cost nothing until they are written.
  std::unique_ptr<Value[], Free> cells(static_cast<Value*>(std::calloc(volume, sizeof(Value))));
  if (!cells) throw std::bad_alloc();
  cells_.swap(cells);
  extents_.swap(extents);
  const std::size_t old_volume = std::exchange(volume_, volume);

  std::vector<Int128> key(extents.size());
  for (std::size_t row = 0; row < old_volume; row += extents.back()) {
    std::copy_n(&cells[row], extents.back(), dense_cell(key.data()));
    for (std::size_t index = key.size() - 1; index-- > 0;) {
      key[index] = (key[index] + 1) % extents[index];
      if (key[index] != 0) break;
    }
  }
  for (const auto& [number, block] : std::exchange(packed_, {})) {
    for (std::size_t place = 0; place < kBlockSize; ++place) {
      if (block[place] == 0) continue;
      std::uint64_t rest = number * kBlockSize + place;
      for (std::size_t index = key.size(); index-- > 0; rest >>= packed_bits_) {
        key[index] = rest & ((std::uint64_t{1} << packed_bits_) - 1);
      }
      *dense_cell(key.data()) = block[place];
    }
  }
  for (const auto& [bytes, value] : std::exchange(wide_, {})) {
    std::string_view rest = bytes;
    for (Int128& each : key) each = take_varint(rest);
    *dense_cell(key.data()) = value;
  }
  sparse_keys_ = 0;
  next_review_ = kFirstReview;
}

template class PositionTable<std::uint8_t>;
template class PositionTable<std::uint32_t>;
template class PositionTable<std::int64_t>;

}  // namespace referee::search
