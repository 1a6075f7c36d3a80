#include "judge/testing/outcomes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace referee::judge {
namespace {

using format::Draft;

constexpr std::size_t kMostOutcomes = 3;
constexpr int kLongestScan = 3000;
constexpr int kFailuresToGiveUp = 60;
constexpr std::size_t kLadders = 8;
constexpr int kMostRungs = 1000;
constexpr std::size_t kRareCasesToSurround = 40;
constexpr std::size_t kMostPartsToWeigh = 127;

/// The commonest answer, if the answers are outcomes.
std::optional<std::string> common_outcome(std::span<const Solved> pool) {
  std::map<std::string, std::size_t> counts;
  for (const Solved& solved : pool) ++counts[solved.line];
  if (counts.empty() || counts.size() > kMostOutcomes) return std::nullopt;
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
      ->first;
}

std::optional<Solved> scan_for_other_answer(const Hunt& hunt, const Solved& from) {
  const std::vector<Coordinate> coordinates = coordinates_of(hunt.oracle.format(), from.asked);
  if (coordinates.empty()) return std::nullopt;
  Line line(hunt, from.asked, hunt.random.pick(coordinates));
  const int step = hunt.random.one_in(3) ? 1 : -1;
  Int128 value = line.value_in(from.asked);
  for (int scanned = 0; scanned < kLongestScan && !hunt.oracle.is_spent(); ++scanned) {
    std::optional<Solved> next = line.near(value += step);
    if (!next || line.value_in(next->asked) != value) break;
    if (next->line != from.line) return next;
  }
  return std::nullopt;
}

// Lost positions may lie too far apart for a scan, as Wythoff's pairs do.
std::optional<Solved> after_best_move(const Hunt& hunt, const Solved& from) {
  const format::InputFormat& format = hunt.oracle.format();
  const std::optional<format::Case> after = hunt.oracle.solver().after_best_move(from.asked);
  std::optional<Solved> solved =
      after ? hunt.oracle.solve(case_from(format, draft_of(format, *after), hunt.reach))
            : std::nullopt;
  return solved && solved->line != from.line ? solved : std::nullopt;
}

/// Climbs in steps of about a quarter, and bisects wherever the answer changes.
void add_boundaries(Line line, int sign, format::Random& random, std::vector<Solved>& found) {
  std::optional<Solved> below = line.near(0);
  // A mended promise can lead back down.
  for (int rungs = 0; below && rungs < kMostRungs; ++rungs) {
    const Int128 from = line.value_in(below->asked);
    const Int128 size = sign * from;
    if (size > kInt128Max / 4) return;
    std::optional<Solved> rung =
        line.near(from + sign * (1 + random.between(size / 8, std::max(size / 8, size / 3))));
    if (!rung || line.value_in(rung->asked) == from) return;
    std::optional<Solved> above = rung;
    while (above && above->line != below->line) {
      const Int128 gap = line.value_in(above->asked) - line.value_in(below->asked);
      if (gap / 2 == 0) {
        found.insert(found.end(), {*below, *above});
        break;
      }
      const Int128 halfway = line.value_in(below->asked) + gap / 2;
      std::optional<Solved> middle = line.near(halfway);
      if (middle && line.value_in(middle->asked) != halfway) break;
      (middle && middle->line == below->line ? below : above) = std::move(middle);
    }
    below = std::move(rung);
  }
}

/// The places of some values whose xor is zero, by Gaussian elimination; as many as it can find.
std::vector<std::size_t> cancelling_subset(std::span<const Int128> values) {
  struct Combination {
    Int128 value = 0;
    UInt128 members = 0;
  };
  std::vector<Combination> basis;
  UInt128 chosen = 0;
  for (std::size_t index = 0; index < values.size(); ++index) {
    Combination reduced{values[index], UInt128{1} << index};
    for (const Combination& row : basis) {
      if ((reduced.value ^ row.value) < reduced.value)
        reduced = {reduced.value ^ row.value, reduced.members ^ row.members};
    }
    if (reduced.value == 0) {
      chosen ^= reduced.members;
    } else {
      basis.push_back(reduced);
    }
  }
  std::vector<std::size_t> subset;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if ((chosen >> index & 1) != 0) subset.push_back(index);
  }
  return subset;
}

std::optional<Solved> cancelling_along(const Hunt& hunt, const Draft& draft, std::size_t size) {
  const format::InputFormat& format = hunt.oracle.format();
  const std::size_t extent = extent_of(format, draft, size);
  std::vector<std::size_t> weighed(std::min(extent, kMostPartsToWeigh));
  for (std::size_t index = 0; index < weighed.size(); ++index)
    weighed[index] = index * extent / weighed.size();
  const Draft parts = selection(format, draft, size, weighed);
  std::vector<Int128> values;
  for (std::size_t index = 0; index < weighed.size(); ++index) {
    const auto alone = case_from(format, selection(format, parts, size, {&index, 1}), hunt.reach);
    const auto value = alone ? hunt.oracle.grundy_value(*alone) : std::nullopt;
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  std::vector<std::size_t> kept = cancelling_subset(values);
  if (kept.empty()) return std::nullopt;
  for (std::size_t& index : kept) index = weighed[index];
  while (kept.size() + 2 <= extent) kept.insert(kept.end(), 2, hunt.random.below(extent));
  hunt.random.shuffle(kept);
  return hunt.oracle.solve(case_from(format, selection(format, draft, size, kept), hunt.reach));
}

}  // namespace

std::optional<Solved> with_parts_cancelling(const Hunt& hunt, const format::Case& like) {
  const format::InputFormat& format = hunt.oracle.format();
  if (!hunt.oracle.grundy_value(like)) return std::nullopt;
  for (std::size_t field = 0; field < format.fields.size(); ++field) {
    if (!is_size(format, field) || field < shared_fields(format)) continue;
    if (auto found = cancelling_along(hunt, draft_of(format, like), field)) return found;
  }
  return std::nullopt;
}

std::optional<Solved> with_rare_answer(const Hunt& hunt, const Solved& like,
                                       bool may_cancel_parts) {
  std::optional<Solved> rare;
  if (may_cancel_parts) rare = with_parts_cancelling(hunt, like.asked);
  if (!rare || rare->line == like.line) rare = scan_for_other_answer(hunt, like);
  return rare ? rare : after_best_move(hunt, like);
}

void add_rare_outcomes(const Hunt& hunt, std::vector<Solved>& pool, std::size_t wanted) {
  const std::optional<std::string> common = common_outcome(pool);
  if (!common) return;
  const std::size_t drawn = pool.size();
  // Rare answers that come by chance are those of small values, so half must be hunted anyway.
  const auto by_chance = drawn - std::ranges::count(pool, *common, &Solved::line);
  const std::size_t hunted = wanted - std::min(by_chance, wanted / 2);
  std::set<std::uint64_t> prints;
  for (const Solved& solved : pool) prints.insert(format::fingerprint(solved.asked));
  for (int failures = 0;
       pool.size() < drawn + hunted && failures < kFailuresToGiveUp && !hunt.oracle.is_spent();) {
    const Solved from = pool[hunt.random.below(drawn)];
    if (from.line != *common) continue;
    std::optional<Solved> rare = with_rare_answer(hunt, from, hunt.random.one_in(2));
    if (rare && !prints.insert(format::fingerprint(rare->asked)).second) rare.reset();
    failures = rare ? 0 : failures + 1;
    if (rare) pool.push_back(std::move(*rare));
  }
}

std::vector<Solved> boundary_cases(const Hunt& hunt, std::span<const Solved> pool) {
  std::vector<Solved> found;
  const std::optional<std::string> common = common_outcome(pool);
  if (!common) return found;
  std::size_t ladders = 0;
  std::size_t surrounded = 0;
  for (const Solved& base : pool) {
    const std::vector<Coordinate> coordinates = coordinates_of(hunt.oracle.format(), base.asked);
    if (coordinates.empty() || hunt.oracle.is_spent()) continue;
    Line line(hunt, base.asked, hunt.random.pick(coordinates));
    if (ladders++ < (format::value_count(base.asked) == 1 ? 1 : kLadders)) {
      for (const int sign : {1, -1}) add_boundaries(line, sign, hunt.random, found);
    }
    if (base.line == *common || surrounded++ >= kRareCasesToSurround) continue;
    for (const int step : {-1, 1}) {
      const std::optional<Solved> beside = line.near(line.value_in(base.asked) + step);
      if (beside && beside->line != base.line) found.insert(found.end(), {base, *beside});
    }
  }
  return found;
}

}  // namespace referee::judge
