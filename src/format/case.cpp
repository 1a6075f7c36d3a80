#include "format/case.hpp"

#include <algorithm>

namespace referee::format {

mpz_class to_big(Int128 value) {
  mpz_class big = static_cast<long>(value >> 64);
  big <<= 64;
  return big + static_cast<unsigned long>(value);
}

void IntegerList::clear() {
  narrow_size_ = 0;
  wide_.clear();
}

void IntegerList::push_back(Int128 value) {
  if (is_narrow() && fits_int64(value)) {
    spare(SIZE_MAX).front() = static_cast<std::int64_t>(value);
    adopt(1);
    return;
  }
  if (is_narrow()) wide_.assign(narrow().begin(), narrow().end());
  wide_.push_back(value);
}

std::span<std::int64_t> IntegerList::spare(std::size_t most) {
  if (!is_narrow()) return {};
  constexpr std::size_t kSmallestStep = 16;
  constexpr std::size_t kLargestStep = 4096;  // zeroed and then filled while still in the cache
  if (narrow_size_ == narrow_.size()) {
    narrow_.resize(narrow_size_ + std::clamp(narrow_size_, kSmallestStep, kLargestStep));
  }
  return std::span(narrow_).subspan(narrow_size_, std::min(most, narrow_.size() - narrow_size_));
}

bool operator==(const IntegerList& one, const IntegerList& other) {
  if (!one.is_narrow() || !other.is_narrow()) return one.wide_ == other.wide_;
  return std::ranges::equal(one.narrow(), other.narrow());
}

mpz_class Case::big_integer(std::size_t field) const {
  if (const auto* big = std::get_if<mpz_class>(&values[field])) return *big;
  return to_big(integer(field));
}

}  // namespace referee::format
