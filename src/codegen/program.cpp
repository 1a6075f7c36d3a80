#include "codegen/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/context.hpp"
#include "analysis/work.hpp"
#include "codegen/program/input_code.hpp"
#include "codegen/program/method_class.hpp"
#include "codegen/program/output_code.hpp"
#include "codegen/program/questions.hpp"

namespace referee::codegen {
namespace {

std::string input_variables(const Translator& translator) {
  std::string code;
  for (const rules::Input& input : translator.game().inputs) {
    code += fmt::format("{} {};\n", translator.type_of(input.slot), translator.name_of(input.slot));
  }
  return code.empty() ? code : "// The case in hand.\n" + code + "\n";
}

void add_work_of_output(Translator& translator, Strategy& strategy) {
  const rules::Game& game = translator.game();
  double work = 0;
  for (const auto& [items, clauses] : game.outputs) {
    for (const Expr& item : items)
      work += item->asks
                  ? analysis::work_of(clauses, item, translator.bounds(), {strategy.work_for_part})
                  : analysis::work_if_kept(clauses, item, translator.bounds());
  }
  work *= analysis::largest_cases_per_file(game, translator.bounds());
  strategy.estimate.most_work += work;
  strategy.estimate.likely_work += work;
}

std::string top_comment(const Heading& heading, const Strategy& strategy) {
  std::string top = comment(heading.title);
  for (const std::string& paragraph : strategy.description) top += "//\n" + comment(paragraph);
  for (const std::string& note : strategy.notes) top += "//\n" + comment("Note: " + note + ".");
  return top;
}

}  // namespace

Solution assemble(Translator& translator, const Heading& heading, Strategy strategy) {
  const rules::Game& game = translator.game();
  add_work_of_output(translator, strategy);
  if (heading.has_own_format) strategy.notes.emplace_back(kOwnFormatNote);

  Questions questions(translator, strategy);
  std::string inside;
  std::string outside;
  if (game.method) {
    const MethodResult result = method_result(translator, strategy.has_draws);
    inside = strategy.code + questions.functions(result.statements);
    inside += fmt::format("{} solve_case() {{\n{}{}{}}}\n", result.type, derived_inputs(translator),
                          strategy.preparation, result.statements);
    outside = method_class(translator, result.type);
  } else {
    const std::string printing =
        game.outputs.empty() ? print_word(translator, questions.opening(), strategy.has_draws)
                             : print_output(translator);
    inside = strategy.code + questions.functions(printing);
    inside += fmt::format("void solve_case() {{\n{}{}}}\n", strategy.preparation, printing);
    inside.insert(0, reading_functions(translator));
    outside = main_function(game);
  }
  // Support functions come first, so that their parameters hide none of the game's names.
  inside.insert(0, translator.support().definitions() + input_variables(translator));
  if (mentions(inside, "Wide")) inside.insert(0, "__extension__ typedef __int128 Wide;\n\n");
  const std::string includes = includes_for(inside + outside);
  return {fmt::format("{}\n{}namespace solution {{\n\n{}\n}}  // namespace solution\n\n{}",
                      top_comment(heading, strategy), includes.empty() ? "" : includes + "\n",
                      indented(inside), indented(outside)),
          std::move(strategy.notes), strategy.estimate};
}

std::vector<Interval> asked_box(const rules::Game& game, rules::Budget& budget) {
  std::vector<Interval> box(game.state.size(), {1, 0});
  analysis::for_each_asked_part(game, Bounds(game, budget),
                                [&](const Expr& part, const Bounds& there) {
                                  for (std::size_t index = 0; index < box.size(); ++index)
                                    box[index] = hull(box[index], there.of(part->operands[index]));
                                });
  // No valid case asks about a negative value.
  for (Interval& values : box) {
    values.low = values.is_empty() ? 0 : std::max<Int128>(values.low, 0);
    values.high = std::max(values.low, values.high);
  }
  return box;
}

std::string add_by_xor(const std::string& variable, const std::string& value,
                       const std::string& is_odd) {
  return fmt::format("{}{} ^= {};\n", is_odd.empty() ? "" : "if (" + is_odd + ") ", variable,
                     value);
}

std::string over_parts(Translator& translator, const Expr& position, const std::string& function,
                       const std::string& type,
                       const std::function<std::string(const std::string&)>& use,
                       const AddPart& add) {
  const std::string variable = translator.identifiers().take("nimber");
  const std::string adding =
      translator.for_each_part(position, [&](const Expr& part, const Expr& is_odd) {
        const std::string value = fmt::format("{}({})", function, translator.arguments(part));
        return add(variable, value, is_odd ? translator.text(is_odd) : "");
      });
  translator.identifiers().release(variable);
  return fmt::format("{} {} = 0;\n{}{}", type, variable, adding, use(variable));
}

std::function<std::string(const Expr&)> outcome_by_grundy(Translator& translator,
                                                          std::string function, std::string type) {
  return [&translator, function = std::move(function), type = std::move(type)](const Expr& sum) {
    return over_parts(translator, sum, function, type,
                      [](const std::string& nimber) { return "return " + nimber + " != 0;\n"; });
  };
}

}  // namespace referee::codegen
