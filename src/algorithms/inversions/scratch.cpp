#include "algorithms/inversions/scratch.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace referee::inversions {

std::byte* Scratch::allocate(std::size_t bytes) {
  constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
  const bool huge = bytes >= kHugePageBytes;
  // Aligned by hand: glibc reuses a freed block for the same plain request, but not always for
  // an aligned one, and fresh pages cost as much as the counting.
  const std::size_t alignment = huge ? kHugePageBytes : kCacheLineBytes;
  std::size_t room = bytes + alignment - 1;
  large_ = std::make_unique_for_overwrite<std::byte[]>(room);
  void* start = large_.get();
  std::align(alignment, bytes, start, room);
#ifdef MADV_HUGEPAGE
  // Only a hint, so a refusal does no harm.
  if (huge) madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return static_cast<std::byte*>(start);
}

}  // namespace referee::inversions
