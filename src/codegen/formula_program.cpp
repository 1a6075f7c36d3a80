#include <fmt/core.h>

#include "codegen/program.hpp"
#include "codegen/work.hpp"
#include "rules/printer.hpp"

namespace referee::codegen {

Solution formula_program(const patterns::Finding& finding, const Heading& heading,
                         rules::Budget& budget) {
  const rules::Game& game = *finding.game;
  const auto& [subject, formula] = *finding.formula;
  Translator translator(game, budget);
  Method method;
  double work = 0;
  if (subject == patterns::Subject::losing) {
    method.description = {"The first player loses exactly when: " + rules::to_text(formula, game)};
    const std::string loses = translator.identifiers().take("loses");
    method.code = fmt::format("bool opener_wins() {{\nconst bool {0} = {1};\nreturn !{0};\n}}\n",
                              loses, translator.text(formula));
    work = work_of(formula, translator.bounds());
  } else {
    method.description = {"The Grundy value of a part is: " + rules::to_text(formula, game)};
    translator.set_state(opening_box(game, translator.bounds()));
    const Width width = translator.width_of(formula);
    const std::string value = translator.text(formula);
    method.code = fmt::format(
        "{} grundy({}) {{\nreturn {};\n}}\n\nbool opener_wins() {{\n{}return nimber != 0;\n}}\n",
        type_name(width), translator.state_parameters(value), value,
        xor_over_opening(translator, "grundy", width));
    work = work_of(game.start, translator.bounds(), work_of(formula, translator.bounds()));
  }
  method.description.push_back(
      fmt::format("Status: {} ({})", patterns::name_of(finding.status), finding.evidence));
  if (finding.status != patterns::Status::proved) {
    method.notes.emplace_back(
        "the formula is not proved; it held on the positions tried, and may be wrong on others");
  }
  work *= largest_cases_per_file(game, translator.bounds());
  if (work > allowed_work(game))
    method.notes.push_back("at worst the formula may take " + against_time_limit(work, game));
  return assemble(translator, heading, std::move(method));
}

}  // namespace referee::codegen
