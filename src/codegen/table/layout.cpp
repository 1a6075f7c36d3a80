#include "codegen/table/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/spans.hpp"

namespace referee::codegen {
namespace {

using analysis::Storage;
using analysis::Valuation;

// Native code takes larger sizes at run time, so that one compilation serves many cases.
constexpr Int128 kLargestNativeLiteral = 16;

std::string cell_type(const Plan& plan) {
  if (plan.flat().valuation == Valuation::outcome) return "Outcome";
  return plan.flat().valuation == Valuation::score ? "Score" : "Nimber";
}

}  // namespace

Layout::Layout(const Plan& planned, Translator& writer)
    : plan(planned),
      game(plan.game()),
      translator(writer),
      axes(plan.model->order.axes),
      cell(cell_type(plan)) {
  std::vector<Interval> box;
  for (const analysis::Extent& each : plan.model->region.extents) box.push_back(each.values);
  translator.set_state(box);
  plan.model->region.describe(game, translator.bounds());
  if (!axes.empty()) return;
  // A move changes the turn for all its options alike, and so they lie together.
  for (std::size_t index = 0; index < box.size(); ++index)
    axes.insert(game.state[index] == plan.flat().turn ? axes.begin() : axes.end(), {index});
}

std::string Layout::fixed_number(const Expr& value, const std::string& wanted) {
  const bool is_plain =
      value->op == Op::number
          ? !translator.is_native() || (value->value <= kLargestNativeLiteral && value->value >= 0)
          : value->op == Op::variable;
  return is_plain ? translator.text(value) : translator.prepare(value, wanted);
}

std::string Layout::low(Axis axis) {
  return fixed_number(extent(axis).low, "least_" + name(axis));
}

std::string Layout::high(Axis axis) {
  return fixed_number(extent(axis).high, "most_" + name(axis));
}

std::string Layout::size(Axis axis) {
  const Expr values = analysis::plus(analysis::minus(extent(axis).high, extent(axis).low), 1);
  return fixed_number(
      extreme_of(Op::max, values, rules::number(0), Bounds(game, translator.bounds().budget())),
      name(axis) + "_values");
}

std::string Layout::state(std::string_view prefix) const {
  std::string names;
  for (const std::size_t slot : game.state)
    names += fmt::format("{}{}{}", names.empty() ? "" : ", ", prefix, translator.name_of(slot));
  return names;
}

std::string Layout::position_type() const {
  std::string members;
  for (const std::size_t slot : game.state)
    members += fmt::format("{} {};\n", is_held_as_int(slot) ? "int" : translator.type_of(slot),
                           translator.name_of(slot));
  return "struct Position {\n" + members + "};\n\n";
}

bool Layout::is_held_as_int(std::size_t slot) const {
  return game.variables[slot].type == rules::Type::integer &&
         largest_magnitude(translator.bounds().slot(slot)) <= INT32_MAX;
}

std::string Layout::position() const {
  std::vector<std::string> values;
  values.reserve(game.state.size());
  for (const std::size_t slot : game.state)
    values.push_back(is_held_as_int(slot) ? "int(" + translator.name_of(slot) + ")"
                                          : translator.name_of(slot));
  return fmt::format("{{{}}}", fmt::join(values, ", "));
}

std::string Layout::array_of(std::string_view item) const {
  return fmt::format("{}<{}>", translator.is_native() ? "Array" : "std::vector", item);
}

std::string Layout::table_of(std::string_view item) {
  switch (plan.storage) {
    case Storage::array:
      return array_of(item);
    case Storage::hash:
      return translator.is_native()
                 ? fmt::format("{}<{}>", translator.support().use("HashTable"), item)
                 : fmt::format("std::unordered_map<long long, {}>", item);
    case Storage::tree:
      break;
  }
  return fmt::format("std::map<Key, {}>", item);
}

std::string Layout::emptying(std::string_view table) {
  const std::string clearing = fmt::format("{}.clear();\n", table);
  return plan.storage == Storage::array
             ? fmt::format("{}{}.resize({});\n", clearing, table, count(axes))
             : clearing;
}

bool Layout::keeps_few_rows(Axis axis) const {
  return plan.rows_needed != 0 && axis.index == axes.front().index;
}

std::string Layout::index(std::span<const Axis> some) {
  std::string text;
  for (const Axis axis : some) {
    std::string offset = name(axis);
    if (!rules::is_number(extent(axis).low, 0)) {
      const std::string least = low(axis);
      offset = least.starts_with('-') ? fmt::format("({} + {})", offset, least.substr(1))
                                      : fmt::format("({} - {})", offset, least);
    }
    if (keeps_few_rows(axis)) offset = fmt::format("({} & kept_rows)", offset);
    const bool is_sum = axis.index != some.front().index && axis.index != some[1].index;
    text = text.empty() ? offset
                        : fmt::format(fmt::runtime(is_sum ? "({}) * {} + {}" : "{} * {} + {}"),
                                      text, size(axis), offset);
  }
  return text.empty() ? "0" : text;
}

std::string Layout::count(std::span<const Axis> some) {
  std::string text;
  for (const Axis axis : some) {
    text += text.empty() ? "" : " * ";
    text += !keeps_few_rows(axis) ? size(axis)
            : translator.is_native()
                ? fmt::format("(kept_rows < 0 ? {} : kept_rows + 1)", size(axis))
                : "(kept_rows + 1)";
  }
  return text.empty() ? "1" : text;
}

std::string Layout::index_function() {
  if (plan.storage != Storage::tree) {
    const std::string rows =
        plan.rows_needed == 0 || translator.is_native()
            ? ""
            : fmt::format(
                  "// No move reaches back further, so the rows take turns in the table.\n"
                  "const long long kept_rows = {};\n\n",
                  plan.rows_needed - 1);
    return fmt::format("{}long long index_of({}) {{ return {}; }}\n\n", rows, parameters(),
                       index(axes));
  }
  std::vector<std::string> types;
  types.reserve(game.state.size());
  for (const std::size_t slot : game.state) types.push_back(translator.type_of(slot));
  return fmt::format("using Key = std::tuple<{}>;\n\nKey index_of({}) {{ return Key({}); }}\n\n",
                     fmt::join(types, ", "), parameters(), state());
}

std::string Layout::loops(std::size_t depth, bool has_box, const std::string& body) {
  std::string code = body;
  std::vector<Expr> relations = plan.model->region.relations;
  for (std::size_t level = axes.size(); level-- > 0;) {
    const Axis axis = axes[level];
    std::string first = has_box ? fmt::format("box_low[{}]", level) : low(axis);
    std::string last = has_box ? fmt::format("box_high[{}]", level) : high(axis);
    std::erase_if(relations, [&](const Expr& relation) {
      const std::size_t slot = game.state[axis.index];
      if (!rules::depends_on(relation, slot)) return false;
      const std::vector<analysis::Limit> limits = analysis::limits_in(relation, slot).value();
      for (const auto& [bound, is_upper] : limits) {
        std::string& end = is_upper ? last : first;
        end = translator.extreme(is_upper ? Op::min : Op::max, end, translator.text(bound));
      }
      return true;
    });
    if (level >= depth) continue;
    const bool is_free =
        has_box && plan.loop == analysis::Loop::sweep && level + 1 == axes.size() &&
        std::ranges::none_of(plan.moves,
                             [](const auto& move) { return move.window.has_value(); }) &&
        std::ranges::count(plan.model->order.axes_needed, axes.size()) == 0;
    const std::string& from = axis.ascends ? first : last;
    const std::string& to = axis.ascends ? last : first;
    // Its end must be plain for the compiler to make vectors of a loop.
    const std::string start = has_box ? fmt::format("{}, box_end{} = {}", from, level, to) : from;
    code = fmt::format(
        "{0}for (long long {1} = {2}; {1} {3} {4}; {5}{1}) {{\n{6}}}\n",
        is_free && plan.flat().valuation != Valuation::grundy ? "#pragma GCC ivdep\n" : "",
        name(axis), start,
        axis.ascends ? "<=" : ">=", has_box ? fmt::format("box_end{}", level) : to,
        axis.ascends ? "++" : "--", code);
  }
  return code;
}

}  // namespace referee::codegen
