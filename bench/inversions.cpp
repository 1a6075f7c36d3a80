// Inversion counting against contest methods, on every instruction set that this machine has.

#include "referee/inversions.hpp"

#include <hwy/targets.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "baselines/inversions.hpp"
#include "ratio.hpp"
#include "referee/rockets_game.hpp"

namespace referee::bench {
namespace {

constexpr std::size_t kMillion = 1'000'000;

using Work = std::function<std::uint64_t()>;
template <class Key>
using Shape = void (*)(std::span<Key>, std::mt19937_64&);
template <class Key>
using Input = std::shared_ptr<const std::vector<Key>>;

template <class Key>
void sorted(std::span<Key> keys, std::mt19937_64& /*random*/) {
  std::iota(keys.begin(), keys.end(), Key{0});
}

template <class Key>
void permutation(std::span<Key> keys, std::mt19937_64& random) {
  sorted(keys, random);
  std::ranges::shuffle(keys, random);
}

template <class Key>
void uniform(std::span<Key> keys, std::mt19937_64& random) {
  for (Key& key : keys) key = static_cast<Key>(random());
}

void reversed(std::span<std::uint32_t> keys, std::mt19937_64& /*random*/) {
  std::iota(keys.rbegin(), keys.rend(), 0U);
}

void nearly_sorted(std::span<std::uint32_t> keys, std::mt19937_64& random) {
  sorted(keys, random);
  for (int i = 0; i < 10; ++i)
    std::swap(keys[random() % keys.size()], keys[random() % keys.size()]);
}

void few_distinct(std::span<std::uint32_t> keys, std::mt19937_64& random) {
  std::uint32_t values[16];
  uniform<std::uint32_t>(values, random);
  for (auto& key : keys) key = values[random() % std::size(values)];
}

void organ_pipe(std::span<std::uint32_t> keys, std::mt19937_64& /*random*/) {
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = static_cast<std::uint32_t>(std::min(i, keys.size() - 1 - i));
}

void dense_with_repeats(std::span<std::uint32_t> keys, std::mt19937_64& random) {
  for (auto& key : keys) key = static_cast<std::uint32_t>(random() % keys.size());
}

void skewed(std::span<std::uint64_t> keys, std::mt19937_64& random) {
  for (auto& key : keys) {
    key = random();
    key >>= random() % 64;
  }
}

/// `pieces` different inputs of `size` keys, end to end.
template <class Key>
Input<Key> make_input(Shape<Key> shape, std::size_t size, std::size_t pieces = 1) {
  std::mt19937_64 random(size);
  std::vector<Key> keys(size * pieces);
  for (std::size_t i = 0; i < keys.size(); i += size)
    shape(std::span(keys).subspan(i, size), random);
  return std::make_shared<const std::vector<Key>>(std::move(keys));
}

/// Work that applies `count` to each piece of `size` keys.
template <class Key, class Count>
Work on_pieces(const Input<Key>& input, std::size_t size, Count count) {
  return [=] {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < input->size(); i += size)
      total += count(std::span(*input).subspan(i, size));
    return total;
  };
}

Work on_threads(int threads, const Work& work) {
  return
      [work, arena = std::make_shared<tbb::task_arena>(threads)] { return arena->execute(work); };
}

constexpr auto kOurs = [](auto keys) { return count_inversions(keys); };
constexpr auto kMergeSort = [](auto keys) {
  return merge_sort_inversions(keys.data(), keys.size());
};
constexpr auto kFenwick = [](auto keys) { return fenwick_inversions(keys.data(), keys.size()); };

/// Registers the comparisons for one of Highway's targets.
class InstructionSet {
 public:
  explicit InstructionSet(std::int64_t target) : target_(target) {}

  void compare_with_baselines() const {
    against<std::uint32_t>("permutation/merge", permutation, kMergeSort, by_width(35, 20, 1));
    against<std::uint32_t>("permutation/fenwick", permutation, kFenwick, by_width(4, 2, 0));
    against<std::int64_t>("permutation64/merge", permutation, kMergeSort, at_least(1));
    against<std::uint32_t>("random32/merge", uniform, kMergeSort, by_width(10, 5, 1));
    against<std::uint64_t>("random64/merge", uniform, kMergeSort, by_width(6, 3, 1));
    against<std::uint32_t>("sorted/merge", sorted, kMergeSort, at_least(1));
    against<std::uint32_t>("reversed/merge", reversed, kMergeSort, at_least(1));
    against<std::uint32_t>("nearly_sorted/merge", nearly_sorted, kMergeSort, kNoTarget);
    against<std::uint32_t>("few_distinct/merge", few_distinct, kMergeSort, at_least(1));
    against<std::uint32_t>("organ_pipe/merge", organ_pipe, kMergeSort, at_least(1));
    against<std::uint32_t>("dense_repeats/merge", dense_with_repeats, kMergeSort, at_least(1));
    against<std::uint64_t>("skewed64/merge", skewed, kMergeSort, at_least(1));
    against<std::int64_t>("10_keys/merge", uniform, kMergeSort, at_least(1), 10);
    against<std::int64_t>("40_keys/merge", uniform, kMergeSort, at_least(1), 40);
    add("rockets_game/merge", kNoTarget, rockets_contest);
  }

  void compare_threads_and_sizes(const std::string& name, Shape<std::uint32_t> shape) const {
    add(name + "/two_threads", at_least(1.6), [=] {
      const Work work = on_pieces(make_input(shape, 10 * kMillion), 10 * kMillion, kOurs);
      return Contest{on_threads(1, work), on_threads(2, work), 10 * kMillion};
    });
    add(name + "/1e6_over_1e5", at_most(13), [=] { return growth_contest(shape, kMillion / 10); });
    add(name + "/1e7_over_1e6", at_most(13), [=] { return growth_contest(shape, kMillion); });
  }

 private:
  [[nodiscard]] Target by_width(double avx512, double avx2, double other) const {
    if (target_ == HWY_AVX3 || target_ == HWY_AVX3_DL) return at_least(avx512);
    return at_least(target_ == HWY_AVX2 ? avx2 : other);
  }

  void add(const std::string& name, Target target, const std::function<Contest()>& prepare) const {
    compare(hwy::TargetName(target_) + ("/" + name), target, [prepare, chosen = target_] {
      hwy::SetSupportedTargetsForTest(chosen);
      return prepare();
    });
  }

  template <class Key, class Baseline>
  void against(const std::string& name, Shape<Key> shape, Baseline baseline, Target target,
               std::size_t size = kMillion) const {
    add(name, target, [=] {
      const auto input = make_input(shape, size, kMillion / size);
      return Contest{on_pieces(input, size, baseline), on_threads(1, on_pieces(input, size, kOurs)),
                     kMillion};
    });
  }

  /// Ten times `size` against `size`. The smaller runs take ten inputs in turn, or the branch
  /// predictor and the caches would learn theirs while the larger input gets no such help.
  static Contest growth_contest(Shape<std::uint32_t> shape, std::size_t size) {
    const Work large = on_pieces(make_input(shape, 10 * size), 10 * size, kOurs);
    const Work ten_small = on_pieces(make_input(shape, size, 10), size, kOurs);
    return {.baseline = on_threads(1, large),
            .ours = on_threads(1, ten_small),
            .items = 10 * size,
            .answers_must_match = false,
            .our_repeats = 10};
  }

  static Contest rockets_contest() {
    static constexpr std::size_t kSide = 200;
    static constexpr std::size_t kCells = kSide * kSide;
    const auto grids = make_input<std::int64_t>(permutation, kCells, 10);
    const auto by_merging = [](std::span<const std::int64_t> grid) {
      static std::vector<int> rows(kCells);
      static std::vector<int> columns(kCells);
      for (std::size_t i = 0; i < kCells; ++i)
        rows[i] = columns[i % kSide * kSide + i / kSide] = static_cast<int>(grid[i]);
      return kMergeSort(std::span(rows)) + 2 * kMergeSort(std::span(columns));
    };
    const auto by_playing = [](std::span<const std::int64_t> grid) {
      const RocketsResult result = play_rockets_game(grid, kSide, 1);
      return result.row_inversions + 2 * result.column_inversions;
    };
    return {on_pieces(grids, kCells, by_merging), on_pieces(grids, kCells, by_playing),
            grids->size()};
  }

  std::int64_t target_;
};

}  // namespace
}  // namespace referee::bench

int main(int argc, char** argv) {
  using namespace referee::bench;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const InstructionSet set(target);
    set.compare_with_baselines();
    set.compare_threads_and_sizes("permutation", permutation);
    set.compare_threads_and_sizes("random32", uniform);
  }
  return run(argc, argv);
}
