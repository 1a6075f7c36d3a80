#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace referee::inversions {

inline constexpr std::size_t kCacheLineBytes = 64;

/// Asks for memory to be brought into the second-level cache.
inline void prefetch(std::span<const std::byte> bytes) {
  for (std::size_t i = 0; i < bytes.size(); i += kCacheLineBytes)
    __builtin_prefetch(&bytes[i], 0, 2);
}

/// Uninitialised memory that starts on a cache line. A small amount needs no allocation.
class Scratch {
 public:
  explicit Scratch(std::size_t bytes) : data_(bytes <= sizeof small_ ? small_ : allocate(bytes)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::byte* data() { return data_; }

 private:
  std::byte* allocate(std::size_t bytes);

  std::unique_ptr<std::byte[]> large_;
  std::byte* data_;
  alignas(kCacheLineBytes) std::byte small_[4096];
};

}  // namespace referee::inversions
