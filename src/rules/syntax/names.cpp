// The part of ExpressionParser that gives names and calls their meaning.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rules/parser.hpp"
#include "rules/syntax/expression_parser.hpp"
#include "text/display.hpp"

namespace referee::rules {
namespace {

/// The definitions of the prelude, in its order.
const std::vector<TokenStream>& prelude_tokens() {
  static const std::vector<SourceText> kSources = [] {
    std::vector<SourceText> sources;
    for (const PreludeFunction& each : prelude())
      sources.push_back({"<prelude>", std::string(each.definition)});
    return sources;
  }();
  static const std::vector<TokenStream> kTokens(kSources.begin(), kSources.end());
  return kTokens;
}

std::vector<std::string> take_parameters(TokenStream& tokens) {
  std::vector<std::string> names;
  tokens.expect("(");
  while (!tokens.accept(")")) {
    if (!ExpressionParser::is_name(tokens.peek())) tokens.fail_here("the name of a parameter");
    const Token& name = tokens.take();
    if (std::ranges::count(names, name.text) > 0)
      tokens.source().fail(name.where, text::quote(name.text) + " is defined already");
    names.push_back(name.text);
    if (!tokens.accept(",") && !tokens.peek().is(")")) tokens.fail_here("',' or ')'");
  }
  tokens.expect("=");
  return names;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const Builtin* row : all_builtins()) {
    if (!row->name.empty() && row->syntax.style != Style::pattern &&
        row->syntax.precedence == Precedence::atom)
      names.emplace_back(row->name);
  }
  for (const PreludeFunction& each : prelude()) names.emplace_back(each.name);
  return names;
}

}  // namespace

void ExpressionParser::define(Definition definition) {
  if (scope_.size() == kMaxNames)
    tokens_.source().refuse(tokens_.peek().where, fmt::format("the limit is {} names", kMaxNames));
  scope_.define(std::move(definition));
}

void ExpressionParser::define(std::size_t slot) {
  define({.name = game_.name_of(slot), .meaning = game_.variable_at(slot), .is_variable = true});
}

Definition ExpressionParser::parse_definition(const std::string& name) {
  Definition definition{name};
  const Scope outer = scope_;
  if (tokens_.peek().is("(")) {
    std::vector<std::string> parameters = take_parameters(tokens_);
    definition.function = Function{parameters, tokens_, scope_};
    // This reading finds the body's end, and the mistakes that any call would meet.
    for (const std::string& parameter : parameters)
      define({parameter, game_.variable_at(builder_.add_variable(
                             {.name = parameter, .type = Type::unknown}, tokens_.peek().where))});
  } else {
    tokens_.expect("=");
  }
  being_defined_ = name;
  builder_.is_learning = !definition.function;
  const std::size_t start = tokens_.place();
  Expr meaning = parse().expression;
  // A question can stand only in `output`, where names mean what was read.
  if (meaning->asks) {
    scope_.sees_state = false;
    tokens_.move_to(start);
    meaning = parse().expression;
    if (definition.function) definition.function->scope.sees_state = false;
  }
  builder_.is_learning = true;
  being_defined_.clear();
  scope_ = outer;
  if (!definition.function) definition.meaning = meaning;
  return definition;
}

Expr ExpressionParser::visible(const Expr& meaning, const Token& name) const {
  if (scope_.sees_state || (meaning && !game_.uses_position(meaning))) return meaning;
  tokens_.source().fail(
      name.where,
      text::quote(name.text) + " depends on the state, but only what is read can be used here");
}

Expr ExpressionParser::parse_name() {
  const Token& name = tokens_.take();
  if (const Definition* found = scope_.find(name.text, game_)) {
    if (found->meaning) return visible(found->meaning, name);
    tokens_.source().fail(
        name.where,
        fmt::format("{} is a function; give it its arguments, as in {}({})", text::quote(name.text),
                    name.text, fmt::join(found->function->parameters, ", ")));
  }
  const auto has_name = [&](std::size_t slot) { return game_.name_of(slot) == name.text; };
  if (!scope_.sees_state && std::ranges::any_of(game_.state, has_name))
    return visible(nullptr, name);
  if (Expr meaning = built_in_name(name)) return visible(meaning, name);
  std::vector<std::string> known = scope_.names();
  known.emplace_back("first_to_move");
  tokens_.source().fail(
      name.where, text::quote(name.text) + " is not defined" + text::suggestion(name.text, known));
}

Expr ExpressionParser::built_in_name(const Token& name) {
  const auto in_slot = [&](std::optional<std::size_t>& slot, Role role, Type type) {
    if (!slot)
      slot = builder_.add_variable({.name = name.text, .role = role, .type = type}, name.where);
    return builder_.node({.op = Op::variable, .type = type, .slot = *slot, .where = name.where});
  };
  if (name.is("true") || name.is("false")) return truth(name.is("true"));
  if (name.is("first_to_move")) return in_slot(game_.turn_slot, Role::turn, Type::condition);
  if (name.is("case")) return in_slot(game_.case_slot, Role::case_number, Type::integer);
  if (name.is("first_score") || name.is("second_score")) {
    if (!score_slots)
      score_slots = {builder_.add_variable({"first_score", Role::score}, name.where),
                     builder_.add_variable({"second_score", Role::score}, name.where)};
    return builder_.node({.op = Op::variable,
                          .slot = (*score_slots)[name.is("first_score") ? 0 : 1],
                          .where = name.where});
  }
  const auto questions = builtins_named(name.text, Style::question);
  return questions.empty() ? nullptr
                           : builder_.node({.op = questions.front()->op, .where = name.where});
}

Expr ExpressionParser::parse_question(const Builtin& row, text::Position where) {
  Expression question{.op = row.op, .where = where};
  const auto names_player = [&] {
    return (tokens_.peek().is("first") || tokens_.peek().is("second")) && tokens_.peek(1).is(")");
  };
  if (!tokens_.peek().is(")") &&
      !(names_player() && scope_.find(tokens_.peek().text, game_) == nullptr)) {
    bool has_clauses = false;
    question.operands = {builder_.as_position(parse_item(has_clauses))};
    if (tokens_.accept(",") && !names_player())
      tokens_.fail_here(
          "'first' or 'second'; a position of several values has brackets of its own, as in "
          "wins((a, b))");
  }
  if (names_player()) question.value = tokens_.take().is("second") ? 1 : 0;
  tokens_.expect(")");
  return builder_.node(std::move(question));
}

std::vector<Operand> ExpressionParser::parse_arguments() {
  std::vector<Operand> arguments;
  while (!tokens_.accept(")")) {
    bool has_clauses = false;
    arguments.push_back(parse_item(has_clauses));
    if (!tokens_.accept(",") && !tokens_.peek().is(")")) tokens_.fail_here("',' or ')'");
  }
  return arguments;
}

Expr ExpressionParser::parse_call() {
  const Token& name = tokens_.take();
  tokens_.expect("(");
  if (const Definition* found = scope_.find(name.text, game_);
      found != nullptr && found->function) {
    const Function& function = *found->function;
    const std::vector<Operand> arguments = parse_arguments();
    if (arguments.size() == function.parameters.size())
      return visible(written_out(function, arguments, name.where), name);
    tokens_.source().fail(
        name.where,
        fmt::format("{} takes {}, not {}", name.text,
                    text::counted(function.parameters.size(), "argument"), arguments.size()));
  }
  if (const auto questions = builtins_named(name.text, Style::question); !questions.empty())
    return parse_question(*questions.front(), name.where);
  if (name.is("scan")) return parse_scan(name.where);
  if (name.is("climb")) return parse_climb(name.where);
  std::vector<std::string> known = function_names();
  if (std::ranges::count(known, name.text) == 0) {
    if (name.text == being_defined_)
      tokens_.source().fail(name.where, text::quote(name.text) + " cannot call itself");
    for (const std::string& defined : scope_.names()) {
      const Definition* found = scope_.find(defined, game_);
      if (found != nullptr && found->function) known.push_back(defined);
    }
    tokens_.source().fail(name.where, "there is no function " + text::quote(name.text) +
                                          text::suggestion(name.text, known));
  }
  const std::vector<Operand> arguments = parse_arguments();
  const auto in_prelude = std::ranges::find(prelude(), name.text, &PreludeFunction::name);
  return in_prelude != prelude().end() ? call_prelude(*in_prelude, arguments, name.where)
                                       : call_builtin(name, arguments);
}

Expr ExpressionParser::call_builtin(const Token& name, const std::vector<Operand>& arguments) {
  const auto folds = builtins_named(name.text, Style::fold);
  const auto chained = builtins_named(name.text, Style::chained);
  if (!chained.empty() && arguments.size() >= 2) {
    Operand result = arguments.front();
    for (const Operand& next : std::span(arguments).subspan(1))
      result.expression = builder_.call(chained, {result, next}, name.where);
    return result.expression;
  }
  if (folds.empty())
    return builder_.call(builtins_named(name.text, Style::call), arguments, name.where);
  if (arguments.size() == 1 &&
      (arguments.front()->type.is_list() || !arguments.front()->type.is_known()))
    return builder_.fold(*folds.front(), arguments.front(), name.where);
  tokens_.source().fail(name.where,
                        fmt::format("{0} takes {1}one list, as in {0}(a) or {0}(... for k in 1..n)",
                                    name.text, chained.empty() ? "" : "at least 2 arguments, or "));
}

Expr ExpressionParser::call_prelude(const PreludeFunction& called,
                                    const std::vector<Operand>& arguments, text::Position where) {
  builder_.require_fit(called.name, called.signature, arguments, where);
  TokenStream tokens = prelude_tokens()[static_cast<std::size_t>(&called - prelude().data())];
  std::vector<std::string> parameters = take_parameters(tokens);
  const auto outer_place =
      std::exchange(builder_.forced_place, builder_.forced_place.value_or(where));
  Expression result = *written_out({std::move(parameters), tokens, {}}, arguments, where);
  builder_.forced_place = outer_place;
  PreludeCall written{called.name};
  for (const Operand& argument : arguments) written.arguments.push_back(argument.expression);
  result.written_as = std::make_shared<const PreludeCall>(std::move(written));
  return builder_.node(std::move(result));
}

Expr ExpressionParser::written_out(const Function& function, const std::vector<Operand>& arguments,
                                   text::Position where) {
  const TokenStream outer_tokens = std::exchange(tokens_, function.body);
  const Scope outer_scope = std::exchange(scope_, function.scope);
  const std::function<Expr(std::size_t)> from = [&](std::size_t next) -> Expr {
    if (next == arguments.size()) return parse().expression;
    return builder_.with_named(arguments[next].expression, function.parameters[next], where,
                               [&](const Expr& value) {
                                 define({function.parameters[next], value});
                                 return from(next + 1);
                               });
  };
  Expr result = from(0);
  tokens_ = outer_tokens;
  scope_ = outer_scope;
  return result;
}

}  // namespace referee::rules
