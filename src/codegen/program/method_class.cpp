#include "codegen/program/method_class.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <set>

#include "rules/linear.hpp"

namespace referee::codegen {
namespace {

using rules::make;
using rules::Type;

/// As the sites declare it: with `int` wherever the values allow.
std::string site_type(Type type, Interval values, const std::string& subject) {
  if (type == Type::text) return "std::string";
  if (type.is_list()) return "std::vector<" + site_type(type.item(), values, subject) + ">";
  if (type == Type::character) return "char";
  if (type == Type::condition) return "bool";
  if (values.low >= INT32_MIN && values.high <= INT32_MAX) return "int";
  if (fits_int64(values.low) && fits_int64(values.high)) return "long long";
  throw text::LimitError(subject + " may not fit in the 64 bits that a judge's method passes");
}

/// Whether `answer` would be the word "true".
Expr as_condition(const Expr& answer, const rules::Game& game, bool has_draws) {
  const auto ask = [&](Op op) {
    return make({.op = op, .operands = answer->operands, .value = answer->value});
  };
  const auto& [for_win, for_loss, for_draw] = game.answers;
  const Expr opener_wins = ask(answer->value == 0 ? Op::wins : Op::loses);
  Expr unless_drawn = for_win == for_loss ? rules::truth(for_win == "true")
                      : for_win == "true" ? opener_wins
                                          : make(Op::logical_not, {opener_wins});
  if (!has_draws || for_draw == for_loss) return unless_drawn;
  if (for_draw != "true" && for_draw != "false")
    throw text::LimitError(
        "the method returns true or false, and 'print' gives neither for a draw");
  return make(Op::choose, {ask(Op::draws), rules::truth(for_draw == "true"), unless_drawn});
}

/// Works out inputs from the lengths that they set.
class Derivation {
 public:
  explicit Derivation(Translator& translator) : translator_(translator), game_(translator.game()) {
    for (const std::size_t field : game_.method->arguments) known_.insert(game_.inputs[field].slot);
  }

  std::string statements() {
    for (std::size_t before = 0; before < known_.size();) {
      before = known_.size();
      for (const std::size_t field : game_.method->arguments) learn_from(game_.inputs[field]);
    }
    for (const rules::Input& input : game_.inputs) {
      if (known_.contains(input.slot) || !translator_.has_used(input.slot)) continue;
      throw text::LimitError(fmt::format(
          "the answer needs '{}', which is no argument of the method and follows from no length",
          game_.name_of(input.slot)));
    }
    return code_;
  }

 private:
  void learn_from(const rules::Input& input) {
    const Expr list = game_.variable_at(input.slot);
    if (input.states_length()) solve(input.length, make(Op::length, {list}));
    if (!input.width || input.shortest) return;
    if (input.width->op == Op::current) {
      copy_row_lengths(input.width->operands[0], input.slot);
    } else if (!contains(input.width, Op::current) &&
               translator_.bounds().of(input.length).low > 0) {
      solve(input.width, make(Op::length, {make(Op::element, {list, rules::number(0)})}));
    }
  }

  /// Learns the one unknown of `written == actual`, if it is linear in that.
  void solve(const Expr& written, const Expr& actual) {
    std::vector<std::size_t> unknown = written->free_slots;
    std::erase_if(unknown, [&](std::size_t slot) { return known_.contains(slot); });
    if (unknown.size() != 1 || game_.variables[unknown[0]].type != Type::integer) return;
    const std::size_t slot = unknown[0];
    rules::LinearSum sum;
    sum.add(written, 1);
    const Int128 factor = sum.factor_of(rules::variable(slot));
    if (factor == 0 || !rules::is_affine(written, slot) ||
        std::ranges::count_if(sum.terms, [&](const auto& term) { return uses(term.first, slot); }) >
            1)
      return;
    const Expr rest = rules::substitute(
        written, [&](std::size_t each) { return each == slot ? rules::number(0) : nullptr; });
    const bool has_rest = sum.terms.size() > 1 || sum.constant != 0;
    Expr value = has_rest ? make(Op::subtract, {actual, rest}) : actual;
    if (factor != 1) value = make(Op::divide, {value, rules::number(factor)});
    code_ += fmt::format("{} = {};\n", translator_.name_of(slot), translator_.text(value));
    known_.insert(slot);
  }

  void copy_row_lengths(const Expr& lengths, std::size_t rows) {
    if (lengths->type != Type::integers || !known_.insert(lengths->slot).second) return;
    const std::string row = translator_.identifiers().take("row");
    code_ += fmt::format("{0}.clear();\nfor (const auto& {1} : {2}) {0}.push_back({1}.size());\n",
                         translator_.name_of(lengths->slot), row, translator_.name_of(rows));
    translator_.identifiers().release(row);
  }

  Translator& translator_;
  const rules::Game& game_;
  std::set<std::size_t> known_;
  std::string code_;
};

void require_usable_names(const rules::ClassMethod& method) {
  const bool is_taken = mentions("main solution std", method.class_name);
  if (!is_taken && !is_keyword(method.class_name) && !is_keyword(method.name) &&
      method.class_name != method.name)
    return;
  throw text::LimitError(
      fmt::format("a C++ program cannot have a method {}.{}", method.class_name, method.name));
}

}  // namespace

MethodResult method_result(Translator& translator, bool has_draws) {
  const rules::Game& game = translator.game();
  Expr result = game.outputs.empty() ? make(Op::answer, {}) : game.outputs[0].items[0];
  if (result->op == Op::answer && game.method->result == Type::condition)
    result = as_condition(result, game, has_draws);
  const std::string type = site_type(result->type, translator.bounds().of(result), "the result");
  if (!result->type.is_list() || result->type.base == Type::Base::character)
    return {type, translator.returning(result)};
  return {type, fmt::format("return {}<{}>({});\n", translator.support().use("converted"), type,
                            translator.value(result))};
}

std::string derived_inputs(Translator& translator) {
  const std::string code = Derivation(translator).statements();
  return (translator.support().uses("case_number") ? "++case_number;\n" : "") + code;
}

std::string method_class(Translator& translator, const std::string& result_type) {
  const rules::Game& game = translator.game();
  const rules::ClassMethod& method = *game.method;
  require_usable_names(method);
  std::vector<std::string> parameters;
  std::string storing;
  for (const std::size_t field : method.arguments) {
    const std::size_t slot = game.inputs[field].slot;
    const Type type = game.variables[slot].type;
    const std::string& name = translator.name_of(slot);
    const std::string given =
        site_type(type, translator.bounds().slot(slot), "'" + game.name_of(slot) + "'");
    parameters.push_back(type.is_list() ? fmt::format("const {}& {}", given, name)
                                        : fmt::format("{} {}", given, name));
    const std::string held = translator.type_of(slot);
    storing += !type.is_list() || held == given
                   ? fmt::format("solution::{0} = {0};\n", name)
                   : fmt::format("solution::{0} = solution::{1}<decltype(solution::{0})>({0});\n",
                                 name, translator.support().use("converted"));
  }
  return fmt::format(
      "class {} {{\npublic:\n{} {}({}) {{\n{}return solution::solve_case();\n}}\n}};\n",
      method.class_name, result_type, method.name, fmt::join(parameters, ", "), storing);
}

}  // namespace referee::codegen
