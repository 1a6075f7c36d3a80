#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>

#include "patterns/synthesis/task.hpp"
#include "rules/budget.hpp"

namespace referee::patterns::synthesis {

/// The cheapest terms that a task's seeds make: one for each column of values.
class Bank {
 public:
  struct Entry {
    Column column;
    Sort sort = Sort::number;
    int cost = 0;
    const Primitive* primitive = nullptr;  ///< null for a seed
    std::array<const Entry*, 2> operands{};
    Term seed;
    Number low = 0;  ///< of the values that it has
    Number high = 0;
    bool is_constant = false;
    bool varies = false;

    [[nodiscard]] Number operator[](std::size_t place) const { return column.values[place]; }
    [[nodiscard]] Term term() const;
    /// A function of two such numbers reads better as one of conditions.
    [[nodiscard]] bool is_flag() const { return sort == Sort::number && low == 0 && high == 1; }
    /// Whether it is a seed, or comes straight from a list.
    [[nodiscard]] bool is_feature() const;
  };
  using Entries = std::span<const Entry* const>;

  /// Enumerates by cost, on all the task's rows, until it has that many numbers. With `is_plain` it
  /// takes only plain primitives, and so gets further with those.
  Bank(const Task& task, std::size_t most, rules::Budget& budget, bool is_plain = false);
  Bank(const Bank&) = delete;
  Bank& operator=(const Bank&) = delete;

  /// The first `most` of that sort, cheapest first.
  [[nodiscard]] Entries of(Sort sort, std::size_t most = SIZE_MAX) const {
    const Entries all = by_sort_[static_cast<std::size_t>(sort)];
    return all.first(std::min(most, all.size()));
  }
  [[nodiscard]] Entries numbers(std::size_t most = SIZE_MAX) const {
    return of(Sort::number, most);
  }
  /// The values of at least the first `count` numbers on one row, side by side and rounded. It
  /// lasts until more of that row is asked for.
  [[nodiscard]] std::span<const float> roughly_at(std::size_t place, std::size_t count) const;

 private:
  [[nodiscard]] bool is_full() const { return numbers().size() >= most_; }
  [[nodiscard]] std::pair<std::size_t, std::size_t> places_costing(Sort sort, int cost) const;
  void add_level(int cost, bool of_lists);
  void apply(const Primitive& primitive, int cost);
  [[nodiscard]] bool is_worth_trying(const Primitive& primitive, const Entry& first,
                                     const Entry* second) const;
  void try_call(const Primitive& primitive, int cost, const Entry& first, const Entry* second);
  /// Its column is the scratch one.
  void add_if_new(Entry entry);

  const Task& task_;
  std::size_t most_;
  bool is_plain_;
  rules::Budget& budget_;
  std::deque<Entry> entries_;
  std::array<std::vector<const Entry*>, kSorts> by_sort_;
  absl::flat_hash_set<std::uint64_t> seen_;
  Column scratch_;
  mutable std::vector<std::vector<float>> by_row_;
};

}  // namespace referee::patterns::synthesis
