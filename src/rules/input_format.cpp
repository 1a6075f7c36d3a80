#include "rules/input_format.hpp"

#include <optional>
#include <utility>

#include "rules/evaluator.hpp"
#include "rules/printer.hpp"

namespace referee::rules {
namespace {

/// Evaluates the limits and lengths of one format.
struct LimitEvaluator {
  static constexpr double kSecondsForOne = 5;

  explicit LimitEvaluator(std::shared_ptr<const Game> of)
      : game(std::move(of)), evaluator(*game, budget) {}

  Int128 value(const Code& code, const format::Case& so_far) {
    if (code.place == nullptr) budget.restart_clock();
    evaluator.bind(so_far);
    return evaluator.value(code);
  }

  std::shared_ptr<const Game> game;
  // The memory of the whole process is not this evaluator's to judge.
  Budget budget{{.seconds = kSecondsForOne, .bytes = 2 * default_memory_limit()}};
  Evaluator evaluator;
};

}  // namespace

format::InputFormat input_format_of(const std::shared_ptr<const Game>& game) {
  const auto limits = std::make_shared<LimitEvaluator>(game);
  const auto quantity = [&](const Expr& expression) -> format::Quantity {
    const Code& code = limits->evaluator.compile(expression);
    std::vector<std::size_t> fields;
    for (std::size_t field = 0; field < game->inputs.size(); ++field) {
      if (uses(expression, [&](std::size_t slot) { return slot == game->inputs[field].slot; }))
        fields.push_back(field);
    }
    if (fields.empty()) return limits->value(code, {});
    return {to_text(expression, *game),
            [limits, &code](const format::Case& so_far) { return limits->value(code, so_far); },
            fields};
  };

  format::InputFormat format{.framing = game->framing};
  for (const Input& input : game->inputs) {
    format::Field field{.name = game->name_of(input.slot),
                        .limits = {quantity(input.low), quantity(input.high)}};
    if (input.length) {
      field.shape = format::Shape::list;
      field.length = quantity(input.length);
    }
    if (input.total) field.total = quantity(input.total).in({});
    format.fields.push_back(std::move(field));
  }
  for (const auto& [input_count, repeats] : game->lines) {
    format.lines.push_back(
        {input_count, repeats ? std::optional(quantity(repeats)) : std::nullopt});
  }
  if (game->framing == format::Framing::counted) {
    format.case_count = {quantity(game->fewest_cases), quantity(game->most_cases)};
  }
  return format;
}

}  // namespace referee::rules
