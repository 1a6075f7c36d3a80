// A comparison of two terms, whose difference would be too dear to enumerate.

#include <algorithm>
#include <cmath>

#include "patterns/synthesis/solvers/solvers.hpp"

namespace referee::patterns::synthesis {
namespace {

/// The differences of two terms where the answer is false, and where it is true.
class Differences {
 public:
  /// False once no comparison with a constant can tell the two kinds apart.
  bool add(Number difference, std::size_t answer) {
    low_[answer] = std::min(low_[answer], difference);
    high_[answer] = std::max(high_[answer], difference);
    if (high_[0] < low_[1] || high_[1] < low_[0]) return true;
    for (const std::size_t kind : {0, 1}) {
      if (low_[kind] != high_[kind] || (kind != answer && low_[kind] == difference))
        can_be_point_[kind] = false;
    }
    return can_be_point_[0] || can_be_point_[1];
  }

  /// It must still be tested.
  [[nodiscard]] Term comparison(const Term& one, const Term& other) const {
    const std::size_t lower = high_[0] < low_[1] ? 0 : 1;
    const bool are_apart = high_[lower] < low_[1 - lower];
    const std::size_t kind = are_apart ? lower : can_be_point_[1] ? 1 : 0;
    const Number gap =
        are_apart ? std::clamp<Number>(0, high_[kind], low_[1 - kind] - 1) : low_[kind];
    const Term holds = !are_apart  ? Term::call("#1 == #2", {one, other + gap})
                       : gap == -1 ? opposite(Term::call("#1 <= #2", {other, one}))
                                   : Term::call("#1 <= #2", {one, other + gap});
    return kind == 1 ? holds : opposite(holds);
  }

  [[nodiscard]] bool is_sound(const Bank::Entry& one, const Bank::Entry& other,
                              const Branch& branch) {
    // The second pass meets the differences that came before a kind's only one.
    for (int pass = 0; pass < 2; ++pass) {
      for (const std::size_t place : branch.places) {
        if (one[place] == kNone ||
            !add(one[place] - other[place], static_cast<std::size_t>(branch.answers[place])))
          return false;
      }
    }
    return std::ranges::all_of(std::array{low_[0], low_[1], high_[0], high_[1]},
                               [](Number end) { return held(end) != kNone; });
  }

 private:
  std::array<Number, 2> low_{INT64_MAX, INT64_MAX};
  std::array<Number, 2> high_{INT64_MIN, INT64_MIN};
  std::array<bool, 2> can_be_point_{true, true};
};

constexpr std::size_t kRowsOfSieve = 5;
using SieveRows = std::array<std::array<const float*, kRowsOfSieve>, 2>;

/// Marks the partners whose differences on a few rows of each kind lie apart, or at one point. It
/// has no branch, so that the compiler can take several partners at a time.
void sieve(const SieveRows& rows, std::size_t cheap, std::size_t end,
           std::int32_t* __restrict passes) {
  std::array<std::array<float, kRowsOfSieve>, 2> own{};
  for (const std::size_t kind : {0, 1})
    std::ranges::transform(rows[kind], own[kind].begin(),
                           [&](const float* row) { return row[cheap]; });
  for (std::size_t dear = cheap + 1; dear < end; ++dear) {
    const auto ends_of = [&](std::size_t kind) {
      std::pair<float, float> ends(INFINITY, -INFINITY);
      for (std::size_t row = 0; row < kRowsOfSieve; ++row) {
        const float difference = rows[kind][row][dear] - own[kind][row];
        ends = {ends.first < difference ? ends.first : difference,
                ends.second > difference ? ends.second : difference};
      }
      return ends;
    };
    const auto [low, high] = ends_of(0);
    const auto [other_low, other_high] = ends_of(1);
    passes[dear] = int{high < other_low} | int{other_high < low} |
                   (int{low == high} ^ int{other_low == other_high});
  }
}

}  // namespace

Term solve_by_comparison(const Branch& branch) {
  constexpr int kCostOfComparing = 2;
  const Bank::Entries terms = branch.bank.numbers(branch.most_terms);
  SieveRows rows{};
  for (const std::size_t kind : {0, 1}) {
    std::vector<std::size_t> places = branch.places;
    std::erase_if(places, [&](std::size_t place) {
      return branch.answers[place] != static_cast<Number>(kind);
    });
    for (std::size_t row = 0; row < kRowsOfSieve; ++row)
      rows[kind][row] = branch.bank.roughly_at(places[row % places.size()], terms.size()).data();
  }
  std::vector<std::int32_t> passes(terms.size());
  Term best;
  for_each_pairing(
      branch, branch.bound - kCostOfComparing, branch.most_pairs,
      [&](std::size_t first, std::size_t end) {
        const Bank::Entry& cheap = *terms[first];
        if (!has_value_on(cheap, branch)) return;
        sieve(rows, first, end, passes.data());
        for (std::size_t second = first + 1; second < end; ++second) {
          if (passes[second] == 0) continue;
          const Bank::Entry& dear = *terms[second];
          branch.budget.charge(12);
          if (best && cheap.cost + dear.cost + kCostOfComparing >= best.cost()) return;
          Differences seen;
          if ((cheap.is_flag() && dear.is_flag()) || !seen.is_sound(dear, cheap, branch)) continue;
          const Term found = seen.comparison(dear.term(), cheap.term());
          keep_cheaper(best, found.costing(found.cost() + 1));
        }
      });
  return best;
}

}  // namespace referee::patterns::synthesis
