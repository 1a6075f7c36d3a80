#include "format/input_format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include <ranges>
#include "rules/builtins/builtin.hpp"
#include "rules/printer.hpp"

namespace referee::format {
namespace {

using rules::short_spelling;

std::string describe(const Range& range) {
  return range.low.text() + ".." + range.high.text();
}

std::string describe(const Field& field, bool in_repeated_line) {
  const std::string values =
      (field.promise == Promise::distinct ? " distinct in " : " in ") + field.limits_text();
  switch (field.shape) {
    case Shape::integer:
      return field.name + values;
    case Shape::list:
    case Shape::loose:
      if (in_repeated_line) return field.name + values;
      return fmt::format("{}[{}]{}", field.name, field.length.text(), values);
    case Shape::grid:
      return fmt::format("{} rows of {}[{}]{}", field.length.text(), field.name, field.width.text(),
                         values);
    case Shape::rest:
      return fmt::format("{}[up to {}]{}", field.name, field.length.text(), values);
    case Shape::typed:
      if (!field.is_list_on_line) return field.name + values;
      return fmt::format("{}[{}{}]{}", field.name,
                         field.shortest ? field.shortest->text() + ".." : "",
                         field.items_on_line().text(), values);
    case Shape::sheet:
      break;
  }
  const std::string rows =
      fmt::format("{} rows of {} cells", field.length.text(), field.width.text());
  if (field.cells.per_character == 1) return rows + " from " + field.cells.alphabet;
  return fmt::format("{}, {} to a character", rows, field.cells.per_character);
}

std::string describe_framing(const InputFormat& format) {
  switch (format.framing) {
    case Framing::until_eof:
      return "cases until eof";
    case Framing::until_zero:
      return "cases until 0";
    case Framing::counted:
      return "cases counted in " + describe(format.case_count);
    case Framing::one:
      break;
  }
  return "cases one";
}

}  // namespace

Quantity::Quantity(Int128 constant) : text_(short_spelling(constant)), constant_(constant) {}

Quantity::Quantity(std::string text, std::function<Int128(const Case&)> evaluate,
                   std::vector<std::size_t> fields,
                   std::function<Int128(const Case&)> evaluate_again)
    : text_(std::move(text)),
      evaluate_(std::move(evaluate)),
      evaluate_again_(std::move(evaluate_again)),
      fields_(std::move(fields)) {}

bool Quantity::uses(std::size_t field) const {
  return std::ranges::find(fields_, field) != fields_.end();
}

Quantity Quantity::of_field(std::string name, std::size_t field) {
  Quantity made(std::move(name), [field](const Case& so_far) { return so_far.integer(field); },
                {field});
  made.tree_ = rules::variable(field);
  return made;
}

rules::Expr Quantity::tree() const {
  if (is_constant()) return rules::number(constant_);
  if (!tree_) throw std::logic_error("a format without rules has no tree for " + text_);
  return tree_;
}

Quantity Quantity::combined(rules::Op op, const Quantity& one, const Quantity& other,
                            Int128 (*combine)(Int128, Int128)) {
  const rules::Expr tree = rules::make(op, {one.tree(), other.tree()});
  const auto spelt = [](const Quantity& operand) {
    return operand.tree()->op == rules::Op::subtract ? "(" + operand.text_ + ")" : operand.text_;
  };
  Quantity made(
      fmt::format("{} {} {}", spelt(one), tree->builtin->name, spelt(other)),
      [=](const Case& so_far) { return combine(one.in(so_far), other.in(so_far)); },
      tree->free_slots);
  made.tree_ = tree;
  return made;
}

Quantity operator*(const Quantity& one, const Quantity& other) {
  return Quantity::combined(rules::Op::multiply, one, other,
                            [](Int128 a, Int128 b) { return a * b; });
}

Quantity operator-(const Quantity& one, const Quantity& other) {
  return Quantity::combined(rules::Op::subtract, one, other,
                            [](Int128 a, Int128 b) { return a - b; });
}

rules::Type Field::type() const {
  if (shape == Shape::typed) return is_repeated ? type_on_line().list() : type_on_line();
  if (shape == Shape::sheet) return rules::Type::text.list();
  return is_integer() ? rules::Type::integer : rules::Type::integers;
}

std::vector<std::size_t> argument_fields(const InputFormat& format) {
  std::vector<std::size_t> fields;
  for (const std::string& name : format.signature.value().parameters)
    fields.push_back(std::ranges::find(format.fields, name, &Field::name) - format.fields.begin());
  return fields;
}

bool is_item_before(const Value& one, const Value& other) {
  if (const auto* word = std::get_if<std::string>(&one))
    return *word < std::get<std::string>(other);
  return std::get<Int128>(one) < std::get<Int128>(other);
}

bool Field::limits_use_any(std::size_t first, std::size_t end) const {
  return std::ranges::any_of(std::views::iota(first, end), [&](std::size_t earlier) {
    return limits.low.uses(earlier) || limits.high.uses(earlier) ||
           (members && std::ranges::count(members->fields, earlier) > 0);
  });
}

std::string Field::limits_text() const {
  return members ? members->text : describe(limits);
}

const Guarantee* broken_guarantee(const InputFormat& format, const Case& tested) {
  const auto found = std::ranges::find_if(
      format.guarantees, [&](const Guarantee& each) { return !each.holds(tested); });
  return found == format.guarantees.end() ? nullptr : &*found;
}

std::string describe(const InputFormat& format) {
  std::vector<std::string> parts;
  std::span<const Field> fields = format.fields;
  for (const Line& line : format.lines) {
    std::vector<std::string> names;
    for (const Field& field : fields.first(line.field_count)) {
      names.push_back(describe(field, line.repeats.has_value()));
    }
    fields = fields.subspan(line.field_count);
    const std::string repeats = line.repeats ? line.repeats->text() + " lines of " : "";
    parts.push_back(fmt::format("{}{}", repeats, fmt::join(names, ", ")));
  }
  parts.push_back(describe_framing(format));
  if (format.shares_first_line) {
    parts.back() += ", " + parts.front();
    parts.erase(parts.begin());
  }
  for (const Field& field : format.fields) {
    if (!field.total) continue;
    parts.push_back(fmt::format("total {} <= {}", field.name, short_spelling(*field.total)));
  }
  for (const auto& [amount, most] : format.totals)
    parts.push_back(fmt::format("total {} <= {}", amount.text(), short_spelling(most)));
  for (const Guarantee& guarantee : format.guarantees) parts.push_back("promise " + guarantee.text);
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace referee::format
