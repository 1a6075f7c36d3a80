// A large input is cut two ways: by position into chunks, and by value into buckets. An inversion
// then lies within one bucket, or between buckets within one chunk, or between buckets and between
// chunks. The first two kinds are independent tasks, and the third follows from the sizes alone.

#include "algorithms/inversions/threaded.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <optional>
#include <vector>

#include "algorithms/inversions/buckets.hpp"
#include "algorithms/inversions/scratch.hpp"

namespace referee::inversions {
namespace {

constexpr std::size_t kKeysPerChunk = std::size_t{1} << 16;

std::size_t chunks_in(KeyView keys) {
  return (keys.size + kKeysPerChunk - 1) / kKeysPerChunk;
}

KeyView chunk_of(KeyView keys, std::size_t chunk) {
  const std::size_t first = chunk * kKeysPerChunk;
  return keys.slice(first, std::min(kKeysPerChunk, keys.size - first));
}

/// One thread's work area, kept from task to task so that its memory stays in the cache.
class ThreadMemory {
 public:
  WorkArea area(std::size_t size, std::size_t lane_bytes) {
    const std::size_t bytes = WorkArea::bytes_for(size, lane_bytes);
    if (bytes > capacity_) {
      // Some slack, since buckets differ a little in size.
      const std::size_t capacity = bytes + bytes / 8;
      capacity_ = 0;
      scratch_.emplace(capacity);
      capacity_ = capacity;
    }
    return WorkArea::in(scratch_->data(), size, lane_bytes);
  }

 private:
  std::optional<Scratch> scratch_;
  std::size_t capacity_ = 0;
};

class ThreadedCount {
 public:
  ThreadedCount(const Kernels& kernels, KeyView keys, KeyRange range)
      : kernels_(kernels),
        keys_(keys),
        range_(range),
        buckets_(choose_buckets(keys, range)),
        stored_bytes_(kernels.lane_bytes_for(std::ranges::max(buckets_, {}, &KeyRange::span).span)),
        store_(keys.size * stored_bytes_),
        starts_(chunks_in(keys) * (buckets_.size() + 1)),
        bucket_sizes_(buckets_.size()) {}

  std::uint64_t run() {
    std::atomic<std::uint64_t> inversions = 0;
    tbb::parallel_for(std::size_t{0}, chunks_in(keys_),
                      [&](std::size_t chunk) { inversions += distribute_chunk(chunk); });
    inversions += tally_chunks();
    tbb::parallel_for(std::size_t{0}, buckets_.size(),
                      [&](std::size_t bucket) { inversions += count_bucket(bucket); });
    return inversions;
  }

 private:
  /// Where each bucket starts in a stored chunk, and then where the last one ends.
  std::uint32_t* starts_in(std::size_t chunk) { return &starts_[chunk * (buckets_.size() + 1)]; }

  std::byte* stored_chunk(std::size_t chunk) {
    return store_.data() + chunk * kKeysPerChunk * stored_bytes_;
  }

  /// The keys that one chunk has for one bucket.
  std::span<const std::byte> piece(std::size_t chunk, std::size_t bucket) {
    const std::uint32_t* starts = starts_in(chunk);
    return {stored_chunk(chunk) + starts[bucket] * stored_bytes_,
            (starts[bucket + 1] - starts[bucket]) * stored_bytes_};
  }

  /// Stores a chunk by buckets, and counts the inversions between them.
  std::uint64_t distribute_chunk(std::size_t chunk) {
    const KeyView keys = chunk_of(keys_, chunk);
    const WorkArea area = memory_.local().area(keys.size, kernels_.lane_bytes_for(range_.span));
    kernels_.to_lanes(keys, range_.lowest, area.lanes, area.lane_bytes);
    starts_in(chunk)[buckets_.size()] = static_cast<std::uint32_t>(keys.size);
    // The same thread will most likely take the next chunk.
    const KeyView next = chunk + 1 < chunks_in(keys_) ? chunk_of(keys_, chunk + 1) : KeyView{};
    return kernels_.distribute(
        area, {buckets_, stored_chunk(chunk), stored_bytes_, starts_in(chunk), next.bytes()});
  }

  /// Adds up the buckets' sizes, and counts the inversions that share neither chunk nor bucket.
  std::uint64_t tally_chunks() {
    std::uint64_t inversions = 0;
    for (std::size_t chunk = 0; chunk < chunks_in(keys_); ++chunk) {
      const std::uint32_t* starts = starts_in(chunk);
      for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
        // This bucket's keys so far, times this chunk's keys in lower buckets.
        inversions += std::uint64_t{bucket_sizes_[bucket]} * starts[bucket];
        bucket_sizes_[bucket] += starts[bucket + 1] - starts[bucket];
      }
    }
    return inversions;
  }

  std::uint64_t count_bucket(std::size_t bucket) {
    if (buckets_[bucket].span == 0) return 0;
    const WorkArea area = memory_.local().area(bucket_sizes_[bucket], stored_bytes_);
    const std::size_t chunks = chunks_in(keys_);
    std::byte* end = area.lanes;
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
      // Pieces are too short and too far apart for the processor to see them coming.
      if (chunk + kPrefetchChunks < chunks) prefetch(piece(chunk + kPrefetchChunks, bucket));
      end = std::ranges::copy(piece(chunk, bucket), end).out;
    }
    return kernels_.count(area, buckets_[bucket].span);
  }

  static constexpr std::size_t kPrefetchChunks = 3;

  const Kernels& kernels_;
  KeyView keys_;
  KeyRange range_;
  std::vector<KeyRange> buckets_;
  std::size_t stored_bytes_;
  Scratch store_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::size_t> bucket_sizes_;
  tbb::enumerable_thread_specific<ThreadMemory> memory_;
};

}  // namespace

KeyRange find_range_threaded(const Kernels& kernels, KeyView keys) {
  std::vector<KeyRange> ranges(chunks_in(keys));
  tbb::parallel_for(std::size_t{0}, ranges.size(), [&](std::size_t chunk) {
    ranges[chunk] = kernels.find_range(chunk_of(keys, chunk));
  });
  // With its sign bit flipped, a signed value compares as an unsigned one.
  const std::uint64_t flip = keys.is_signed ? std::uint64_t{1} << 63 : 0;
  std::uint64_t lowest = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t highest = 0;
  for (const KeyRange& range : ranges) {
    lowest = std::min(lowest, range.lowest ^ flip);
    highest = std::max(highest, (range.lowest ^ flip) + range.span);
  }
  return {lowest ^ flip, highest - lowest};
}

std::uint64_t count_threaded(const Kernels& kernels, KeyView keys, KeyRange range) {
  return ThreadedCount(kernels, keys, range).run();
}

}  // namespace referee::inversions
