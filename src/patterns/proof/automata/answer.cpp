#include "patterns/proof/automata/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "patterns/synthesis/term.hpp"

namespace referee::patterns::automata {
namespace {

constexpr std::size_t kMostArrowsWritten = 6000;

/// The clauses that go through the places from the highest, and each variable's digit there.
struct Reading {
  std::string clauses;
  std::vector<std::string> digits;
};

Reading in_base(int base, const std::vector<std::string>& names) {
  Reading reading{
      fmt::format("for $p in reversed(powers({}, max({}, 1)))", base, fmt::join(names, ", "))};
  for (const std::string& name : names)
    reading.digits.push_back(fmt::format("{} / $p % {}", name, base));
  return reading;
}

Reading by_places(std::span<const Int128> places, const std::vector<std::string>& names) {
  const std::string list = fmt::format("[{}]", fmt::join(std::views::reverse(places), ", "));
  Reading reading{fmt::format("for $places in [{}]", list)};
  for (const std::string& name : names) {
    const std::size_t index = reading.digits.size();
    reading.clauses += fmt::format(
        " for $rests{0} in [scan($r % $p for $p in $places from $r = {1})]", index, name);
    reading.digits.push_back(fmt::format("$rests{}[$i] / $places[$i]", index));
  }
  reading.clauses += " for $i in indices($places)";
  return reading;
}

}  // namespace

std::optional<AutomatonAnswer> written_down(const Automaton& machine, const Numeration& numeration,
                                            const Slots& variables, const Region& region,
                                            const Theorem& theorem) {
  std::vector<std::string> names;
  Int128 largest = 1;
  for (const std::size_t slot : variables) {
    names.push_back(theorem.game.name_of(slot));
    largest = std::max(largest, region.box[slot].high);
  }
  if (machine.next.size() > kMostArrowsWritten || names.empty()) return std::nullopt;

  const Reading reading = numeration.is_ostrowski()
                              ? by_places(numeration.places_up_to(largest), names)
                              : in_base(numeration.radix(), names);
  std::string arrow = fmt::format("{} * $s", machine.letters());
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::size_t weight = count_letters(numeration.radix(), index);
    arrow += weight == 1 ? " + " + reading.digits[index]
                         : fmt::format(" + {} * ({})", weight, reading.digits[index]);
  }
  const std::string last = fmt::format("scan([{}][{}] {} from $s = 0)[-1]",
                                       fmt::join(machine.next, ", "), arrow, reading.clauses);
  const std::vector<std::size_t> accepting = machine.accepting();
  const std::string formula = theorem.subject == Subject::grundy
                                  ? fmt::format("[{}][{}]", fmt::join(machine.labels, ", "), last)
                              : accepting.empty()
                                  ? "false"
                                  : fmt::format("{} in {{{}}}", last, fmt::join(accepting, ", "));
  return AutomatonAnswer{
      {numeration.name(), numeration.radix(), names, machine.next, machine.labels},
      synthesis::with_loop_marks(formula)};
}

}  // namespace referee::patterns::automata
