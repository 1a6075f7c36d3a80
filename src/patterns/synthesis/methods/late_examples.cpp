// Where the answer is a function of one variable, fits its later values and lists the exceptions.

#include "patterns/synthesis/methods/methods.hpp"
#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {

Term by_late_examples(const Task& task, Desk& desk) {
  constexpr std::size_t kFewestPoints = 32;
  constexpr Effort kShort{5000, 256, {1, 10'000'000}, 4};
  for (const Term& variable : task.variables()) {
    const std::optional<Function> function = Function::of(variable, task);
    if (!function || function->dense < kFewestPoints) continue;
    const Column keys = variable.on(task.rows);
    const Number first_late = function->late_points().front().key;
    const Task late =
        task.where([&](std::size_t place) { return keys.values[place] >= first_late; });
    if (const Term core = enumerated(late, kShort, desk).formula)
      return with_exceptions(core, *function, task);
  }
  return {};
}

}  // namespace referee::patterns::synthesis
