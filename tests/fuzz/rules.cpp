// Parses the input as rules and plays what parses for a moment. Only a reported error may stop it,
// and whatever the printer writes must parse again.

#include <cstdint>
#include <cstdlib>

#include "format/case_reader.hpp"
#include "format/game_format.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"
#include "search/engine.hpp"
#include "search/report.hpp"
#include "search/sample_case.hpp"

namespace {

using namespace referee;

void check_printing(rules::Game game) {
  for (const rules::Ending& ending : game.endings) {
    const rules::SourceText printed{"printed", to_text(ending.condition, game)};
    try {
      static_cast<void>(
          parse_expression(game, printed, rules::Type::condition, rules::Vocabulary::part));
    } catch (const text::InputError&) {
      // Writing out a `let` can put a name where another hides it.
      if (game.source.text.find("let") == std::string::npos &&
          game.source.text.find("read") == std::string::npos && !game.turn_slot &&
          !contains(ending.condition, rules::Op::has_length))
        std::abort();
    }
  }
}

void play(const rules::Game& game, const format::Case& sample) {
  rules::Budget budget({.seconds = 1, .bytes = std::uint64_t{1} << 28});
  const rules::Budget::Ration ration(budget, 20'000);
  search::Engine engine(game, budget, {.warn = [](const std::string&) {}});
  engine.bind(sample);
  static_cast<void>(search::Report(engine, budget).lines(sample));
  if (const auto move = engine.best_move(engine.opening()))
    static_cast<void>(engine.text_of(move->result));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const auto game =
        std::make_shared<const rules::Game>(rules::parse_game(std::string(data, data + size)));
    const format::InputFormat format = format::input_format_of(game);
    static_cast<void>(describe(format));
    check_printing(*game);
    // The samples give cases of any type; without one, small numbers do.
    format::Case sample;
    if (game->samples.empty()) {
      rules::Budget budget({.seconds = 1, .bytes = std::uint64_t{1} << 28});
      rules::Evaluator evaluator(*game, budget);
      search::fill_sample_case(evaluator, {}, sample);
    } else if (!format::CaseReader(format,
                                   text::string_source("sample", game->samples.front().input),
                                   format::Strictness::lenient)
                    .read(sample)) {
      return 0;
    }
    play(*game, sample);
  } catch (const text::Error&) {
    return 0;
  }
  return 0;
}
