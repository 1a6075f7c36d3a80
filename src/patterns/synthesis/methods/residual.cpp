// Takes the bulk of a large answer away as one term, and fits the little that is left.

#include <algorithm>
#include <cmath>

#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kTermsPeeled = 4000;
constexpr double kShareLeft = 0.5;

}  // namespace

Term by_residual(const Task& task, Desk& desk) {
  if (task.sort == Sort::condition) return {};
  const Task sample = sample_of(task, kGlance.rows, desk);
  const Bank bank(sample, kTermsPeeled, desk.budget);
  const auto bits_left = [&](const auto& bulk) {
    double bits = 0;
    for (std::size_t place = 0; place < sample.size(); ++place)
      bits += static_cast<double>(std::bit_width(
          static_cast<std::uint64_t>(std::abs(sample.answers[place] - bulk(place)))));
    return bits;
  };
  double least = kShareLeft * bits_left([](std::size_t) { return 0; });
  Term best;
  for (const Bank::Entry* entry : bank.numbers()) {
    desk.budget.spend(sample.size());
    if (entry->column.has_gaps || entry->is_constant) continue;
    // A dearer term must save much more, or it has only been lucky.
    const double bits =
        bits_left([&](std::size_t place) { return (*entry)[place]; }) + 16 * entry->cost;
    if (bits < least) least = bits, best = entry->term();
  }
  if (!best) return {};
  const Column bulk = best.on(task.rows);
  if (bulk.has_gaps) return {};
  Task rest = task;
  const bool is_below = std::ranges::equal(task.answers, bulk.values, std::less_equal{});
  for (std::size_t place = 0; place < task.size(); ++place)
    rest.answers[place] = (task.answers[place] - bulk.values[place]) * (is_below ? -1 : 1);
  Desk own{desk.budget, desk.bound - best.cost(), desk.hard_rows};
  const Term left = by_any({by_enumeration<kModest>, by_deciders}, rest, own);
  return !left ? Term() : is_below ? best - left : best + left;
}

}  // namespace referee::patterns::synthesis
