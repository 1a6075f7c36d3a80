#include "patterns/synthesis/conditions.hpp"

#include <algorithm>

#include "patterns/synthesis/primitives/kernels.hpp"

// Counting bits is most of the work, and the instruction for it is not in every x86 processor.
#if defined(__x86_64__) && !defined(__POPCNT__)
#define REFEREE_COUNTS_BITS __attribute__((target_clones("popcnt", "default")))
#else
#define REFEREE_COUNTS_BITS
#endif

namespace referee::patterns::synthesis {
namespace {

using Test = Conditions::Condition::Test;

constexpr std::size_t kTestedInManyWays = 2500;
constexpr Number kSmallThresholds = 6;
constexpr int kLargestModulus = 5;

const Primitive& primitive_of(Test test) {
  return primitive_for(test == Test::prime    ? "is_prime(#1)"
                       : test == Test::square ? "isqrt(#1) ** 2 == #1"
                                              : "popcount(#1) == 1",
                       std::array{Sort::number});
}

REFEREE_COUNTS_BITS Conditions::Tally* count_rows(std::span<const Conditions::Condition> conditions,
                                                  const RowSet& first, const RowSet& second,
                                                  Conditions::Tally* next) {
  const RowSet both = first ^ second;
  const int total = both.size();
  for (const Conditions::Condition& each : conditions) {
    *next = {&each, (each.holds & first).size(), (each.holds & second).size()};
    const int held_in = next->in_first + next->in_second;
    if (held_in > 0 && held_in < total && each.has_value_on(both)) ++next;
  }
  return next;
}

}  // namespace

Term Conditions::Condition::term() const {
  const Term term = tested->term();
  const Term made = test == Test::equal       ? equals(term, constant)
                    : test == Test::at_most   ? at_most(term, constant)
                    : test == Test::remainder ? equals(term % modulus, constant)
                                              : Term::call(primitive_of(test), {term});
  return made.costing(cost);
}

Conditions::Conditions(const Bank& bank, const Task& task, rules::Budget& budget)
    : rows_(task.size()), all_rows_(RowSet::where(rows_, [](std::size_t) { return true; })) {
  conditions_.reserve(3 * bank.numbers().size() + 32 * kTestedInManyWays);
  for (const Sort sort : {Sort::number, Sort::character}) {
    std::vector<Number> named;
    for (const Term& seed : task.seeds) {
      if (seed.is_constant() && seed.sort() == sort && std::abs(seed.value()) < INT32_MAX)
        named.push_back(seed.value());
    }
    std::size_t index = 0;
    for (const Bank::Entry* entry : bank.of(sort)) {
      const std::size_t before = conditions_.size();
      if (!entry->is_constant) add_tests_of(*entry, index++ < kTestedInManyWays, named);
      budget.spend((conditions_.size() - before) * rows_ / 2);
    }
  }
  std::vector<std::pair<int, std::size_t>> order;
  order.reserve(conditions_.size());
  for (const Condition& each : conditions_) order.emplace_back(each.cost, order.size());
  std::ranges::sort(order);
  absl::flat_hash_set<std::uint64_t> seen{RowSet().hash()};
  std::vector<Condition> different;
  different.reserve(order.size());
  for (const auto& [cost, index] : order) {
    const Condition& each = conditions_[index];
    const RowSet others = all_rows_ - each.holds - (each.gaps != nullptr ? *each.gaps : RowSet());
    const std::uint64_t parting =
        std::min(each.holds.hash(), others.hash()) + (each.gaps != nullptr ? each.gaps->hash() : 0);
    if (!each.holds.is_empty() && !others.is_empty() && seen.insert(parting).second)
      different.push_back(each);
  }
  conditions_ = std::move(different);
}

void Conditions::add_tests_of(const Bank::Entry& entry, bool is_cheap,
                              const std::vector<Number>& named) {
  const Number* const values = entry.column.values.data();
  const RowSet* gaps = nullptr;
  if (entry.column.has_gaps)
    gaps = &gaps_.emplace_back(
        RowSet::where(rows_, [&](std::size_t at) { return values[at] == kNone; }));
  const auto add = [&](Test test, Number constant, int modulus, int cost, const auto& holds) {
    const RowSet rows = RowSet::where(rows_, holds);
    conditions_.push_back(
        {gaps != nullptr ? rows - *gaps : rows, gaps, &entry, static_cast<std::int32_t>(constant),
         static_cast<std::int16_t>(entry.cost + cost), static_cast<std::uint8_t>(modulus), test});
  };
  const auto compare = [&](Number constant, int cost) {
    if (constant >= entry.low && constant < entry.high)
      add(Test::at_most, constant, 0, cost + (constant == entry.low ? 1 : 0),
          [&](std::size_t at) { return values[at] <= constant; });
    if (constant >= entry.low && constant <= entry.high && (is_cheap || constant > entry.low))
      add(Test::equal, constant, 0, cost, [&](std::size_t at) { return values[at] == constant; });
  };
  if (entry.sort == Sort::character) {
    for (const Number each : named) compare(each, 3);
    return;
  }
  compare(0, 1);
  if (entry.low < 0) add(Test::at_most, -1, 0, 1, [&](std::size_t at) { return values[at] < 0; });
  if (entry.high - entry.low > 1)
    add(Test::remainder, 0, 2, 2, [&](std::size_t at) { return (values[at] & 1) == 0; });
  if (!is_cheap) return;

  for (Number constant = 1; constant <= kSmallThresholds; ++constant)
    compare(constant, 1 + cost_of_constant(constant));
  for (const Number each : named) {
    if (each <= kSmallThresholds) continue;
    for (const Number constant : {each - 1, each}) compare(constant, 5);
  }
  for (int modulus = 3; modulus <= kLargestModulus && entry.high - entry.low >= modulus;
       ++modulus) {
    std::array<std::uint8_t, RowSet::kMost> remainders{};
    for (std::size_t at = 0; at < rows_; ++at)
      remainders[at] = values[at] == kNone
                           ? 0
                           : static_cast<std::uint8_t>(kernels::remainder(values[at], modulus));
    for (int wanted = 0; wanted < modulus; ++wanted) {
      add(Test::remainder, wanted, modulus,
          (modulus == kLargestModulus ? 6 : 4) + (wanted == 0 ? 0 : 1),
          [&](std::size_t at) { return remainders[at] == wanted; });
    }
  }
  if (entry.low < 0 || entry.high < 2 * kSmallThresholds || entry.cost > 3 * kCostOfVariable)
    return;
  for (const Test test : {Test::prime, Test::square, Test::power_of_two}) {
    const Primitive& primitive = primitive_of(test);
    add(test, 0, 0, primitive.cost,
        [&](std::size_t at) { return primitive.kernel.on_numbers(values[at], 0) == 1; });
  }
}

std::span<const Conditions::Condition> Conditions::cheaper_than(int bound, std::size_t most) const {
  const auto end = std::ranges::lower_bound(conditions_, bound, {}, &Condition::cost);
  return std::span(conditions_)
      .first(std::min(most, static_cast<std::size_t>(end - conditions_.begin())));
}

void Conditions::tally(std::span<const Condition> conditions, const RowSet& first,
                       const RowSet& second, std::vector<Tally>& tallies) {
  tallies.resize(conditions.size() + 1);
  tallies.resize(static_cast<std::size_t>(count_rows(conditions, first, second, tallies.data()) -
                                          tallies.data()));
}

}  // namespace referee::patterns::synthesis
