#include <fmt/format.h>

#include "codegen/program.hpp"
#include "rules/evaluation/list.hpp"
#include "search/engine.hpp"

namespace referee::codegen {
namespace {

// Judges commonly take 64 kB of source.
constexpr std::uint64_t kMostValues = 12'000;
constexpr std::uint64_t kStepsForPeriod = 100'000'000;
constexpr std::size_t kLineWidth = 90;

std::string listed_values(search::HeapSequence& sequence, std::uint64_t count) {
  std::string lines;
  std::string line;
  for (std::uint64_t heap = 0; heap < count; ++heap) {
    line += fmt::format("{}{},", line.empty() ? "" : " ", sequence.value(heap));
    if (line.size() >= kLineWidth || heap + 1 == count) lines += std::exchange(line, "") + "\n";
  }
  return lines;
}

}  // namespace

std::optional<Solution> periodic_program(const rules::Game& game, const Heading& heading,
                                         rules::Budget& budget) {
  if (game.state.size() != 1 || !game.has_plain_play() || !game.constants().empty() ||
      game.asks_for_length())
    return std::nullopt;
  // Play uses no input, so any values will do.
  const format::Case sample = game.blank_case();
  search::Engine engine(game, budget);
  engine.bind(sample);
  search::HeapSequence* sequence = engine.heap_sequence();
  if (sequence == nullptr) return std::nullopt;
  const auto found = budget.attempt(kStepsForPeriod, [&] { return sequence->find_period(); });
  if (!found || found->period + found->preperiod > kMostValues) return std::nullopt;
  const auto [period, preperiod] = *found;

  Translator translator(game, budget);
  translator.set_state(asked_box(game, budget));
  const std::string& heap = translator.name_of(game.state.front());
  const std::string index =
      preperiod == 0
          ? fmt::format("{} % {}", heap, period)
          : fmt::format("{0} < {1} ? {0} : {1} + ({0} - {1}) % {2}", heap, preperiod, period);
  return assemble(
      translator, heading,
      {.description = {fmt::format("The Grundy values of heaps have period {} from size {} on.",
                                   period, preperiod),
                       "Status: proved (for all values, by a periodicity theorem)"},
       .code = fmt::format(
           "const int table[] = {{\n{}}};\n\nint grundy({}) {{\nreturn table[{}];\n}}\n\n",
           listed_values(*sequence, period + preperiod), translator.state_parameters(index), index),
       .outcome = outcome_by_grundy(translator, "grundy", "int"),
       .grundy = "grundy"});
}

}  // namespace referee::codegen
