#include "referee/inversions.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <oneapi/tbb/task_arena.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "algorithms/inversions/count_keys.hpp"

namespace referee {
namespace {

using inversions::kMaxKeys;
using inversions::kMinKeysForBuckets;
using Bits = std::vector<std::uint64_t>;
using Random = std::mt19937_64;

template <class Key>
std::uint64_t brute_force(const std::vector<Key>& keys) {
  std::uint64_t count = 0;
  for (const Key* later = keys.data(); later != keys.data() + keys.size(); ++later) {
    for (const Key* earlier = keys.data(); earlier != later; ++earlier)
      count += *earlier > *later ? 1 : 0;
  }
  return count;
}

template <class Key>
std::uint64_t merge_count(Key* keys, Key* spare, std::size_t size) {
  if (size < 2) return 0;
  const std::size_t half = size / 2;
  std::uint64_t count =
      merge_count(keys, spare, half) + merge_count(keys + half, spare, size - half);
  std::copy_n(keys, half, spare);
  for (std::size_t left = 0, right = half; left < half;) {
    Key& out = keys[left + right - half];
    if (right < size && keys[right] < spare[left]) {
      out = keys[right++];
      count += half - left;
    } else {
      out = spare[left++];
    }
  }
  return count;
}

template <class Key>
std::uint64_t merge_count(std::vector<Key> keys) {
  std::vector<Key> spare(keys.size());
  return merge_count(keys.data(), spare.data(), keys.size());
}

template <class Key>
void expect_on_every_target(const std::vector<Key>& keys, std::uint64_t expected) {
  static const auto targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(count_inversions(keys), expected)
        << hwy::TargetName(target) << ", " << keys.size() << " keys of " << sizeof(Key) << " bytes";
  }
  hwy::SetSupportedTargetsForTest(0);
}

template <class Key>
void check(const Bits& bits) {
  const std::vector<Key> keys(bits.begin(), bits.end());
  expect_on_every_target(keys, keys.size() <= 300 ? brute_force(keys) : merge_count(keys));
}

void check_by_turns(const Bits& bits, std::size_t turn) {
  constexpr void (*kChecks[])(const Bits&) = {check<int>,      check<unsigned long>,
                                              check<unsigned>, check<long long>,
                                              check<long>,     check<unsigned long long>};
  kChecks[turn % std::size(kChecks)](bits);
}

template <class KeyAt>
Bits generate(std::size_t size, KeyAt key_at) {
  Bits keys(size);
  for (std::size_t i = 0; i < size; ++i) keys[i] = key_at(i);
  return keys;
}

Bits permutation(std::size_t size, Random& random) {
  Bits keys = generate(size, [](std::size_t i) { return i; });
  std::ranges::shuffle(keys, random);
  return keys;
}

struct Shape {
  const char* name;
  Bits (*make)(std::size_t size, Random& random);
};

constexpr std::uint64_t kExtremes[] = {0,           1,           ~0ULL,      ~1ULL,     0x7FFF'FFFF,
                                       0x8000'0000, 0xFFFF'FFFF, ~0ULL >> 1, 1ULL << 63};

const Shape kShapes[] = {
    {"Permutation", permutation},
    {"OneRepeat",
     [](std::size_t size, Random& random) {
       Bits keys = permutation(size, random);
       keys[random() % size] = keys[size / 2];
       return keys;
     }},
    {"OneOutlier",
     [](std::size_t size, Random& random) {
       Bits keys = permutation(size, random);
       keys[size / 3] = random();
       return keys;
     }},
    {"DenseAroundZero",
     [](std::size_t size, Random& random) {
       return generate(size, [&](std::size_t) { return random() % size - size / 2; });
     }},
    {"Uniform",
     [](std::size_t size, Random& random) {
       return generate(size, [&](std::size_t) { return random(); });
     }},
    {"ThreeValues",
     [](std::size_t size, Random& random) {
       return generate(size, [&](std::size_t) { return random() % 3; });
     }},
    {"Extremes",
     [](std::size_t size, Random& random) {
       return generate(size,
                       [&](std::size_t) { return kExtremes[random() % std::size(kExtremes)]; });
     }},
    {"MostlyOneValue",
     [](std::size_t size, Random& random) {
       return generate(size, [&](std::size_t) { return random() % 20 == 0 ? random() : 1000; });
     }},
    {"Skewed",
     [](std::size_t size, Random& random) {
       return generate(size, [&](std::size_t i) { return random() >> i % 64; });
     }},
    {"OrganPipe",
     [](std::size_t size, Random&) {
       return generate(size, [&](std::size_t i) { return std::min(i, size - 1 - i); });
     }},
    {"DescendingPairs",
     [](std::size_t size, Random&) {
       return generate(size, [&](std::size_t i) { return (size - i) / 2; });
     }},
    // Halving the range peels off one power of two at a time.
    {"MidpointKiller",
     [](std::size_t size, Random& random) {
       return generate(size, [&](std::size_t i) { return i < 64 ? 1ULL << i : random() % 4; });
     }},
    // As above, and the nine places that a median is sampled from hold the lowest keys.
    {"SampleKiller",
     [](std::size_t size, Random& random) {
       Bits keys = generate(size, [&](std::size_t) { return 1000 + random() % size; });
       const std::size_t gap = std::max<std::size_t>(size / 9, 1);
       for (std::size_t i = 0; i < size; ++i) {
         if ((i + gap / 2 + 32) % gap < 64) keys[i] = i % 64;
         if (size - i <= 40) keys[i] = 1ULL << (size - i + 22);
       }
       return keys;
     }},
};

class InversionsOfShape : public testing::TestWithParam<std::size_t> {
 protected:
  void check_size(std::size_t size, std::size_t turn) {
    check_by_turns(kShapes[GetParam()].make(size, random_), turn);
  }

 private:
  Random random_{GetParam()};
};

TEST_P(InversionsOfShape, MatchesAtEverySmallSize) {
  for (std::size_t size = 1; size <= 300; ++size) {
    check_size(size, size);
    check_size(size, size + 3);
  }
}

TEST_P(InversionsOfShape, MatchesAtMiddleSizes) {
  for (const std::size_t size : {511, 512, 513, 1000, 4097}) {
    for (std::size_t turn = 0; turn < 6; ++turn) check_size(size, turn);
  }
  check_size(65'535 + GetParam() % 3, GetParam());
}

TEST_P(InversionsOfShape, MatchesWhenThreaded) {
  // The last chunk is full, or shorter than a vector, or neither.
  constexpr std::size_t kExtra[] = {0, 1, 7, 12'345};
  check_size(kMinKeysForBuckets + kExtra[GetParam() % 4], GetParam());
}

INSTANTIATE_TEST_SUITE_P(All, InversionsOfShape, testing::Range(std::size_t{0}, std::size(kShapes)),
                         [](const auto& shape) { return std::string(kShapes[shape.param].name); });

TEST(Inversions, CountsTheStatementsExamples) {
  expect_on_every_target<int>({}, 0);
  expect_on_every_target<int>({3, 0, 2, 4, 5, 1}, 6);
  expect_on_every_target<int>({9, 1, 0, 5, 4}, 6);
  expect_on_every_target<int>({1, 2, 3}, 0);
}

TEST(Inversions, MatchesOnEveryShortSequence) {
  // Every order, ties included, of up to five keys. Each is also tried with its keys repeated in
  // runs, since only then does it reach the kernels.
  constexpr std::size_t kRun = 29;
  for (std::size_t size = 1, sequences = 5; size <= 5; ++size, sequences *= 5) {
    for (std::size_t code = 0; code < sequences; ++code) {
      std::vector<int> keys;
      std::vector<int> runs;
      for (std::size_t rest = code; keys.size() < size; rest /= 5) {
        keys.push_back(static_cast<int>(rest % 5));
        runs.insert(runs.end(), kRun, keys.back());
      }
      expect_on_every_target(keys, brute_force(keys));
      expect_on_every_target(runs, brute_force(keys) * kRun * kRun);
    }
  }
}

TEST(Inversions, MatchesOnEverySequenceOfThirteenBits) {
  for (std::size_t code = 0; code < 1 << 13; ++code) {
    check_by_turns(generate(13, [&](std::size_t i) { return code >> i & 1; }), code);
  }
}

TEST(Inversions, MatchesWhereTheRangeJustFitsALaneOrJustDoesNot) {
  Random random(1);
  for (const int bits : {8, 16, 32}) {
    for (const std::uint64_t span : {(1ULL << bits) - 1, 1ULL << bits}) {
      for (const std::uint64_t edge : kExtremes) {
        for (const std::uint64_t lowest : {edge, edge - span}) {
          for (std::size_t turn = 0; turn < 6; ++turn) {
            Bits keys = generate(turn < 3 ? 100 : 700,
                                 [&](std::size_t) { return lowest + random() % span; });
            keys.front() = lowest + span;
            keys.back() = lowest;
            check_by_turns(keys, turn);
          }
        }
      }
    }
  }
}

TEST(Inversions, CountsPast32Bits) {
  std::vector<int> keys(100'000);
  std::iota(keys.rbegin(), keys.rend(), 0);
  expect_on_every_target(keys, 4'999'950'000);
  std::swap(keys[0], keys[1]);
  expect_on_every_target(keys, 4'999'949'999);
}

TEST(Inversions, MatchesJustBelowTheSizeForThreads) {
  Random random(2);
  check<long>(permutation(kMinKeysForBuckets - 1, random));
}

TEST(Inversions, MatchesWhenThreadedOnNarrowRanges) {
  Random random(3);
  const auto keys_within = [&](std::uint64_t lowest, std::uint64_t values) {
    return generate(kMinKeysForBuckets, [&](std::size_t) { return lowest + random() % values; });
  };
  check<unsigned long>(keys_within((1ULL << 63) - 500, 1000));
  check<long>(keys_within(-(1ULL << 33), 1ULL << 34));
  check<unsigned>(keys_within(0, 1ULL << 32));
}

TEST(Inversions, GivesOneCountForAnyNumberOfThreads) {
  // A rotation has one inversion for each pair that it swaps, so a large size is cheap to check.
  constexpr std::uint64_t kSize = 2'500'001;
  constexpr std::uint64_t kMoved = 999'983;
  std::vector<unsigned> keys(kSize);
  std::iota(keys.begin(), keys.end(), 0U);
  std::rotate(keys.begin(), keys.begin() + kMoved, keys.end());
  for (const int threads : {1, 2}) {
    EXPECT_EQ(tbb::task_arena(threads).execute([&] { return count_inversions(keys); }),
              kMoved * (kSize - kMoved));
  }
}

// AddressSanitizer does not see every vector load, but a forbidden page does.
TEST(Inversions, ReadsNothingOutsideTheKeys) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* memory = mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  const std::span room(static_cast<int*>(memory) + page / sizeof(int), page / sizeof(int));
  ASSERT_EQ(mprotect(room.data(), page, PROT_READ | PROT_WRITE), 0);
  Random random(4);
  for (int& key : room) key = static_cast<int>(random() % 1000);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (std::size_t size = 0; size < 100; ++size) {
      for (const auto keys : {room.first(size), room.last(size)}) {
        EXPECT_EQ(count_inversions(keys), brute_force(std::vector(keys.begin(), keys.end())));
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  munmap(memory, 3 * page);
}

TEST(Inversions, RefusesSizesWhoseCountMayNotFit) {
  constexpr std::uint64_t kPairs = inversions::pairs_among(kMaxKeys);
  static_assert(kPairs == 18'446'744'070'963'499'500ULL);
  static_assert(std::numeric_limits<std::uint64_t>::max() - kPairs < kMaxKeys);
  EXPECT_NO_THROW(inversions::require_countable(kMaxKeys));

  const std::size_t bytes = (kMaxKeys + 1) * sizeof(int);
  void* memory =
      mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) GTEST_SKIP() << "the address space is limited";
  const std::span<const int> keys(static_cast<const int*>(memory), kMaxKeys + 1);
  EXPECT_THROW((void)count_inversions(keys), std::length_error);
  munmap(memory, bytes);
}

#ifdef __linux__
TEST(InversionsDeathTest, SmallInputsStartNoThreads) {
  // This style starts a fresh process, free of the threads of other tests.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto exit_with_threads_started = [] {
    const auto threads = [] {
      return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    const auto before = threads();
    Random random(5);
    (void)count_inversions(permutation(kMinKeysForBuckets - 1, random));
    std::_Exit(static_cast<int>(threads() - before));
  };
  EXPECT_EXIT(exit_with_threads_started(), testing::ExitedWithCode(0), "");
}
#endif

}  // namespace
}  // namespace referee
