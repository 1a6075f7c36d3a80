// The part of Translator that writes statements: folds, moves and sums all become loops.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "codegen/translator.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::codegen {

using analysis::repeating_range;
using rules::make;

namespace {

const char* unless_used(const std::string& name, const std::string& code) {
  return mentions(code, name) ? "" : "[[maybe_unused]] ";
}

}  // namespace

Translator::Piece Translator::fold(const Expr& expression) {
  const Op op = expression->op;
  const Expr& element = expression->operands[0];
  if (op == Op::bind) return binding(expression);
  if (op == Op::scan || op == Op::climb) return carrying_fold(expression);
  if (op == Op::any || op == Op::all) {
    const bool is_any = op == Op::any;
    const std::string body = loops(expression->clauses, [&] {
      return fmt::format("if ({}) return {};\n",
                         text(is_any ? element : make(Op::logical_not, {element})), is_any);
    });
    return {fmt::format("[&] {{\n{}return {};\n}}()", body, !is_any)};
  }
  const int depth = expression->type.depth;
  const Width width = depth > 0 ? item_width_of(expression) : width_of(expression);
  const std::string type = type_name(width, depth);
  const std::string total = identifiers_.take(op == Op::collect ? "items" : "total");
  const std::string body =
      loops(expression->clauses, [&] { return fold_step(expression, total, width); });
  identifiers_.release(total);

  const std::string_view start = op == Op::count ? "0" : expression->builtin->cpp->start;
  std::string code = fmt::format("{0} {1}{2}{3};\n{4}return {1};\n", type, total,
                                 start.empty() ? "" : " = ", start, body);
  if (start.empty() && op != Op::collect) {
    checks_ += is_checked() ? 1 : 0;
    const std::string check =
        is_checked() ? fmt::format("{}({}.has_value());\n", support_.use("require"), total) : "";
    code = fmt::format("std::optional<{0}> {1};\n{2}{3}return {1}.value();\n", type, total, body,
                       check);
  }
  return {.text = "[&] {\n" + code + "}()", .width = width, .depth = depth};
}

std::string Translator::fold_step(const Expr& fold, const std::string& total, Width width) {
  const Expr& element = fold->operands[0];
  const int depth = element->type.depth;
  const std::string next = identifiers_.take("candidate");
  const std::string item = as_type(piece(element), width, depth, element).text;
  identifiers_.release(next);
  if (fold->op == Op::count) return fmt::format("if ({}) ++{};\n", item, total);
  if (fold->op == Op::collect) return fmt::format("{}.push_back({});\n", total, item);
  const rules::Cpp& step = fold->builtin->cpp;
  if (!step.sign.empty() && (step.function.empty() || width != Width::wide || !is_checked()))
    return fmt::format("{} {}= {};\n", total, step.sign, item);
  const std::string function = function_for(step, width);
  if (!step.start.empty()) return fmt::format("{0} = {1}({0}, {2});\n", total, function, item);
  return fmt::format("const {1} {2} = {4};\n{0} = {0} ? {3}(*{0}, {2}) : {2};\n", total,
                     type_name(width, depth), next, function, item);
}

Translator::Piece Translator::carrying_fold(const Expr& expression) {
  const bool is_scan = expression->op == Op::scan;
  const Width width = width_of(expression);
  const std::size_t slot = *expression->clauses.front().slot;
  const Expr& source = is_scan ? rules::start_of_scan(*expression)
                               : expression->clauses.front().expression->operands[0];
  const std::string values = identifiers_.take("values");
  const std::string row = identifiers_.take("row");
  const std::string name = identifiers_.take(game_.name_of(slot));
  const std::string given = is_scan ? text(source) : value(source);
  names_[slot] = name;
  widths_[slot] = width;
  Bounds outer = bounds_;
  bounds_.slot(slot) = outer.of(expression);
  const Statements step = [&] {
    const std::string next = text(expression->operands[0]);
    return fmt::format("{}.push_back({}{});\n", values, is_scan ? name + " = " : "", next);
  };
  const std::string body =
      is_scan ? loops(std::span(expression->clauses).subspan(1), step) : repeatedly(step);
  bounds_ = std::move(outer);
  for (const std::string& taken : {values, row, name}) identifiers_.release(taken);

  const std::string list = type_name(width, 1);
  std::string code;
  if (is_scan) {
    code = fmt::format("{0} {1} = {2};\n{3} {4}{{{1}}};\n{5}", type_name(width), name, given, list,
                       values, body);
  } else {
    checks_ += is_checked() ? 1 : 0;
    const std::string check =
        is_checked()
            ? fmt::format("{}({}_place >= 0 && {}_place < static_cast<Wide>({}.size()));\n",
                          support_.use("require"), row, row, values)
            : "";
    code = fmt::format(
        "{0} {1};\nfor (const auto& {2} : {3}) {{\n{0} {4};\nfor (const auto {2}_place : {2}) "
        "{{\n{5}{4}.push_back({1}[static_cast<std::size_t>({2}_place)]);\n}}\n{6}}}\n",
        list, values, row, given, name, check, body);
  }
  return {
      .text = fmt::format("[&] {{\n{}return {};\n}}()", code, values), .width = width, .depth = 1};
}

Translator::Piece Translator::binding(const Expr& expression) {
  const rules::Clause& clause = expression->clauses.front();
  const std::size_t slot = *clause.slot;
  const std::string name = identifiers_.take(game_.name_of(slot));
  const Piece argument = piece(clause.expression->operands[0]);
  names_[slot] = name;
  widths_[slot] = argument.width;
  if (argument.is_view) views_.insert(slot);
  Piece result;
  const std::string body =
      under(clause, [&] { return (result = piece(expression->operands[0])).text; });
  identifiers_.release(name);
  views_.erase(slot);
  return {.text = fmt::format("[&] {{\n{}const auto& {} = {};\nreturn {};\n}}()",
                              unless_used(name, body), name, argument.text, body),
          .width = result.width,
          .depth = result.depth,
          .is_lasting = result.is_view,
          .is_view = result.is_view};
}

std::string Translator::repeatedly(const Statements& body) {
  const bool outer = std::exchange(is_repeated_, true);
  std::string code = body();
  is_repeated_ = outer;
  return code;
}

std::string Translator::under(const rules::Clause& clause, const Statements& body) {
  Bounds outer = bounds_;
  bounds_.enter(clause);
  std::string code = body();
  bounds_ = std::move(outer);
  return code;
}

std::string Translator::branches(const Expr& choice,
                                 const std::function<std::string(const Expr&)>& body) {
  const auto& operands = choice->operands;
  const std::string condition = text(operands[0]);
  const std::string yes = under({.expression = operands[0]}, [&] { return body(operands[1]); });
  const std::string no = under({.expression = make(Op::logical_not, {operands[0]})},
                               [&] { return body(operands[2]); });
  if (operands[2]->op == Op::choose && no.starts_with("if ("))
    return fmt::format("if ({}) {{\n{}}} else {}", condition, yes, no);
  return fmt::format("if ({}) {{\n{}}} else {{\n{}}}\n", condition, yes, no);
}

std::string Translator::range_head(const std::string& name, Width width, const Expr& range) {
  const std::string start =
      fmt::format("{} {} = {}", type_name(width), name, text(range->operands[0]));
  const bool is_dear = rules::any_node(range->operands[1], [](const Expr& node) {
    return node->form == rules::Form::fold || node->asks || node->op == Op::isqrt ||
           (node->type.is_list() && node->op != Op::variable);
  });
  // A compiler must assume that writing to a table changes the values that were read.
  if (!is_dear && (!is_native() || range->operands[1]->op == Op::number))
    return fmt::format("{0}; {1} <= {2}; ++{1}", start, name,
                       piece(range->operands[1]).within(Level::sum));
  return fmt::format("{0}, {2} = {3}; {1} <= {2}; ++{1}", start, name,
                     identifiers_.take("last_" + name), text(range->operands[1]));
}

Translator::Piece Translator::container(const Expr& set) {
  const auto is_integer = [](const Expr& item) { return item->type == rules::Type::integer; };
  if (set->op != Op::members || set->operands.empty() ||
      !std::ranges::all_of(set->operands, is_integer)) {
    Piece list = piece(set);
    return list.is_view ? list : as_type(list, list.width, std::max(list.depth, 1), set);
  }
  // The members of a braced list must have one type.
  std::vector<Piece> members;
  Width width = Width::small;
  for (const Expr& member : set->operands)
    width = std::max(width, members.emplace_back(piece(member)).width);
  std::string list;
  for (const Piece& member : members)
    list += (list.empty() ? "" : ", ") + member.at_least(width).text;
  return {.text = "{" + list + "}", .width = width, .depth = 1};
}

std::string Translator::loop(std::size_t slot, const Expr& set, const Statements& body) {
  if (set->op == Op::choose && set->operands[1]->type == set->operands[2]->type)
    return branches(set, [&](const Expr& chosen) { return loop(slot, chosen, body); });
  const std::string name = identifiers_.take(game_.name_of(slot));
  const auto inside = [&](Width width) {
    names_[slot] = name;
    widths_[slot] = width;
    std::string code = under({slot, set}, [&] { return repeatedly(body); });
    identifiers_.release(name);
    return code;
  };
  if (set->op == Op::range) {
    const Width width = std::max(width_of(set->operands[0]), width_of(set->operands[1]));
    const std::string head = range_head(name, width, set);
    return fmt::format("for ({}) {{\n{}}}\n", head, inside(width));
  }
  if (set->op == Op::set_bits) {
    const std::string rest = identifiers_.take("bits");
    const std::string mask = text(set->operands[0]);
    const std::string code = inside(Width::narrow);
    identifiers_.release(rest);
    return fmt::format(
        "for (long long {0} = {1}; {0} != 0; {0} &= {0} - 1) {{\n{2}const long long {3} = "
        "__builtin_ctzll({0});\n{4}}}\n",
        rest, mask, unless_used(name, code), name, code);
  }
  const bool finds_number = set->op == Op::where && width_of(set->operands[1]) != Width::wide;
  if (const auto index = finds_number ? prepared_index(set->operands[0]) : std::nullopt) {
    const std::string head =
        fmt::format("long long {0} = {1}.first({2}, {3}); {0} >= 0; {0} = {1}.next({2}, {0})", name,
                    *index, piece(set->operands[0]).text, text(set->operands[1]));
    return fmt::format("for ({}) {{\n{}}}\n", head, inside(Width::narrow));
  }
  if (set->form == rules::Form::call && spelling_of(set).is_walk) {
    const std::string walk = identifiers_.take("walk");
    const Piece made = call(set);
    const std::string code = inside(made.width);
    identifiers_.release(walk);
    return fmt::format(
        "for (auto {0} = {1}; {0}.next();) {{\n{2}const auto& {3} = {0}.item;\n{4}}}\n", walk,
        made.text, unless_used(name, code), name, code);
  }
  if (set->type.depth == 1) require_ascii(set);
  const Piece list = container(set);
  const bool holds_lists = list.depth > 1;
  const Width width = holds_lists ? list.width : width_of(set);
  if (holds_lists && list.is_view) views_.insert(slot);
  const std::string code = inside(width);
  views_.erase(slot);
  return fmt::format("for ({}const {} {} : {}) {{\n{}}}\n", unless_used(name, code),
                     holds_lists ? "auto&" : type_name(width), name, list.text, code);
}

std::string Translator::named(const rules::Clause& binding, const Statements& body) {
  const std::size_t slot = *binding.slot;
  const Expr& source = binding.expression->operands[0];
  const Piece value = piece(source);
  const std::string name = names_[slot] = identifiers_.take(game_.name_of(slot));
  const Width width = widths_[slot] = value.depth > 0 ? value.width : width_of(source);
  if (value.is_view) views_.insert(slot);
  const std::string code = under(binding, body);
  views_.erase(slot);
  identifiers_.release(name);
  const std::string type = value.depth == 0   ? type_name(width)
                           : value.is_lasting ? "auto&"
                                              : "auto";
  return fmt::format("{}const {} {} = {};\n{}", unless_used(name, code), type, name, value.text,
                     code);
}

std::string Translator::loops(std::span<const rules::Clause> clauses, const Statements& body) {
  const std::string code = loops_in_block(clauses, body);
  return !clauses.empty() && analysis::is_binding(clauses.front()) ? "{\n" + code + "}\n" : code;
}

std::string Translator::loops_in_block(std::span<const rules::Clause> clauses,
                                       const Statements& body) {
  if (clauses.empty()) return body();
  rules::Clause clause = clauses.front();
  for (clauses = clauses.subspan(1); !clause.slot && !clauses.empty() && !clauses.front().slot;
       clauses = clauses.subspan(1))
    clause.expression = make(Op::logical_and, {clause.expression, clauses.front().expression});
  const Statements rest = [&] { return loops_in_block(clauses, body); };
  if (analysis::is_binding(clause)) return named(clause, rest);
  if (clause.slot) return loop(*clause.slot, clause.expression, rest);
  const std::string condition = text(clause.expression);
  return fmt::format("if ({}) {{\n{}}}\n", condition, under(clause, rest));
}

std::string Translator::for_each_part(const Expr& position, const PartStatements& body,
                                      const Expr& is_odd) {
  const auto parts_of = [&](const Expr& inner) { return for_each_part(inner, body, is_odd); };
  if (position->op == Op::part) return body(position, is_odd);
  if (position->op == Op::choose) return branches(position, parts_of);
  if (position->op == Op::side_by_side) {
    std::string code;
    for (const Expr& inner : position->operands) code += parts_of(inner);
    return code;
  }
  const Expr& element = position->operands[0];
  const Expr range = repeating_range(position);
  if (!range) return loops(position->clauses, [&] { return parts_of(element); });

  const Expr& first = range->operands[0];
  const Expr& last = range->operands[1];
  const bool is_from_one = first->op == Op::number && first->value == 1;
  const Expr parity =
      make(Op::modulo, {is_from_one ? last : make(Op::subtract, {last, first}), rules::number(2)});
  const Expr odd_count = make(Op::equal, {parity, rules::number(is_from_one ? 1 : 0)});
  return loops(std::span(position->clauses).first(position->clauses.size() - 1), [&] {
    std::vector<rules::Clause> is_not_empty;
    if (bounds_.largest_gap(first, last) > 0)
      is_not_empty.push_back({.expression = make(Op::less_equal, {first, last})});
    return loops(is_not_empty, [&] {
      return for_each_part(element, body,
                           is_odd ? make(Op::logical_and, {is_odd, odd_count}) : odd_count);
    });
  });
}

}  // namespace referee::codegen
