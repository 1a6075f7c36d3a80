#include "search/periodic/octal_values.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace referee::search {
namespace {

// Every 64-bit target has vectors of this size, so they need no dispatch.
using Bytes = std::uint8_t __attribute__((vector_size(16)));

constexpr std::uint64_t kBlock = 8 * sizeof(Bytes);

Bytes load(const std::uint8_t* bytes) {
  Bytes vector;
  std::memcpy(&vector, bytes, sizeof vector);
  return vector;
}

bool block_has_xor(const std::uint8_t* left, const std::uint8_t* right, std::uint8_t wanted) {
  auto matches = (load(left) ^ load(right)) == wanted;
  for (std::uint64_t offset = sizeof(Bytes); offset < kBlock; offset += sizeof(Bytes)) {
    matches |= (load(left + offset) ^ load(right + offset)) == wanted;
  }
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(matches);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

void OctalValues::make_room(rules::Budget& budget) {
  budget.make_room(values_);
  budget.make_room(low_bytes_);
  if (mirrored_.size() <= size() / 2) {
    budget.require_memory(static_cast<double>(size()));
    mirrored_.assign(low_bytes_.rbegin(), low_bytes_.rend());
  }
}

void OctalValues::append(std::uint32_t value) {
  values_.push_back(value);
  low_bytes_.push_back(static_cast<std::uint8_t>(value));
  fit_in_bytes_ = fit_in_bytes_ && value <= UINT8_MAX;
}

bool OctalValues::has_split(std::uint64_t total, std::uint64_t first, std::uint64_t last,
                            std::uint32_t value) const {
  const auto has_split_from = [&](std::uint64_t from, std::uint64_t count) {
    std::uint32_t matches = 0;
    for (std::uint64_t part = from; part < from + count; ++part) {
      matches += (values_[part] ^ values_[total - part]) == value ? 1 : 0;
    }
    return matches != 0;
  };
  const bool bytes_decide = fit_in_bytes_ && value <= UINT8_MAX;
  for (; first + kBlock - 1 <= last; first += kBlock) {
    const std::uint64_t top = first + kBlock - 1;
    if (block_has_xor(&mirrored_[mirrored_.size() - 1 - top], &low_bytes_[total - top],
                      static_cast<std::uint8_t>(value)) &&
        (bytes_decide || has_split_from(first, kBlock))) {
      return true;
    }
  }
  return first <= last && has_split_from(first, last - first + 1);
}

}  // namespace referee::search
