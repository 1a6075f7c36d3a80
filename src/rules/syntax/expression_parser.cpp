#include "rules/syntax/expression_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rules/parser.hpp"
#include "text/display.hpp"

namespace referee::rules {
namespace {

using Kind = Token::Kind;

constexpr std::array<std::string_view, 7> kReserved{"for", "if", "in", "and", "or", "not", "xor"};
constexpr std::array kTypeNames{"a number", "a condition", "a set", "a position"};

bool is_name(const Token& token) {
  return token.kind == Kind::word && std::ranges::find(kReserved, token.text) == kReserved.end();
}

const InfixOperator* infix_at(const TokenStream& tokens) {
  const Token& token = tokens.peek(tokens.peek().is("not") && tokens.peek(1).is("in") ? 1 : 0);
  const auto* found = std::ranges::find_if(
      kInfixOperators, [&](const InfixOperator& infix) { return token.is(infix.spelling); });
  return found == kInfixOperators.end() ? nullptr : found;
}

}  // namespace

const Token& ExpressionParser::take_name() {
  if (!is_name(tokens_.peek())) tokens_.fail_here("a name");
  return tokens_.take();
}

std::size_t ExpressionParser::add_variable(const Token& name, Role role, std::size_t index) {
  if (game_.variables.size() == kMaxVariables) {
    tokens_.source().refuse(name.where, fmt::format("the limit is {} variables", kMaxVariables));
  }
  game_.variables.push_back({name.text, role, index});
  return game_.variables.size() - 1;
}

void ExpressionParser::define(const std::string& name, Expr meaning) {
  if (names_.size() == 4 * kMaxVariables) {
    tokens_.source().refuse(tokens_.peek().where, "there are too many names");
  }
  names_.push_back({name, std::move(meaning)});
}

void ExpressionParser::define(std::size_t slot) {
  const Op op = game_.variables[slot].role == Role::input_list ? Op::list : Op::variable;
  define(game_.name_of(slot), make({.op = op, .slot = slot}));
}

Expr ExpressionParser::find(const std::string& name) const {
  Expr input;
  for (std::size_t index = names_.size(); index-- > 0;) {
    if (names_[index].name != name) continue;
    const Expr& meaning = names_[index].meaning;
    const bool own_name = (meaning->op == Op::variable || meaning->op == Op::list) &&
                          game_.name_of(meaning->slot) == name;
    if (!own_name || game_.variables[meaning->slot].role == Role::loop) return meaning;
    // The state hides what is read, whichever came first.
    if (!game_.is_state(meaning->slot)) {
      if (!input) input = meaning;
    } else if (state_visible_) {
      return meaning;
    }
  }
  return input;
}

void ExpressionParser::require(Type type, const Expr& expression, text::Position where) const {
  if (expression->type == type) return;
  std::string advice;
  if (type == Type::condition && expression->type == Type::integer) {
    advice = "; compare it, as in 'x != 0'";
  } else if (type == Type::integer && expression->type == Type::condition) {
    advice = "; turn it into one with 'c ? 1 : 0'";
  } else if (type == Type::integer && expression->op == Op::list) {
    advice = fmt::format("; pick one value, as in '{}[0]'", game_.name_of(expression->slot));
  }
  tokens_.source().fail(where, fmt::format("found {}, expected {}{}",
                                           kTypeNames[static_cast<std::size_t>(expression->type)],
                                           kTypeNames[static_cast<std::size_t>(type)], advice));
}

Expr ExpressionParser::checked(Expression expression) const {
  Expr made = make(std::move(expression));
  if (made->depth > kMaxDepth) {
    tokens_.source().refuse(made->where,
                            fmt::format("the limit on nesting is {} levels", kMaxDepth));
  }
  if (made->size > kMaxTerms) {
    tokens_.source().refuse(
        made->where, fmt::format("the limit is {} terms, with each 'let' written out", kMaxTerms));
  }
  return made;
}

Expr ExpressionParser::parse(Type type, Precedence loosest) {
  const text::Position start = tokens_.peek().where;
  Expr parsed = parse(loosest);
  if (tokens_.peek().is("=")) tokens_.fail_here("an operator");
  require(type, parsed, start);
  return parsed;
}

Expr ExpressionParser::parse(Precedence loosest) {
  if (++nesting_ > kMaxDepth) {
    tokens_.source().refuse(tokens_.peek().where,
                            fmt::format("the limit on nesting is {} levels", kMaxDepth));
  }
  const text::Position start = tokens_.peek().where;
  Expr parsed = parse_infix(loosest);
  if (loosest == Precedence::choice && tokens_.peek().is("?")) parsed = parse_choice(parsed, start);
  --nesting_;
  return parsed;
}

Expr ExpressionParser::parse_infix(Precedence loosest) {
  const text::Position start = tokens_.peek().where;
  Expr left = parse_operand(loosest);
  for (const InfixOperator* infix = nullptr;
       (infix = infix_at(tokens_)) != nullptr && infix->precedence >= loosest;) {
    if (infix->precedence == Precedence::comparison) {
      left = parse_comparisons(std::move(left), start);
      continue;
    }
    const Type type = infix->precedence < Precedence::negation ? Type::condition : Type::integer;
    require(type, left, start);
    const text::Position where = tokens_.take().where;
    // `**` groups to the right, and its exponent may have a sign.
    const Expr right =
        parse(type, infix->op == Op::power ? Precedence::minus : tighter_than(infix->precedence));
    left = checked({.op = infix->op, .operands = {left, right}, .where = where});
  }
  return left;
}

Expr ExpressionParser::parse_comparisons(Expr left, text::Position left_start) {
  Expr all_hold;
  for (const InfixOperator* infix = nullptr;
       (infix = infix_at(tokens_)) != nullptr && infix->precedence == Precedence::comparison;) {
    const bool negated = tokens_.accept("not");
    const text::Position where = tokens_.take().where;
    const bool tests_equality = infix->op == Op::equal || infix->op == Op::not_equal;
    // Two conditions may be equal or differ, but have no order.
    const Type type = tests_equality && left->type == Type::condition ? left->type : Type::integer;
    require(type, left, left_start);
    left_start = tokens_.peek().where;
    const Expr right = parse(infix->op == Op::member ? Type::set : type, Precedence::range);

    Expr holds = checked({.op = infix->op, .operands = {left, right}, .where = where});
    if (negated) holds = checked({.op = Op::logical_not, .operands = {holds}, .where = where});
    all_hold = all_hold
                   ? checked({.op = Op::logical_and, .operands = {all_hold, holds}, .where = where})
                   : holds;
    left = right;
  }
  return all_hold;
}

Expr ExpressionParser::parse_choice(const Expr& condition, text::Position start) {
  require(Type::condition, condition, start);
  const text::Position where = tokens_.take().where;
  Expr if_so = parse();
  tokens_.expect(":");
  const text::Position second_start = tokens_.peek().where;
  Expr if_not = parse();
  if (if_so->type == Type::position || if_not->type == Type::position) {
    if_so = as_position(if_so, where);
    if_not = as_position(if_not, second_start);
  }
  require(if_so->type, if_not, second_start);
  return checked({.op = Op::choose, .operands = {condition, if_so, if_not}, .where = where});
}

Expr ExpressionParser::parse_operand(Precedence loosest) {
  const Token& token = tokens_.peek();
  if (loosest <= Precedence::negation && tokens_.accept("not")) {
    const Expr operand = parse(Type::condition, Precedence::negation);
    return checked({.op = Op::logical_not, .operands = {operand}, .where = token.where});
  }
  if (tokens_.accept("-")) {
    const Expr operand = parse(Type::integer, Precedence::minus);
    if (operand->op == Op::number) return make({.value = -operand->value, .where = token.where});
    return checked({.op = Op::negate, .operands = {operand}, .where = token.where});
  }
  if (token.kind == Kind::number) {
    return make({.value = integer_value(tokens_.take(), tokens_.source()), .where = token.where});
  }
  if (tokens_.accept("{")) {
    return checked({.op = Op::members, .operands = parse_integers("}"), .where = token.where});
  }
  if (token.is("(")) return parse_brackets();
  if (token.is("[")) return parse_sum();
  if ((is_name(token) || token.is("xor")) && tokens_.peek(1).is("(")) return parse_call();
  if (!is_name(token)) tokens_.fail_here("an expression");
  return parse_name();
}

Expr ExpressionParser::parse_name() {
  const Token& name = tokens_.take();
  Expr meaning = find(name.text);
  if (!meaning && (name.text == "true" || name.text == "false")) return truth(name.text == "true");
  const auto is_state = [&](std::size_t slot) { return game_.is_state(slot); };
  const bool names_state = std::ranges::any_of(
      game_.state, [&](std::size_t slot) { return game_.name_of(slot) == name.text; });
  if (!state_visible_ && (meaning ? uses(meaning, is_state) : names_state)) {
    tokens_.source().fail(
        name.where,
        text::quote(name.text) + " depends on the state, but only what is read can be used here");
  }
  if (!meaning) {
    std::vector<std::string> known(names_.size());
    std::ranges::transform(names_, known.begin(), &Name::name);
    tokens_.source().fail(name.where, text::quote(name.text) + " is not defined" +
                                          text::suggestion(name.text, known));
  }
  if (!tokens_.accept("[")) return meaning;
  if (meaning->op != Op::list) {
    tokens_.source().fail(name.where, text::quote(name.text) + " is not a list that was read");
  }
  const Expr index = parse(Type::integer);
  tokens_.expect("]");
  return checked(
      {.op = Op::element, .operands = {index}, .slot = meaning->slot, .where = name.where});
}

std::vector<Expr> ExpressionParser::parse_integers(std::string_view closer) {
  std::vector<Expr> integers;
  while (!tokens_.accept(closer)) {
    integers.push_back(parse(Type::integer));
    if (!tokens_.accept(",") && !tokens_.peek().is(closer)) {
      tokens_.fail_here(fmt::format("',' or '{}'", closer));
    }
  }
  return integers;
}

Expr ExpressionParser::parse_call() {
  const Token& name = tokens_.take();
  const auto* function = std::ranges::find(kFunctions, name.text, &Function::name);
  if (function == kFunctions.end()) {
    std::vector<std::string> known;
    known.reserve(kFunctions.size());
    for (const Function& each : kFunctions) known.emplace_back(each.name);
    tokens_.source().fail(name.where, "there is no function " + text::quote(name.text) +
                                          text::suggestion(name.text, known));
  }
  tokens_.expect("(");
  if (function->arguments == 0) return parse_fold(name, function->op);

  const std::vector<Expr> arguments = parse_integers(")");
  if (arguments.size() < function->arguments ||
      (arguments.size() > function->arguments && !function->takes_more)) {
    tokens_.source().fail(
        name.where,
        fmt::format("{} takes {}{}, not {}", name.text, function->takes_more ? "at least " : "",
                    text::counted(function->arguments, "argument"), arguments.size()));
  }
  const auto first_extra = arguments.begin() + static_cast<std::ptrdiff_t>(function->arguments);
  Expr call = checked(
      {.op = function->op, .operands = {arguments.begin(), first_extra}, .where = name.where});
  for (auto extra = first_extra; extra != arguments.end(); ++extra) {
    call = checked({.op = function->op, .operands = {call, *extra}, .where = name.where});
  }
  return call;
}

Expr ExpressionParser::parse_fold(const Token& name, Op op) {
  const text::Position start = tokens_.peek().where;
  auto [element, clauses] = parse_generator();
  if (clauses.empty())
    tokens_.fail_here(fmt::format("'for', as in {}(... for k in 1..n)", name.text));
  tokens_.expect(")");
  // Of numbers, count gives how many there are.
  if (op == Op::count && element->type == Type::integer) element = truth(true);
  require(op == Op::sum || op == Op::xor_all ? Type::integer : Type::condition, element, start);
  return checked(
      {.op = op, .operands = {element}, .clauses = std::move(clauses), .where = name.where});
}

Expr ExpressionParser::parse_brackets() {
  const text::Position where = tokens_.take().where;
  const text::Position start = tokens_.peek().where;
  Expr first = parse();
  if (!tokens_.accept(",")) {
    tokens_.expect(")");
    return first;
  }
  require(Type::integer, first, start);
  std::vector<Expr> values = parse_integers(")");
  values.insert(values.begin(), first);
  return as_position(checked({.op = Op::part, .operands = std::move(values), .where = where}),
                     where);
}

Expr ExpressionParser::parse_sum() {
  const text::Position where = tokens_.take().where;
  std::vector<Expr> parts;
  while (!tokens_.accept("]")) {
    const text::Position start = tokens_.peek().where;
    auto [element, clauses] = parse_generator();
    element = as_position(element, start);
    parts.push_back(clauses.empty() ? element
                                    : checked({.op = Op::comprehension,
                                               .operands = {element},
                                               .clauses = std::move(clauses),
                                               .where = where}));
    if (!tokens_.accept(",") && !tokens_.peek().is("]")) tokens_.fail_here("',' or ']'");
  }
  if (parts.size() == 1) return parts.front();
  return checked({.op = Op::side_by_side, .operands = std::move(parts), .where = where});
}

Expr ExpressionParser::as_position(const Expr& expression, text::Position where) {
  if (game_.state.empty())
    tokens_.source().fail(where, "a position needs a 'state' line before it");
  if (expression->op == Op::list) {
    const std::size_t each = add_variable({.text = "each", .where = where}, Role::loop);
    return checked({.op = Op::comprehension,
                    .operands = {as_position(variable(each), where)},
                    .clauses = {{each, expression}},
                    .where = where});
  }
  Expr position = expression->type == Type::integer
                      ? checked({.op = Op::part, .operands = {expression}, .where = where})
                      : expression;
  require(Type::position, position, where);
  if (position->op == Op::part && position->operands.size() != game_.state.size()) {
    tokens_.source().fail(
        where, fmt::format("found {}, expected {}, one for each state variable{}",
                           text::counted(position->operands.size(), "value"), game_.state.size(),
                           game_.state.size() == 1 ? "; write a sum of parts as [a, b]" : ""));
  }
  return position;
}

/// How far the element's first `for` or `if` is; 0 if it has none.
std::size_t ExpressionParser::distance_to_clauses() const {
  for (std::size_t ahead = 0, depth = 0;; ++ahead) {
    const Token& token = tokens_.peek(ahead);
    const bool closes = token.is(")") || token.is("]") || token.is("}");
    if (token.ends_statement() || (depth == 0 && (closes || token.is(",")))) return 0;
    if (depth == 0 && (token.is("for") || token.is("if"))) return ahead;
    if (closes) --depth;
    if (token.is("(") || token.is("[") || token.is("{")) ++depth;
  }
}

// The element is written first but uses the clauses' names, so it is parsed last.
ExpressionParser::Generator ExpressionParser::parse_generator() {
  const std::size_t distance = distance_to_clauses();
  if (distance == 0) return {parse(), {}};
  const std::size_t outer_names = names_.size();
  const std::size_t element_place = tokens_.place();
  tokens_.move_to(element_place + distance);
  std::vector<Clause> clauses = parse_clauses();
  const std::size_t end = tokens_.place();

  tokens_.move_to(element_place);
  Expr element = parse();
  if (tokens_.place() != element_place + distance) tokens_.fail_here("an operator, 'for' or 'if'");
  tokens_.move_to(end);
  names_.resize(outer_names);
  return {std::move(element), std::move(clauses)};
}

std::vector<Clause> ExpressionParser::parse_clauses() {
  std::vector<Clause> clauses;
  while (tokens_.peek().is("for") || tokens_.peek().is("if")) {
    if (clauses.size() == kMaxDepth) {
      tokens_.source().refuse(tokens_.peek().where,
                              fmt::format("the limit is {} clauses", kMaxDepth));
    }
    if (tokens_.take().is("if")) {
      clauses.push_back({std::nullopt, parse(Type::condition)});
      continue;
    }
    const Token& name = take_name();
    tokens_.expect("in");
    const text::Position start = tokens_.peek().where;
    const Expr set = parse();
    if (set->type == Type::position)
      tokens_.source().fail(start, "found a position, expected a set such as {1, 3, 4}");
    require(Type::set, set, start);
    const std::size_t slot = add_variable(name, Role::loop);
    clauses.push_back({slot, set});
    define(slot);
  }
  return clauses;
}

}  // namespace referee::rules
