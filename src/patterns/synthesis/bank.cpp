#include "patterns/synthesis/bank.hpp"

#include <algorithm>

namespace referee::patterns::synthesis {
namespace {

constexpr int kDearestLevel = 24;
// No fold costs less, so a list is not needed until that many levels later.
constexpr int kCheapestFold = 3;
constexpr Number kQuickToFactor = 1 << 16;

std::uint64_t hash_of(const Column& column, Sort sort) {
  // Four lanes, so that the multiplications overlap.
  constexpr std::uint64_t kFactor = 0x9E3779B97F4A7C15;
  std::array<std::uint64_t, 4> lanes{static_cast<std::uint64_t>(sort), 1, 2, 3};
  const auto mix = [](std::uint64_t& lane, std::uint64_t value) {
    lane = (std::rotl(lane, 29) ^ value) * kFactor;
  };
  const std::size_t whole = column.values.size() / 4 * 4;
  for (std::size_t at = 0; at < whole; at += 4) {
    for (std::size_t lane = 0; lane < 4; ++lane)
      mix(lanes[lane], static_cast<std::uint64_t>(column.values[at + lane]));
  }
  for (const Number value : Items(column.values).subspan(whole))
    mix(lanes[0], static_cast<std::uint64_t>(value));
  for (const std::uint32_t start : column.starts) mix(lanes[1], start);
  for (std::size_t lane = 1; lane < 4; ++lane) mix(lanes[0], lanes[lane]);
  return lanes[0];
}

}  // namespace

Term Bank::Entry::term() const {
  if (primitive == nullptr) return seed;
  std::vector<Term> terms{operands[0]->term()};
  if (operands[1] != nullptr) terms.push_back(operands[1]->term());
  return Term::call(*primitive, std::move(terms));
}

bool Bank::Entry::is_feature() const {
  return !is_constant && (primitive == nullptr || is_list(primitive->operands[0]));
}

Bank::Bank(const Task& task, std::size_t most, rules::Budget& budget, bool is_plain)
    : task_(task), most_(most), is_plain_(is_plain), budget_(budget) {
  for (int cost = 0; cost <= kDearestLevel && !is_full(); ++cost) {
    add_level(cost - kCheapestFold, true);
    add_level(cost, false);
  }
}

std::span<const float> Bank::roughly_at(std::size_t place, std::size_t count) const {
  by_row_.resize(task_.size());
  std::vector<float>& row = by_row_[place];
  for (const Entry* entry : numbers(count).subspan(std::min(row.size(), count))) {
    budget_.charge(2);
    row.push_back(static_cast<float>((*entry)[place]));
  }
  return row;
}

std::pair<std::size_t, std::size_t> Bank::places_costing(Sort sort, int cost) const {
  const auto found = std::ranges::equal_range(of(sort), cost, {}, &Entry::cost);
  return {found.begin() - of(sort).begin(), found.end() - of(sort).begin()};
}

void Bank::add_level(int cost, bool of_lists) {
  for (const Term& seed : task_.seeds) {
    if (seed.cost() != cost || is_list(seed.sort()) != of_lists) continue;
    scratch_ = seed.on(task_.rows);
    add_if_new({.sort = seed.sort(),
                .cost = cost,
                .seed = seed,
                .is_constant = seed.is_constant(),
                .varies = seed.varies()});
  }
  for (const Primitive& primitive : all_primitives()) {
    const bool is_too_slow = primitive.is(kQuadratic) && task_.has_long_lists;
    const bool is_unwanted =
        task_.wants_itemwise && is_list(primitive.operands.front()) && !primitive.is(kItemwise);
    if (!primitive.is(kUnlisted) && !is_too_slow && !is_unwanted &&
        (!is_plain_ || primitive.is_plain()) && is_list(primitive.result) == of_lists)
      apply(primitive, cost);
  }
}

// Entries are added meanwhile, so these loops go by place.
void Bank::apply(const Primitive& primitive, int cost) {
  const int left_over = cost - primitive.cost;
  const Sort first_sort = primitive.operands.front();
  const Sort last_sort = primitive.operands.back();
  if (primitive.operands.size() == 1) {
    for (auto [at, end] = places_costing(first_sort, left_over); at < end && !is_full(); ++at)
      try_call(primitive, cost, *of(first_sort)[at], nullptr);
    return;
  }
  for (int second_cost = 0; second_cost <= left_over; ++second_cost) {
    const auto [begin, end] = places_costing(first_sort, left_over - second_cost);
    for (auto [second, last] = places_costing(last_sort, second_cost); second < last; ++second) {
      const std::size_t stop = primitive.is(kCommutes) ? std::min(end, second) : end;
      for (std::size_t first = begin; first < stop && !is_full(); ++first)
        try_call(primitive, cost, *of(first_sort)[first], of(last_sort)[second]);
    }
  }
}

bool Bank::is_worth_trying(const Primitive& primitive, const Entry& first,
                           const Entry* second) const {
  if (first.is_constant && (second == nullptr || second->is_constant)) return false;
  if (second != nullptr && first.is_flag() && second->is_flag()) return false;
  if (primitive.is(kFactorises) && first.primitive != nullptr && first.high > kQuickToFactor)
    return false;
  if (second != nullptr && is_list(second->sort) && first.column.starts != second->column.starts)
    return false;
  if (!task_.is_asked_often || !is_list(first.sort)) return true;
  if (second != nullptr && second->varies) return primitive.is(kLooksUp) && !first.varies;
  return !first.varies || primitive.is(kItemwise) ||
         (primitive.is(kLooksUp) && second == nullptr && first.primitive == nullptr);
}

void Bank::try_call(const Primitive& primitive, int cost, const Entry& first, const Entry* second) {
  budget_.spend(2);
  if (!is_worth_trying(primitive, first, second)) return;
  const std::array given{&first.column, second != nullptr ? &second->column : nullptr};
  primitive.kernel.on_columns(std::span(given).first(primitive.operands.size()), scratch_);
  budget_.spend(first.column.values.size() + scratch_.values.size() / 2 + scratch_.starts.size());
  add_if_new({.sort = primitive.result,
              .cost = cost,
              .primitive = &primitive,
              .operands = {&first, second},
              .varies = first.varies || (second != nullptr && second->varies)});
}

void Bank::add_if_new(Entry entry) {
  if ((is_list(entry.sort) && scratch_.has_gaps) ||
      !seen_.insert(hash_of(scratch_, entry.sort)).second)
    return;
  entry.low = kTooLarge;
  entry.high = kNone;
  std::size_t gaps = 0;
  for (const Number value : scratch_.values) {
    gaps += value == kNone ? 1 : 0;
    entry.low = std::min(entry.low, value == kNone ? kTooLarge : value);
    entry.high = std::max(entry.high, value);
  }
  const bool says_nothing = is_list(entry.sort) ? scratch_.values.empty() : entry.low >= entry.high;
  if ((says_nothing && !entry.is_constant) || 2 * gaps > task_.size()) return;
  entry.column = scratch_;
  budget_.spend(scratch_.values.size());
  const Entry& added = entries_.emplace_back(std::move(entry));
  by_sort_[static_cast<std::size_t>(added.sort)].push_back(&added);
}

}  // namespace referee::patterns::synthesis
