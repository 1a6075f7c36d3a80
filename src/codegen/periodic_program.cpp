#include <fmt/format.h>

#include "codegen/program.hpp"
#include "search/engine.hpp"
#include "search/sample_case.hpp"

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
  if (game.state.size() != 1 || !game.constants().empty()) return std::nullopt;
  rules::Evaluator evaluator(game, budget);
  format::Case sample;
  search::fill_sample_case(evaluator, {}, sample);
  search::Engine engine(game, budget);
  engine.bind(sample);
  search::HeapSequence* sequence = engine.heap_sequence();
  if (sequence == nullptr) return std::nullopt;
  const auto found = budget.attempt(kStepsForPeriod, [&] { return sequence->find_period(); });
  if (!found || found->period + found->preperiod > kMostValues) return std::nullopt;
  const auto [period, preperiod] = *found;

  Translator translator(game, budget);
  translator.set_state(opening_box(game, translator.bounds()));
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
           "const int table[] = {{\n{}}};\n\nint grundy({}) {{\nreturn table[{}];\n}}\n\n"
           "bool opener_wins() {{\n{}return nimber != 0;\n}}\n",
           listed_values(*sequence, period + preperiod), translator.state_parameters(index), index,
           xor_over_opening(translator, "grundy", Width::narrow))});
}

}  // namespace referee::codegen
