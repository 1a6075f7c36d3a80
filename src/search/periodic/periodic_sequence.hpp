#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "rules/budget.hpp"
#include "search/periodic/heap_sequence.hpp"
#include "search/periodic/period_search.hpp"

namespace referee::search {

/// What a theorem says of a table: if its last `window` values also stand at most `last_shift`
/// places earlier, that shift is a period.
struct PeriodTheorem {
  std::uint64_t window = 1;
  std::uint64_t last_shift = 0;
  /// Set where the period is known to hold only for smaller heaps, as a new move starts here.
  std::optional<std::uint64_t> until;
};

/// The values of the heaps from 0 up. `grow` adds at least one, and spends only once it has.
template <class Table>
concept HeapTable = requires(Table table, std::uint64_t heap) {
  table.grow();
  { table.size() } -> std::same_as<std::uint64_t>;
  { table[heap] } -> std::same_as<std::uint32_t>;
  { table.can_certify() } -> std::same_as<bool>;
  { table.theorem() } -> std::same_as<std::optional<PeriodTheorem>>;
  { Table::kSearchesPerDoubling } -> std::convertible_to<std::uint64_t>;
};

/// Grows a table on demand, and looks for its period each time it has grown by a fixed share.
template <HeapTable Table>
class PeriodicSequence final : public HeapSequence {
 public:
  PeriodicSequence(Table table, rules::Budget& budget)
      : table_(std::move(table)), budget_(budget) {}

  std::uint32_t value(Int128 heap) override {
    if (!knows(heap)) {
      const rules::Budget::Activity activity(budget_, [this] { return reached(); });
      while (!knows(heap)) advance();
    }
    if (heap < table_.size()) return table_[static_cast<std::uint64_t>(heap)];
    const auto [period, preperiod] = *period_;
    return table_[preperiod + static_cast<std::uint64_t>((heap - preperiod) % period)];
  }

  std::optional<Period> find_period() override {
    if (!table_.can_certify()) return std::nullopt;
    const rules::Budget::Activity activity(budget_, [this] { return reached(); });
    while (!known_period()) advance();
    return period_;
  }

  [[nodiscard]] std::optional<Period> known_period() const override {
    return period_until_ ? std::nullopt : period_;
  }

  [[nodiscard]] std::uint64_t computed() const override { return table_.size(); }

 private:
  static constexpr std::uint64_t kLeastGrowth = 16;

  [[nodiscard]] bool knows(Int128 heap) const {
    return heap < table_.size() || (period_ && (!period_until_ || heap < *period_until_));
  }

  [[nodiscard]] std::string reached() const {
    return std::to_string(table_.size()) + " heap sizes";
  }

  void advance() {
    if (search_) {
      finish_search();
    } else if (table_.size() >= next_search_) {
      start_search();
    } else {
      table_.grow();
    }
  }

  void start_search() {
    next_search_ = table_.size() + table_.size() / Table::kSearchesPerDoubling + kLeastGrowth;
    const std::optional<PeriodTheorem> theorem = table_.theorem();
    if (!theorem || (period_ && theorem->until == period_until_)) return;
    period_.reset();
    period_until_ = theorem->until;
    search_.emplace(table_.size(), theorem->window, theorem->last_shift);
  }

  void finish_search() {
    period_ = search_->run([this](std::uint64_t heap) { return table_[heap]; }, budget_);
    search_.reset();
  }

  Table table_;
  rules::Budget& budget_;
  std::uint64_t next_search_ = kLeastGrowth;
  std::optional<PeriodSearch> search_;
  std::optional<Period> period_;
  std::optional<std::uint64_t> period_until_;
};

}  // namespace referee::search
