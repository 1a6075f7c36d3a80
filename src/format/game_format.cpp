#include "format/game_format.hpp"

#include <algorithm>
#include <memory>

#include "format/generating/promises.hpp"
#include "format/generating/structures.hpp"
#include "rules/evaluator.hpp"
#include "rules/printer.hpp"

namespace referee::format {
namespace {

using rules::Expr;

/// Evaluates the limits, lengths and promises of one format.
struct LimitEvaluator {
  static constexpr double kSecondsForOne = 10;

  explicit LimitEvaluator(std::shared_ptr<const rules::Game> of)
      : game(std::move(of)), evaluator(*game, budget) {}

  rules::Word value(const rules::Code& code, const Case& so_far) {
    if (code.place == nullptr) budget.restart_clock();
    evaluator.bind(so_far);
    return evaluator.value(code);
  }

  /// For the case that is bound already, one line further on.
  rules::Word value_again(const rules::Code& code) {
    if (code.place == nullptr) budget.restart_clock();
    evaluator.arena().clear();
    return evaluator.value(code);
  }

  std::shared_ptr<const rules::Game> game;
  // The memory of the whole process is not this evaluator's to judge.
  rules::Budget budget{{.seconds = kSecondsForOne, .bytes = 2 * rules::default_memory_limit()}};
  rules::Evaluator evaluator;
};

class FormatCompiler {
 public:
  explicit FormatCompiler(const std::shared_ptr<const rules::Game>& game)
      : game_(*game), limits_(std::make_shared<LimitEvaluator>(game)) {}

  [[nodiscard]] Quantity quantity(const Expr& expression) const {
    const rules::Code& code = limits_->evaluator.compile(expression);
    const auto evaluate = [limits = limits_, &code](const Case& so_far) {
      return limits->value(code, so_far);
    };
    const auto again = [limits = limits_, &code](const Case&) { return limits->value_again(code); };
    if (!expression->free_slots.empty())
      return {to_text(expression, game_), evaluate, fields_read_by(expression, game_), again};
    return expression->type == rules::Type::character
               ? Quantity(evaluate({}), to_text(expression, game_))
               : evaluate({});
  }

  [[nodiscard]] Field field(const rules::Input& input, bool is_repeated) const {
    Field field{.name = game_.name_of(input.slot), .item = input.item};
    if (input.low) field.limits = {quantity(input.low), quantity(input.high)};
    if (input.members) field.members = members(input.members);
    if (input.length) {
      field.shape = Shape::list;
      field.length = quantity(input.length);
    }
    if (input.total) field.total = quantity(input.total).in({});
    if (input.is_numbers()) return field;
    field.shape = Shape::typed;
    field.is_repeated = is_repeated;
    field.is_list_on_line = (is_repeated ? input.width : input.length) != nullptr;
    if (input.width) field.width = quantity(input.width);
    if (input.shortest) field.shortest = quantity(input.shortest);
    return field;
  }

  [[nodiscard]] Guarantee guarantee(const Expr& condition) const {
    const rules::Code& code = limits_->evaluator.compile(condition);
    const auto holds = [limits = limits_, &code](const Case& tested) {
      try {
        return limits->value(code, tested) != 0;
      } catch (const text::InputError&) {
        return false;
      } catch (const rules::TooLarge&) {
        return false;
      }
    };
    constexpr std::size_t kLongestText = 160;
    const std::string text = to_text(condition, game_);
    return {condition, text.size() > kLongestText ? text.substr(0, kLongestText) + "..." : text,
            holds};
  }

 private:
  [[nodiscard]] Members members(const Expr& list) const {
    const rules::Builtin* unique = builtins_named("unique", rules::Style::call).front();
    const rules::Code& code = limits_->evaluator.compile(rules::make(
        {.op = unique->op, .operands = {list}, .where = list->where, .builtin = unique}));
    return {to_text(list, game_),
            [limits = limits_, &code](const Case& so_far) {
              return to_value(limits->value(code, so_far), code.source->type);
            },
            fields_read_by(list, game_),
            [limits = limits_, &code](const Case&) {
              return to_value(limits->value_again(code), code.source->type);
            }};
  }

  const rules::Game& game_;
  std::shared_ptr<LimitEvaluator> limits_;
};

}  // namespace

InputFormat input_format_of(const std::shared_ptr<const rules::Game>& game) {
  const FormatCompiler compiler(game);
  InputFormat format{
      .framing = game->framing, .shares_first_line = game->shares_first_line, .schema = game};
  for (const auto& [input_count, repeats] : game->lines) {
    format.lines.push_back(
        {input_count, repeats ? std::optional(compiler.quantity(repeats)) : std::nullopt});
    for (std::size_t count = 0; count < input_count; ++count)
      format.fields.push_back(
          compiler.field(game->inputs[format.fields.size()], repeats != nullptr));
  }
  if (game->framing == Framing::counted)
    format.case_count = {compiler.quantity(game->fewest_cases),
                         compiler.quantity(game->most_cases)};
  for (const auto& [amount, most] : game->totals)
    format.totals.push_back({compiler.quantity(amount), compiler.quantity(most).in({})});
  for (const Expr& promise : game->promises) {
    for (const Expr& condition : conjuncts_of(promise))
      format.guarantees.push_back(compiler.guarantee(condition));
  }
  if (!format.guarantees.empty() || !format.totals.empty())
    format.promises = std::make_shared<Promises>(game);
  if (const auto& method = game->method) {
    Signature signature{method->class_name, method->name, {}, method->result};
    for (const std::size_t field : method->arguments)
      signature.parameters.push_back(format.fields[field].name);
    format.signature = std::move(signature);
  }
  return format;
}

std::shared_ptr<const rules::Game> schema_of(const InputFormat& format) {
  if (format.schema) return format.schema;
  const auto game = std::make_shared<rules::Game>();
  for (const Field& field : format.fields) {
    const std::size_t index = game->inputs.size();
    game->variables.push_back({field.name, rules::Role::input, index,
                               field.is_integer() ? rules::Type::integer : rules::Type::integers});
    game->inputs.push_back({.slot = index,
                            .low = field.limits.low.tree(),
                            .high = field.limits.high.tree(),
                            .length = field.is_integer() ? nullptr : field.length.tree(),
                            .width = field.has_width() ? field.width.tree() : nullptr});
  }
  for (const auto& [field_count, repeats] : format.lines)
    game->lines.push_back({field_count, repeats ? repeats->tree() : nullptr});
  return game;
}

}  // namespace referee::format
