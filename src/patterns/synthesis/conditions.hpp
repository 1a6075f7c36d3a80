#pragma once

#include "patterns/synthesis/bank.hpp"
#include "patterns/synthesis/row_set.hpp"

namespace referee::patterns::synthesis {

/// The simple tests of a bank's terms: one for each way of parting the examples, cheapest first.
class Conditions {
 public:
  struct Condition {
    enum class Test : std::uint8_t { equal, at_most, remainder, prime, square, power_of_two };

    RowSet holds;
    const RowSet* gaps = nullptr;  ///< where it has no value, if anywhere
    const Bank::Entry* tested = nullptr;
    std::int32_t constant = 0;
    std::int16_t cost = 0;
    std::uint8_t modulus = 0;
    Test test = Test::equal;

    [[nodiscard]] bool has_value_on(const RowSet& rows) const {
      return gaps == nullptr || (*gaps & rows).is_empty();
    }
    [[nodiscard]] Term term() const;
  };

  /// A condition, and in how many rows of each of two sets it holds.
  struct Tally {
    const Condition* condition;
    int in_first;
    int in_second;
  };

  /// The bank was made for the task, and must outlive this.
  Conditions(const Bank& bank, const Task& task, rules::Budget& budget);

  /// At most `most` of those that cost less than `bound`.
  [[nodiscard]] std::span<const Condition> cheaper_than(int bound,
                                                        std::size_t most = SIZE_MAX) const;

  /// For each of those that has a value on both sets, and does not treat all their rows alike.
  static void tally(std::span<const Condition> conditions, const RowSet& first,
                    const RowSet& second, std::vector<Tally>& tallies);

 private:
  void add_tests_of(const Bank::Entry& entry, bool is_cheap, const std::vector<Number>& named);

  std::size_t rows_;
  RowSet all_rows_;
  std::vector<Condition> conditions_;
  std::deque<RowSet> gaps_;
};

}  // namespace referee::patterns::synthesis
