#include "algorithms/inversions/buckets.hpp"

#include <algorithm>
#include <random>

namespace referee::inversions {
namespace {

/// A bucket of this size fits in a core's cache and, for a permutation, in 16-bit lanes.
constexpr std::size_t kKeysPerBucket = std::size_t{1} << 16;
/// Enough to keep threads busy, yet few enough that a chunk has a run of keys for each.
constexpr std::size_t kMinBuckets = 16;
constexpr std::size_t kMaxBuckets = 512;
constexpr std::size_t kSamplesPerBucket = 8;
/// Evenly spread keys almost never put this many samples in one bucket.
constexpr std::size_t kCrowdedSamples = 4 * kSamplesPerBucket;

/// One key from each of `count` equal stretches, as its distance from `lowest`.
std::vector<std::uint64_t> sample_distances(KeyView keys, std::uint64_t lowest, std::size_t count) {
  // Irregular places, since a fixed stride could follow one column of a grid.
  std::minstd_rand random;
  const std::size_t stretch = keys.size / count;
  std::vector<std::uint64_t> samples(count);
  with_lane_type(keys.key_bytes, [&]<class Signed>(Signed) {
    using Bits = std::make_unsigned_t<Signed>;
    for (std::size_t i = 0; i < count; ++i) {
      const auto key = read_at<Bits>(keys.data, i * stretch + random() % stretch);
      samples[i] = static_cast<Bits>(key - lowest);
    }
  });
  return samples;
}

/// Where buckets of equal width start; nothing if the samples crowd into one of them.
std::vector<std::uint64_t> even_starts(std::span<const std::uint64_t> samples, std::uint64_t span,
                                       std::size_t bucket_count) {
  const std::uint64_t width = span / bucket_count + 1;
  std::vector<std::size_t> hits(bucket_count);
  for (const std::uint64_t sample : samples) {
    if (++hits[sample / width] == kCrowdedSamples) return {};
  }
  std::vector<std::uint64_t> starts;
  for (std::uint64_t bucket = 0; bucket <= span / width; ++bucket) starts.push_back(bucket * width);
  return starts;
}

/// Starts at the samples' quantiles. A value that fills a whole share gets a bucket to itself,
/// which then needs no counting.
std::vector<std::uint64_t> quantile_starts(std::span<std::uint64_t> samples, std::uint64_t span) {
  std::ranges::sort(samples);
  std::vector<std::uint64_t> starts{0};
  for (std::size_t i = kSamplesPerBucket; i < samples.size(); i += kSamplesPerBucket) {
    if (samples[i] > starts.back()) {
      starts.push_back(samples[i]);
    } else if (samples[i] == starts.back() && samples[i] < span) {
      starts.push_back(samples[i] + 1);
    }
  }
  return starts;
}

}  // namespace

std::vector<KeyRange> choose_buckets(KeyView keys, KeyRange range) {
  const std::size_t bucket_count =
      std::clamp((keys.size + kKeysPerBucket - 1) / kKeysPerBucket, kMinBuckets, kMaxBuckets);
  auto samples = sample_distances(keys, range.lowest, bucket_count * kSamplesPerBucket);
  auto starts = even_starts(samples, range.span, bucket_count);
  if (starts.empty()) starts = quantile_starts(samples, range.span);

  std::vector<KeyRange> buckets;
  buckets.reserve(starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::uint64_t highest = i + 1 < starts.size() ? starts[i + 1] - 1 : range.span;
    buckets.push_back({starts[i], highest - starts[i]});
  }
  return buckets;
}

}  // namespace referee::inversions
