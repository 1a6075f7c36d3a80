#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "search/game_graph.hpp"

namespace referee::search {

/// Games in which the players multiply one number until it reaches a target.
///
/// There only r = ceil(target / number) matters, and multiplying by k turns r into ceil(r / k). So
/// the losing r form ranges, and a losing (a, b] makes (a * k, b * k] win. Backward induction over
/// those ranges serves every target at once, where a search would start afresh for each.
class ProductRace {
 public:
  /// Null unless the rules have that shape. The generator must outlive the result.
  [[nodiscard]] static std::unique_ptr<ProductRace> recognise(rules::MoveGenerator& generator);

  ProductRace(rules::MoveGenerator& generator, const rules::Expr& bound, bool must_pass_bound);

  /// For the case that the generator is bound to. Nothing where the method does not apply to it.
  [[nodiscard]] std::optional<Outcome> outcome(Int128 number);

 private:
  /// The outcomes of r for one set of multipliers.
  struct Ranges {
    /// Ascending. The outcome is that of r = 1 up to the first end, the other up to the second...
    std::vector<Int128> ends{1};
    bool one_loses = true;

    [[nodiscard]] std::size_t index_of(Int128 ratio) const;
    [[nodiscard]] bool loses(std::size_t index) const { return (index % 2 == 0) == one_loses; }
    void extend(const std::vector<Int128>& multipliers);
  };

  [[nodiscard]] bool list_multipliers();

  rules::MoveGenerator& generator_;
  const rules::Code& bound_;
  bool must_pass_bound_;
  std::vector<Int128> multipliers_;
  std::map<std::vector<Int128>, Ranges> ranges_;
};

}  // namespace referee::search
