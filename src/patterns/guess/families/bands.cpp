// Runs of outcomes whose ends grow by a fixed ratio, as in games of multiplying or dividing.

#include <algorithm>

#include "patterns/guess/families/families.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

/// Each value at which the outcome is known to differ from that of the value before.
std::vector<Int128> edges_of(const std::string& name, Table& table, const Rows& rows) {
  std::map<Int128, Int128> outcomes;
  for (const std::size_t row : rows) outcomes[table.column(name)[row].value()] = table.target(row);
  std::vector<Int128> edges;
  for (const auto& [value, outcome] : outcomes) {
    const auto before = outcomes.find(value - 1);
    if (before != outcomes.end() && before->second != outcome) edges.push_back(value);
  }
  return edges;
}

/// For a game that multiplies one number toward the target: the losing bands as seen from any
/// product. They are written out one by one, because a solver cannot divide by a variable.
std::string invariant_for(const Table& table, const std::string& target, Int128 low, Int128 high,
                          Int128 ratio) {
  const rules::Game& game = table.game();
  const std::string& product = game.name_of(game.state.front());
  if (game.state.size() != 1 || product == target || low != 1) return "";
  const Int128 largest =
      std::clamp<Int128>(table.question().variables().front().limits.high, 1, Int128{1} << 100);
  std::string band = table.unused_name("k");
  if (band == product) band += '_';
  return fmt::format(
      "any({0} * {1} ** {2} * {3} < {4} and {4} <= {1} * {1} ** {2} * {3} for {2} in 0..{5})", high,
      ratio, band, product, target, rules::ilog(ratio, largest));
}

void suggest_from_edges(const std::string& name, const std::vector<Int128>& edges,
                        const Table& table, Ideas& ideas) {
  constexpr std::size_t kMostEdges = 130;
  if (edges.size() < 3 || edges.size() > kMostEdges) return;
  for (int offset = -2; offset <= 2; ++offset) {
    const std::string value = shifted(name, offset);
    // Counted from an edge `low`, the outcome changes at low * ratio^k and at high * ratio^k.
    for (std::size_t first = 0; first + 2 < edges.size() && first < 4; ++first) {
      Int128 low = edges[first] + offset;
      Int128 high = edges[first + 1] + offset;
      if (low < 1 || (edges[first + 2] + offset) % low != 0) continue;
      const Int128 ratio = (edges[first + 2] + offset) / low;
      for (; low % ratio == 0 && high % ratio == 0; high /= ratio) low /= ratio;
      const std::string power = fmt::format("{0} ** ilog({0}, {1}{2})", ratio, value,
                                            low == 1 ? "" : fmt::format(" / {}", low));
      const std::string reached = fmt::format("{} > {}", name, low - offset - 1);
      const std::string upper = offset == -1 ? fmt::format("{} > {} * {}", name, high, power)
                                             : fmt::format("{} >= {} * {}", value, high, power);
      ideas.condition("{} and {}", reached, upper);
      if (offset == -1)
        ideas.invariants[ideas.conditions.back()] = invariant_for(table, name, low, high, ratio);
    }
  }
}

}  // namespace

void suggest_bands(Table& table, const Rows& rows, Ideas& ideas) {
  const std::vector<std::string>& names = table.numbers();
  if (!table.wants_condition() || names.empty() || names.size() > 3) return;
  if (names.size() == 1)
    return suggest_from_edges(names[0], edges_of(names[0], table, rows), table, ideas);

  // The multipliers are read, so the bands' sizes are products of variables.
  for (const std::string& target : names) {
    std::vector<std::string> factors = names;
    std::ranges::replace(factors, target, "2");
    for (const std::string& largest : factors) {
      for (const std::string& smallest : factors) {
        ideas.condition("{0} > 1 and {0} > {1} * ({2} * {1}) ** ilog({2} * {1}, {0} - 1)", target,
                        largest, smallest);
      }
    }
  }
}

}  // namespace referee::patterns
