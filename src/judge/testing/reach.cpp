#include "judge/testing/reach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "format/generating/cases.hpp"

namespace referee::judge {
namespace {

constexpr std::uint64_t kStepsForLimits = 12'000'000;
constexpr std::uint64_t kStepsForClimb = 150'000'000;
constexpr std::uint64_t kStepsForRung = 40'000'000;

/// The largest case alone can mislead: equal heaps cancel, or one move ends the game.
bool is_in_reach(Oracle& oracle, const format::Reach& reach) {
  format::Random random(0);
  if (!oracle.solve(largest_case(oracle.format(), reach))) return false;
  for (std::size_t variety = 1; variety < 4; ++variety) {
    std::optional<format::Case> heavy = heavy_case(oracle.format(), reach, variety, random);
    const bool had_fault = oracle.fault().has_value();
    if (heavy && !oracle.solve(std::move(heavy)) && !had_fault && !oracle.fault()) return false;
  }
  return true;
}

Int128 largest_in(const format::Value& value) {
  const auto* list = std::get_if<format::IntegerList>(&value);
  if (list == nullptr) return std::holds_alternative<Int128>(value) ? std::get<Int128>(value) : 0;
  Int128 largest = kInt128Min;
  for (std::size_t index = 0; index < list->size(); ++index)
    largest = std::max(largest, (*list)[index]);
  return largest;
}

}  // namespace

format::Reach find_reach(Oracle& oracle) {
  oracle.allow(kStepsForLimits, kStepsForLimits);
  if (is_in_reach(oracle, {})) return {};

  // Each field doubles in turn, until that is too much or changes nothing.
  const format::InputFormat& format = oracle.format();
  format::Reach reach{std::vector<Int128>(format.fields.size(), 1)};
  std::vector<bool> can_grow(format.fields.size(), true);
  oracle.allow(kStepsForClimb, kStepsForRung);
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (std::size_t field = 0; field < can_grow.size(); ++field) {
      if (!can_grow[field] || reach.spans[field] > kInt128Max / 8) continue;
      format::Reach wider = reach;
      wider.spans[field] *= 2;
      const std::optional<format::Case> before = largest_case(format, reach);
      const std::optional<format::Case> after = largest_case(format, wider);
      // A range may be empty, or held back, until another field has grown.
      if (before && after && before->values == after->values) continue;
      can_grow[field] = !before || is_in_reach(oracle, wider);
      if (!can_grow[field]) continue;
      reach = std::move(wider);
      has_grown = true;
    }
  }
  return std::ranges::count(can_grow, false) == 0 && largest_case(format, {}) ? format::Reach()
                                                                              : reach;
}

std::string describe_shortfall(const format::InputFormat& format, std::span<const Test> tests) {
  const std::optional<format::Case> limits = largest_case(format, {});
  std::vector<std::string> parts;
  for (std::size_t field = 0; field < format.fields.size(); ++field) {
    Int128 largest = kInt128Min;
    for (const Test& test : tests) {
      for (const Solved& solved : test.cases)
        largest = std::max(largest, largest_in(solved.asked.values[field]));
    }
    if (largest == kInt128Min || (limits && largest >= largest_in(limits->values[field]))) continue;
    parts.push_back(fmt::format("{} up to {} of {}", format.fields[field].name, largest,
                                format.fields[field].limits.high.text()));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace referee::judge
