#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/engine.hpp"
#include "search/sample_case.hpp"

namespace referee::search {

/// A table of a game's small positions.
///
/// Where the opening is just what is read, or a sum, the axes are the state variables and a cell is
/// one part; two parts, for a sum of heaps that have no Grundy values. Otherwise the axes are the
/// numbers that are read, and a cell is that case's opening.
class Survey {
 public:
  struct Axis {
    std::string name;
    std::size_t index = 0;  ///< in the position, or among the inputs
    Int128 first = 0;
    Int128 last = kInt128Max;  ///< by the judge's limits
    std::size_t size = 0;
  };

  struct Cell {
    /// None where the rules fail at a position outside the judge's limits.
    std::optional<rules::Outcome> outcome;
    std::optional<std::uint32_t> grundy;
  };

  /// A value that is the same for the whole table.
  struct Constant {
    std::string name;
    std::string value;
    bool is_sample = false;  ///< the user did not choose it
  };

  /// Both must outlive it. The engine stays bound to the survey's case.
  Survey(Engine& engine, rules::Budget& budget, const Settings& settings);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  /// Fills a table of at most `size` values along each axis, or leaves the old one and throws.
  void fill(std::size_t size, bool with_grundy);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] const std::vector<Constant>& constants() const { return constants_; }
  /// The last axis varies fastest.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] std::vector<Int128> coordinates(std::size_t cell) const;
  [[nodiscard]] bool is_over_state() const { return over_state_; }

  /// The position at one value for each axis, of the case that inputs() then gives. Nothing if that
  /// is an opening outside the judge's limits.
  [[nodiscard]] std::optional<Position> position_at(const std::vector<Int128>& coordinates);
  [[nodiscard]] const format::Case& inputs() const { return inputs_; }

 private:
  void choose_state_axes(const Settings& settings);
  void choose_input_axes(const Settings& settings);
  [[nodiscard]] bool stand_at(const std::vector<Int128>& coordinates);
  [[nodiscard]] Cell cell_at(const std::vector<Int128>& coordinates, bool with_grundy);

  Engine& engine_;
  rules::Budget& budget_;
  rules::Evaluator evaluator_;
  format::Case inputs_;
  bool over_state_;
  Position position_;
  std::vector<Int128> least_in_limits_;
  std::vector<Axis> axes_;
  std::vector<Constant> constants_;
  std::vector<Cell> cells_;
};

/// For each state variable, the slot of the input that it starts at, if the opening is just that
/// and no rule uses those inputs as constants.
[[nodiscard]] std::optional<std::vector<std::size_t>> inputs_that_are_the_state(
    const rules::Game& game);

}  // namespace referee::search
