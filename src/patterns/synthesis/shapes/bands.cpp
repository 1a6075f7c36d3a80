// Runs of one outcome whose ends grow by a fixed ratio, as in games of multiplying or dividing.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kMostEdges = 200;
constexpr Number kLargestEdge = Number{1} << 40;

struct Band {
  Number first;
  Number end;
};

/// The runs of that answer whose ends are both known.
std::vector<Band> bands_of(const Function& function, Number answer) {
  std::vector<Band> bands;
  std::optional<Number> first;
  for (std::size_t at = 1; at < function.points.size() && function.points[at].key < kLargestEdge;
       ++at) {
    const auto [key, now] = function.points[at];
    if (now == function.points[at - 1].answer) continue;
    if (key != function.points[at - 1].key + 1 || bands.size() == kMostEdges) break;
    if (now == answer) first = key;
    if (now != answer && first) bands.push_back({*first, key});
  }
  return bands;
}

// If each start is `ratio * start + shift`, then `(ratio - 1) * start + shift` grows by the ratio.
void suggest_ratio(const Term& term, std::span<const Band> bands, bool answer,
                   Suggestions& suggestions) {
  const Band one = bands[bands.size() - 2];
  const Band next = bands.back();
  const Number step = next.first - one.first;
  const Number ratio = bands.size() > 2 ? step / (one.first - bands[bands.size() - 3].first)
                                        : (next.end - next.first) / (one.end - one.first);
  if (ratio < 2 || ratio > 1 << 20) return;
  const Number start_shift = next.first - ratio * one.first;
  const Number end_shift = next.end - ratio * one.end;
  const Number common = std::gcd(ratio - 1, std::gcd(start_shift, end_shift));
  const Number factor = (ratio - 1) / common;
  Number low = factor * one.first + start_shift / common;
  Number high = factor * one.end + end_shift / common;
  if (low < 1) return;
  for (; low % ratio == 0 && high % ratio == 0; high /= ratio) low /= ratio;
  const Term scaled = factor * term + start_shift / common;
  const Term power = Term::call("#2 ** ilog(#2, #1)", {scaled / low, Term::constant(ratio)});
  const Term inside =
      next.end == next.first + 1
          ? Term::call("#1 == #2", {scaled, low * power})
          : opposite(Term::call("#1 <= #2", {high * power, factor * term + end_shift / common}));
  suggestions.push_back(answer ? inside : opposite(inside));
  if (high % ratio != 0) return;
  // Counted from the end of the run before, it may need no division.
  const Term from_end =
      Term::call("#2 ** ilog(#2, #1)",
                 {(factor * term + end_shift / common) / (high / ratio), Term::constant(ratio)});
  const Term has_started = Term::call("#1 <= #2", {low * from_end, scaled});
  suggestions.push_back(answer ? has_started : opposite(has_started));
}

/// Single keys, each `(a * s + b) / d` of the one before. The ratio need not be whole.
void suggest_orbit(const Function& function, std::span<const Band> bands, bool answer,
                   Suggestions& suggestions) {
  constexpr Number kLargestDivisor = 8;
  constexpr std::size_t kFewestKeys = 6;
  if (bands.size() < kFewestKeys || bands[2].first < 1 ||
      std::ranges::any_of(bands.subspan(2), [](Band each) { return each.end != each.first + 1; }))
    return;
  const std::span<const Band> late = bands.subspan(2);
  const Number last = late.back().first;
  const Number before = late[late.size() - 2].first;
  for (Number d = 2; d <= kLargestDivisor; ++d) {
    const Number a = (d * last + before / 2) / before;
    for (Number b = d * last - a * before; a > d && b < d * (last + 1) - a * before; ++b) {
      const auto strays = [&](Band one, Band next) {
        return (a * one.first + b) / d != next.first;
      };
      if (std::ranges::adjacent_find(late, strays) != late.end()) continue;
      std::vector<Number> orbit{late[0].first};
      while (orbit.back() < kTooLarge / a / 2) orbit.push_back((a * orbit.back() + b) / d);
      // The evaluator goes on past the keys that are held here, to beyond any judge's limit.
      const std::string text = fmt::format("scan(({} * $s + {}) / {} for $i in 1..{} from $s = {})",
                                           a, b, d, orbit.size() * 5 / 4, orbit[0]);
      const Term inside = Term::call(
          "#2 in #1", {Term::table(orbit).spelt(with_loop_marks(text), 20), function.term});
      return suggestions.push_back(answer ? inside : opposite(inside));
    }
  }
}

}  // namespace

void suggest_bands(const Function& function, Suggestions& suggestions) {
  if (function.sort != Sort::condition) return;
  for (const bool answer : {true, false}) {
    const std::vector<Band> bands = bands_of(function, answer ? 1 : 0);
    if (bands.size() < 2 || bands.size() == kMostEdges) continue;
    suggest_ratio(function.term, bands, answer, suggestions);
    suggest_orbit(function, bands, answer, suggestions);
  }
}

}  // namespace referee::patterns::synthesis
