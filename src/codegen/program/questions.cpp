#include "codegen/program/questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/builtins/builtin.hpp"

namespace referee::codegen {
namespace {

/// What the statements return, as an expression that needs no brackets.
std::string returned_by(std::string_view statements) {
  constexpr std::string_view kReturn = "return ";
  constexpr std::string_view kEnd = ";\n";
  if (!statements.starts_with(kReturn) || std::ranges::count(statements, '\n') > 1)
    return fmt::format("[&] {{\n{}}}()", statements);
  statements.remove_suffix(kEnd.size());
  statements.remove_prefix(kReturn.size());
  const bool is_one_call = statements.ends_with(')') &&
                           statements.find(' ') > statements.find('(') &&
                           statements.find(')') == statements.size() - 1;
  return is_one_call ? std::string(statements) : fmt::format("({})", statements);
}

/// One of the judge's words as a std::string.
std::string word_with_number(std::string_view word, Support& support) {
  const std::size_t mark = word.find(rules::kCaseMark);
  if (mark == std::string_view::npos) return string_object(word);
  return fmt::format("{} + std::to_string({}) + {}", string_object(word.substr(0, mark)),
                     support.use("case_number"),
                     word_with_number(word.substr(mark + rules::kCaseMark.size()), support));
}

}  // namespace

Questions::Questions(Translator& translator, const Strategy& strategy)
    : translator_(translator), game_(translator.game()), strategy_(strategy) {
  translator.answer_by([this](const Expr& question) { return answer(question); });
}

std::string Questions::opening() {
  calls_opening_ = true;
  return strategy_.has_draws ? "opener_outcome()" : "opener_wins()";
}

// A table of a partizan game has written the player to move into the position.
std::string Questions::outcome(const Expr& question) {
  const Expr& position = game_.position_in(question);
  if (game_.start && are_same(position, game_.start)) return opening();
  return returned_by(strategy_.outcome(position));
}

std::string Questions::grundy_value(const Expr& question) {
  if (game_.has_sums() && !game_.endings.empty())
    throw text::LimitError("the output asks for 'grundy', which an ending may leave undefined");
  if (strategy_.grundy.empty())
    throw text::LimitError("the output asks for 'grundy', and only the winner is known");
  return returned_by(
      over_parts(translator_, game_.position_in(question), strategy_.grundy,
                 type_name(translator_.width_of(question)),
                 [](const std::string& nimber) { return "return " + nimber + ";\n"; }));
}

std::string Questions::answer(const Expr& question) {
  const Op op = question->op;
  const bool has_draws = strategy_.has_draws;
  if (op == Op::grundy) return grundy_value(question);
  if (op == Op::wins) return has_draws ? "(" + outcome(question) + " == kWin)" : outcome(question);
  if (op == Op::loses)
    return "(" + (has_draws ? outcome(question) + " == kLoss)" : "!" + outcome(question) + ")");
  if (op == Op::draws) return has_draws ? "(" + outcome(question) + " == kDraw)" : "false";
  if (op == Op::moves_left && strategy_.length)
    return returned_by(strategy_.length(game_.position_in(question)));
  if (op == Op::value && strategy_.score) {
    const bool is_maximizer = (question->value == 0) == game_.objective->maximizes;
    return fmt::format("static_cast<{}>({}{})", type_name(translator_.width_of(question)),
                       is_maximizer ? "" : "-",
                       returned_by(strategy_.score(game_.position_in(question))));
  }
  if (op != Op::answer)
    throw text::LimitError(fmt::format("no program answers '{}'", question->builtin->name));
  calls_word_for_ = true;
  return fmt::format("word_for({}, {})", outcome(question), question->value == 0);
}

std::string Questions::word_function() {
  const auto word = [&](rules::Outcome outcome) {
    return word_with_number(game_.answer_for(outcome), translator_.support());
  };
  const bool has_draws = strategy_.has_draws;
  return fmt::format(
      "std::string word_for({} for_mover, bool opener_moves) {{\n{}"
      "if ({} == opener_moves) return {};\nreturn {};\n}}\n\n",
      has_draws ? "Outcome" : "bool",
      has_draws ? "if (for_mover == kDraw) return " + word(rules::Outcome::draw) + ";\n" : "",
      has_draws ? "(for_mover == kWin)" : "for_mover", word(rules::Outcome::win),
      word(rules::Outcome::loss));
}

std::string Questions::functions(std::string_view caller) {
  std::string code = calls_word_for_ ? word_function() : "";
  if (calls_opening_)
    code += fmt::format("{} {} {{\n{}}}\n\n", strategy_.has_draws ? "Outcome" : "bool", opening(),
                        strategy_.outcome(game_.start));
  if (!mentions(code, "outcome_for") && !mentions(caller, "outcome_for")) return code;
  return "// For the player to move.\nenum Outcome { kLoss, kWin, kDraw };\n\n"
         "Outcome outcome_for(Score gain) {\nif (gain == 0) return kDraw;\nreturn gain > 0 ? kWin "
         ": kLoss;\n}\n\n" +
         code;
}

}  // namespace referee::codegen
