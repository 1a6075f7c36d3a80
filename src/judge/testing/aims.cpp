#include "judge/testing/aims.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "format/generating/cases.hpp"
#include "judge/testing/mixing.hpp"

namespace referee::judge {
namespace {

using format::Case;

constexpr Quota kOfSizes{.files = 6, .single_files = 110, .cases = 400, .values = 1'500'000};
constexpr Quota kOfThresholds{.files = 4, .single_files = 110, .cases = 800, .values = 600'000};

constexpr std::uint64_t kStepsForAim = 12'000'000;
// Counted in the values of the cases that are made while looking.
constexpr std::size_t kWorkForAim = 2'500'000;
constexpr std::size_t kWorkForAnyCase = 40;

// Where the usual types end, and a float or a double stops being exact.
constexpr std::array kTypeBits{31, 32, 53, 63, 15, 16, 24};
constexpr std::array kOtherBits{7, 10, 13, 20, 27, 36, 44, 57, 60, 64, 90, 120};
constexpr std::array kLengths{2, 3, 4, 5, 6, 7, 9, 12, 17, 33, 66, 131, 260, 1030, 4100, 33'000};
constexpr std::size_t kMostGauges = 8;
constexpr Int128 kLargestGap = Int128{1} << 120;

class Aimer {
 public:
  explicit Aimer(const Hunt& hunt) : hunt_(hunt), format_(hunt.oracle.format()) {}

  std::vector<Solved> both_answers_at_each_size() {
    start();
    std::vector<Solved> cases;
    std::set<std::uint64_t> rungs;
    const auto add_pairs = [&](const format::Reach& reach, std::size_t count) {
      // Past the limits, one rung is like the last.
      const std::optional<Case> top = largest_outline(format_, reach);
      if (!top || !rungs.insert(format::fingerprint(*top)).second) return;
      for (std::size_t drawn = 0; drawn < count && has_work(); ++drawn) {
        // Variety 1 is spread over the upper half of each range, and 0 keeps to its top.
        const std::size_t variety = drawn < 2 ? 1 - drawn : hunt_.random.below(60);
        std::optional<Solved> one =
            hunt_.oracle.solve(heavy_case(format_, reach, variety, hunt_.random));
        if (!one) continue;
        if (auto other = with_any_other_answer(*one)) cases.push_back(std::move(*other));
        cases.push_back(std::move(*one));
      }
    };
    for (const int bits : kTypeBits) add_pairs(below(bits).with_size(3), 3);
    for (const int bits : kOtherBits) add_pairs(below(bits).with_size(3), 2);
    for (const int length : kLengths) add_pairs(hunt_.reach.with_size(length), length < 99 ? 2 : 1);
    for (const int bits : {0, 2}) add_pairs(below(bits), 1);
    add_pairs(hunt_.reach, 1);
    return cases;
  }

  std::vector<Solved> both_sides_of_each_threshold() {
    start();
    std::vector<Case> cases;
    for (const Int128 landmark : hunt_.oracle.solver().landmarks()) add_beside(landmark, cases);
    for (const int length : {3, 2, 6, 5, 40, 1, 3, 4, 9, 500}) {
      const std::optional<Case> base =
          heavy_case(format_, hunt_.reach.with_size(length), hunt_.random.below(60), hunt_.random);
      const std::size_t gauges = base ? std::min(gaps_at(*base).size(), kMostGauges) : 0;
      for (std::size_t gauge = 0; gauge < gauges; ++gauge) add_around(*base, gauge, cases);
    }
    return hunt_.oracle.solve_each(std::move(cases));
  }

 private:
  void start() {
    hunt_.oracle.allow(kStepsForAim, kStepsForAim / 20);
    work_ = 0;
  }

  [[nodiscard]] bool has_work() const { return work_ < kWorkForAim && !hunt_.oracle.is_spent(); }

  /// The largest values lie on both sides of that power of two, and the lengths stay free.
  [[nodiscard]] format::Reach below(int bits) const {
    format::Reach reach = hunt_.reach;
    reach.spans.resize(format_.fields.size(), kInt128Max / 4);
    for (std::size_t field = 0; field < reach.spans.size(); ++field) {
      if (!is_size(format_, field))
        reach.spans[field] = std::min(reach.spans[field], (Int128{1} << bits) + bits / 4);
    }
    return reach;
  }

  std::vector<std::optional<Int128>> gaps_at(const Case& asked) {
    work_ += format::value_count(asked) + kWorkForAnyCase;
    return hunt_.oracle.solver().gaps(asked);
  }

  /// By how much the gauge is above the target.
  std::optional<Int128> miss_at(const std::optional<Case>& asked, std::size_t gauge,
                                Int128 target) {
    if (!asked) return std::nullopt;
    const auto gaps = gaps_at(*asked);
    if (gauge >= gaps.size() || !gaps[gauge] || *gaps[gauge] > kLargestGap ||
        *gaps[gauge] < -kLargestGap)
      return std::nullopt;
    return *gaps[gauge] - target;
  }

  /// Changes one value at a time, to bring the gauge as near to the target as it soon can.
  Case with_gap(Case best, std::size_t gauge, Int128 target) {
    constexpr int kMostMoves = 8;
    constexpr std::size_t kMostValuesToBisect = 200;
    std::optional<Int128> least = miss_at(best, gauge, target);
    for (int moves = 0; moves < kMostMoves && least && *least != 0 && has_work(); ++moves) {
      const std::optional<Coordinate> along = any_coordinate(hunt_, best);
      if (!along) break;
      Line line(hunt_, best, *along);
      const Int128 from = line.value_in(best);
      const Int128 miss = *least;
      // Whether the gauge is past the target there.
      const auto crosses = [&](Int128 value) {
        if (*least == 0 || !has_work()) return false;
        std::optional<Case> point = line.at(value);
        const std::optional<Int128> there = miss_at(point, gauge, target);
        if (there && absolute(*there) < absolute(*least)) least = there, best = std::move(*point);
        return there && (*there < 0) != (miss < 0);
      };
      // What would do if the value counts in an xor, a sum or a difference.
      for (const Int128 value : {from ^ (miss + target) ^ target, from - miss, from + miss})
        crosses(value);
      if (format::value_count(best) > kMostValuesToBisect) continue;
      for (const Int128 end : {-kLargestGap, kLargestGap}) {
        const std::optional<Case> last = line.at(end);
        Int128 far = last ? line.value_in(*last) : from;
        if (!crosses(far)) continue;
        for (Int128 near = from; absolute(far - near) > 1 && *least != 0;) {
          const Int128 middle = near + (far - near) / 2;
          (crosses(middle) ? far : near) = middle;
        }
      }
    }
    return best;
  }

  void add_around(const Case& base, std::size_t gauge, std::vector<Case>& cases) {
    const Case level = with_gap(base, gauge, 0);
    cases.push_back(level);
    for (const int target : {1, -1}) cases.push_back(with_gap(level, gauge, target));
    // A type that is too narrow takes these for 0.
    for (const int bits : {16, 32, 31}) {
      Case wrapped = with_gap(level, gauge, Int128{1} << bits);
      if (miss_at(wrapped, gauge, Int128{1} << bits) == 0) cases.push_back(std::move(wrapped));
    }
  }

  void add_beside(Int128 landmark, std::vector<Case>& cases) {
    for (const int length : {1, 3, 3}) {
      const std::optional<Case> base =
          random_case(format_, hunt_.reach.with_size(length), hunt_.random);
      if (!base) continue;
      for (const Coordinate along : coordinates_of(format_, *base)) {
        if (along.index > 0) continue;
        Line line(hunt_, *base, along);
        for (const Int128 value : {landmark - 1, landmark, landmark + 1}) {
          std::optional<Case> point = line.at(value);
          if (point && line.value_in(*point) == value) cases.push_back(std::move(*point));
        }
      }
    }
  }

  std::optional<Solved> with_any_other_answer(const Solved& like) {
    const std::size_t gauges = std::min(gaps_at(like.asked).size(), kMostGauges);
    for (std::size_t gauge = 0; gauge < gauges && has_work(); ++gauge) {
      const Int128 target = miss_at(like.asked, gauge, 0) == 0 ? 1 : 0;
      std::optional<Solved> other = hunt_.oracle.solve(with_gap(like.asked, gauge, target));
      if (other && other->line != like.line) return other;
    }
    work_ += 4 * format::value_count(like.asked);
    if (auto other = with_other_answer(hunt_, like)) return other;
    return with_rare_answer(hunt_, like, /*may_cancel_parts=*/true);
  }

  const Hunt& hunt_;
  const format::InputFormat& format_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Test> aimed_tests(const Hunt& hunt, Packer& packer) {
  Aimer aimer(hunt);
  std::vector<Test> tests = packer.pack(Group::aimed, aimer.both_answers_at_each_size(), kOfSizes);
  std::ranges::move(packer.pack(Group::aimed, aimer.both_sides_of_each_threshold(), kOfThresholds),
                    std::back_inserter(tests));
  return tests;
}

std::vector<Test> fullest_files(const Hunt& hunt, const Packer& packer, const Solved& smallest) {
  constexpr std::size_t kDifferentCases = 48;
  const format::InputFormat& format = hunt.oracle.format();
  const auto is_bounded = [](const format::Field& field) { return field.total.has_value(); };
  if (packer.most_cases() == 1 ||
      (format.totals.empty() && std::ranges::none_of(format.fields, is_bounded)))
    return {};
  const format::Reach shortest = hunt.reach.with_size(1);
  std::vector<Solved> light =
      hunt.oracle.solve_each(random_cases(format, shortest, kDifferentCases, hunt.random));
  if (auto largest = hunt.oracle.solve(largest_case(format, shortest)))
    light.push_back(std::move(*largest));
  std::vector<const Solved*> order(packer.most_cases(), &smallest);
  Test fullest = packer.fill(Group::many, order);
  if (light.empty()) return {std::move(fullest)};
  for (const Solved*& place : order) place = &light[hunt.random.below(light.size())];
  std::vector<Test> tests{packer.fill(Group::many, order)};
  // A total may count values, and then only the smallest case fits most often.
  if (fullest.case_count() > tests.front().case_count()) tests.push_back(std::move(fullest));
  return tests;
}

}  // namespace referee::judge
