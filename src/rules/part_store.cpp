#include "rules/part_store.hpp"

#include <absl/hash/hash.h>
#include <absl/strings/string_view.h>

#include <algorithm>
#include <bit>
#include <new>

#include "platform/host.hpp"
#include "text/error.hpp"

namespace referee::rules {
namespace {

constexpr std::size_t kMostSlots = std::size_t{1} << 31;

bool is_one_word(std::uint32_t hash) {
  return (hash & 1) != 0;
}

// It stops at the first difference, so it never reads past a stored key that is shorter.
bool starts_with_key(const std::uint64_t* stored, PartKey key) {
  for (const std::uint64_t word : key) {
    if (*stored++ != word) return false;
  }
  return true;
}

}  // namespace

std::uint32_t PartStore::hash_of(PartKey key) {
  if (key.size() == 1) return static_cast<std::uint32_t>(absl::HashOf(key[0])) | 1U;
  const absl::string_view bytes(reinterpret_cast<const char*>(key.data()), key.size_bytes());
  return static_cast<std::uint32_t>(absl::HashOf(bytes)) & ~1U;
}

template <class Item>
auto PartStore::allocate(std::size_t count) -> std::unique_ptr<Item[], Free> {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t alignment = count * sizeof(Item) < kHugePage ? sizeof(Slot) : kHugePage;
  const std::size_t bytes = (count * sizeof(Item) + alignment - 1) / alignment * alignment;
  budget_.require_memory(static_cast<double>(bytes));
  std::unique_ptr<Item[], Free> items(static_cast<Item*>(std::aligned_alloc(alignment, bytes)));
  if (!items) throw std::bad_alloc();
  if (alignment == kHugePage) platform::ask_for_huge_pages(items.get(), bytes);
  return items;
}

std::size_t PartStore::prefetch_key(std::uint32_t hash) const {
  for (std::size_t index = hash >> shift_; slots_[index].ordinal != 0;
       index = (index + 1) & (capacity_ - 1)) {
    if (slots_[index].hash != hash) continue;
    if (!is_one_word(hash)) __builtin_prefetch(slots_[index].words);
    return slots_[index].ordinal - 1;
  }
  return 0;
}

std::size_t PartStore::number_of(PartKey key, std::uint32_t hash) {
  budget_.spend(8 + key.size() / 2);
  if (4 * keys_.size() >= 3 * capacity_) [[unlikely]]
    double_slots();
  for (std::size_t index = hash >> shift_;; index = (index + 1) & (capacity_ - 1)) {
    const Slot& slot = slots_[index];
    if (slot.ordinal == 0) return insert(key, hash, index);
    if (slot.hash == hash &&
        (is_one_word(hash) ? slot.only_word == key[0] : starts_with_key(slot.words, key)))
      return slot.ordinal - 1;
  }
}

std::size_t PartStore::insert(PartKey key, std::uint32_t hash, std::size_t index) {
  constexpr std::size_t kSmallestBlock = 128;
  constexpr std::size_t kMostDoublings = 12;
  if (unused_.size() < key.size()) {
    const std::size_t size =
        std::max(key.size(), kSmallestBlock << std::min(blocks_.size(), kMostDoublings));
    unused_ = {blocks_.emplace_back(allocate<std::uint64_t>(size)).get(), size};
  }
  budget_.make_room(keys_);
  keys_.push_back(unused_.data());
  std::ranges::copy(key, unused_.data());
  unused_ = unused_.subspan(key.size());

  Slot& slot = slots_[index];
  if (is_one_word(hash)) {
    slot.only_word = key[0];
  } else {
    slot.words = keys_.back();
  }
  slot.hash = hash;
  slot.ordinal = static_cast<std::uint32_t>(keys_.size());
  return keys_.size() - 1;
}

std::size_t PartStore::empty_slot_for(std::uint32_t hash) const {
  std::size_t index = hash >> shift_;
  while (slots_[index].ordinal != 0) index = (index + 1) & (capacity_ - 1);
  return index;
}

// The slots are nearly in the order of their hashes, so this reads and writes in order.
void PartStore::double_slots() {
  constexpr std::size_t kFewestSlots = 64;
  if (capacity_ == kMostSlots) throw text::LimitError("no answer within 1.6e9 positions");
  const std::size_t capacity = std::max(2 * capacity_, kFewestSlots);
  const auto old_slots = std::exchange(slots_, allocate<Slot>(capacity));
  const std::size_t old_capacity = std::exchange(capacity_, capacity);
  shift_ = 32 - std::countr_zero(capacity);
  std::fill_n(slots_.get(), capacity, Slot{});
  for (const Slot& slot : std::span(old_slots.get(), old_capacity)) {
    if (slot.ordinal != 0) slots_[empty_slot_for(slot.hash)] = slot;
  }
}

}  // namespace referee::rules
