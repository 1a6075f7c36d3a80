#pragma once

#include <string>
#include <string_view>

#include "text/int128.hpp"

// Integers that are not negative, seven bits to a byte, as short exact keys.
namespace referee::search {

inline void append_varint(std::string& bytes, Int128 value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

inline Int128 take_varint(std::string_view& bytes) {
  Int128 value = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= Int128{byte & 0x7F} << shift;
    if (byte < 0x80) return value;
  }
}

}  // namespace referee::search
