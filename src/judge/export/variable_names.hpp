#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>

#include "judge/export/markup.hpp"
#include "rules/game.hpp"

namespace referee::judge::exporting {

/// What a statement calls each variable. The rules may use one name for two things, but readers
/// need two names, so one of them gets a subscript.
class VariableNames {
 public:
  /// The game must outlive it.
  explicit VariableNames(const rules::Game& game);

  /// Call it before writing anything under the clauses. `outer` are the slots that are used there
  /// and bound elsewhere.
  void name_loops(std::span<const rules::Clause> clauses, std::span<const std::size_t> outer);

  /// For use inside a formula.
  [[nodiscard]] std::string of(std::size_t slot, const Markup& markup) const;

  /// Whether that state variable starts at the input of its name, and nothing else uses the input.
  [[nodiscard]] bool starts_as_read(std::size_t index) const;

 private:
  struct Name {
    std::string stem;
    std::string subscript;

    [[nodiscard]] std::string plain() const {
      return subscript.empty() ? stem : stem + "_" + subscript;
    }
  };

  [[nodiscard]] Name name_at(std::size_t slot) const;

  const rules::Game& game_;
  std::set<std::string> global_;  // the plain names of all but the loops
  std::map<std::size_t, Name> chosen_;
};

}  // namespace referee::judge::exporting
