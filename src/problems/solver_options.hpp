#pragma once

#include <functional>
#include <memory>
#include <string>

#include "patterns/finding.hpp"
#include "rules/budget.hpp"

namespace referee::problems {

struct SolverOptions {
  rules::Limits limits;
  rules::Budget::Progress progress;
  /// Hears of anything that does not stop the run.
  std::function<void(const std::string&)> warn;
  /// A game's witness also says how long perfect play lasts.
  bool with_length = false;
  /// Which formulas may answer a case of a game where search would be slow.
  enum class Formulas { none, proved, checked } formulas = Formulas::proved;
  /// The user's own formula, which has been tested. Null if there is none.
  std::shared_ptr<const patterns::Finding> claim;
  /// Off, no compiler is started: not for a search, nor to time a program that is emitted.
  bool compiles = true;
};

}  // namespace referee::problems
