// Whether a program fits the judge's limits.

#include <fmt/format.h>

#include <cmath>

#include "analysis/work.hpp"
#include "codegen/solution.hpp"

namespace referee::codegen {
namespace {

constexpr std::size_t kLongestSource = 64'000;
// An estimate may be off by this much, either way.
constexpr double kMargin = 2;

double allowed_bytes(const rules::Game& game) {
  return static_cast<double>(game.megabytes << 20);
}

}  // namespace

std::optional<std::string> sure_objection_to(const Solution& program, const rules::Game& game) {
  if (program.source.size() > kLongestSource)
    return fmt::format("the program would take {} kB, and judges allow 64",
                       (program.source.size() + 999) / 1000);
  if (program.estimate.least_work > kMargin * analysis::allowed_work(game))
    return "it would take at least " +
           analysis::against_time_limit(program.estimate.least_work, game);
  return std::nullopt;
}

std::optional<std::string> objection_to(Solution& program, const rules::Game& game,
                                        const Trial& trial) {
  if (auto objection = sure_objection_to(program, game)) return objection;
  const auto& [least_work, most_work, likely_work, most_bytes] = program.estimate;
  const double allowed = analysis::allowed_work(game);
  if (kMargin * most_work <= allowed && kMargin * most_bytes <= allowed_bytes(game))
    return std::nullopt;
  if (!trial) {
    constexpr const char* kUntimed = "; with a compiler, emit would try it";
    if (!(likely_work <= allowed))
      return "it may take " + analysis::against_time_limit(likely_work, game) + kUntimed;
    if (!(most_bytes <= allowed_bytes(game)))
      return fmt::format("it may not fit in the judge's {} MB{}", game.megabytes, kUntimed);
    return std::nullopt;
  }
  const TrialResult result = trial(program.source);
  // The inputs that were tried need not be the worst.
  if (!result.objection && !(likely_work <= allowed)) {
    program.notes.push_back(fmt::format(
        "the rules give no bound within the judge's {} s; it took at most {:.2f} s on the "
        "large inputs tried",
        game.seconds, result.seconds));
  }
  return result.objection;
}

}  // namespace referee::codegen
