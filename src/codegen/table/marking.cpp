// A table of one bit for each position, which is set where the player to move wins. Within a row,
// the columns follow the order of the sweep.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "codegen/table/table.hpp"

namespace referee::codegen {
namespace {

using analysis::Limit;
using analysis::Shift;

class MarkingWriter {
 public:
  explicit MarkingWriter(Layout& layout)
      : layout_(layout),
        translator_(layout.translator),
        support_(translator_.support()),
        marking_(*layout.plan.marking),
        outer_(std::span(layout.axes).first(layout.axes.size() - 1)),
        inner_(layout.axes.back()) {}

  TableCode write() {
    support_.use("Word");
    declare_table("table", fmt::format("1 + {} * row_words", layout_.count(outer_)));
    const std::string own_column = column(rules::variable(layout_.game.state[inner_.index]));
    const bool has_endings = !marking_.endings.empty();
    if (has_endings) declare_table("may_end", "row_words");
    const TableCode evaluation = evaluation_code(
        layout_,
        has_endings ? fmt::format("if (look_up({}) == kWin) return kWin;\n", layout_.state()) : "");
    const std::string marks = marking_forward();
    const std::string row = fill_row();
    const bool is_native = translator_.is_native();
    const std::size_t level = outer_.size();
    const std::string columns =
        !is_native ? "0, last_column"
        : inner_.ascends
            ? fmt::format("box_low[{0}] - {1}, box_high[{0}] - {1}", level, layout_.low(inner_))
            : fmt::format("{1} - box_high[{0}], {1} - box_low[{0}]", level, layout_.high(inner_));
    std::string code = fmt::format(
        "// A bit is set where the player to move wins. A spare word lies on each side of a row.\n"
        "long long last_column, row_words;\n{}\nlong long row_at({}) {{ return 1 + ({}) * "
        "row_words; }}\n\n"
        "Outcome look_up({}) {{ return {}(&table[row_at({})], {}) ? kWin : kLoss; }}\n\n",
        declarations_, outer_parameters(), layout_.index(outer_), layout_.parameters(),
        support_.use("bit_at"), outer_names(), own_column);
    code += fmt::format(
        "{}// Each position that has a move to this lost one is won.\nvoid mark_wins({}) "
        "{{\n{}}}\n\n"
        "void fill_row({}{}long long from_column, long long to_column) {{\n{}}}\n\nvoid fill({}) "
        "{{\n{}}}\n\n",
        evaluation.code, translator_.state_parameters(marks), marks, outer_parameters(),
        outer_.empty() ? "" : ", ", row,
        is_native ? "const long long* box_low, const long long* box_high" : "",
        layout_.loops(level, is_native,
                      fmt::format("fill_row({}{}{});\n", outer_names(), outer_.empty() ? "" : ", ",
                                  columns)));
    return {.code = code,
            .reset = fmt::format("last_column = {} - 1;\nrow_words = last_column / 64 + 2;\n{}{}",
                                 layout_.size(inner_), reset_, evaluation.reset),
            .needs_filling = true,
            .function = "look_up"};
  }

 private:
  void declare_table(const std::string& name, const std::string& size) {
    declarations_ += fmt::format("{} {};\n", layout_.array_of("Word"), name);
    reset_ += fmt::format("{0}.clear();\n{0}.resize({1});\n", name, size);
  }

  [[nodiscard]] std::string outer_names(std::string_view prefix = "") const {
    std::string names;
    for (const Axis axis : outer_)
      names += fmt::format("{}{}{}", names.empty() ? "" : ", ", prefix, layout_.name(axis));
    return names;
  }
  [[nodiscard]] std::string outer_parameters() const { return outer_names("long long "); }

  std::string row_of(const std::string& table, const Expr& part) {
    std::vector<std::string> values;
    for (const Axis axis : outer_) values.push_back(translator_.text(part->operands[axis.index]));
    return fmt::format("&{}[row_at({})]", table, fmt::join(values, ", "));
  }

  std::string column(const Expr& value) {
    const std::string text = translator_.text(value);
    if (!inner_.ascends) return fmt::format("{} - ({})", layout_.high(inner_), text);
    return rules::is_number(layout_.extent(inner_).low, 0)
               ? text
               : fmt::format("({}) - {}", text, layout_.low(inner_));
  }

  /// The first and the last column within the limits.
  std::pair<std::string, std::string> columns_within(const std::vector<Limit>& limits) {
    std::pair<std::string, std::string> ends{"0", "last_column"};
    for (const auto& [bound, is_upper] : limits) {
      const bool is_last = is_upper == inner_.ascends;
      std::string& end = is_last ? ends.second : ends.first;
      if (translator_.width_of(bound) == Width::wide)
        throw text::LimitError("a limit on a move may not fit in 64 bits");
      end = translator_.extreme(is_last ? Op::min : Op::max, end, column(bound));
    }
    return ends;
  }

  std::string marking_forward() {
    std::string code;
    for (const rules::MoveRule& inverse : marking_.inverses) {
      const Expr& part = inverse.position;
      const bool is_range = is_along_row(inverse, *layout_.plan.model);
      code += translator_.loops(
          std::span(inverse.clauses).first(inverse.clauses.size() - (is_range ? 1 : 0)), [&] {
            const Expr& value = part->operands[inner_.index];
            if (!is_range)
              return fmt::format("{}({}, {});\n", support_.use("set_bit"), row_of("table", part),
                                 column(value));
            const auto& [slot, steps] = inverse.clauses.back();
            const bool rises = (analysis::factor_in(value, *slot) == 1) == inner_.ascends;
            const auto at = [&, step = *slot](const Expr& end) {
              return column(analysis::plus(analysis::replaced(value, step, end), 0));
            };
            const std::string marker = translator_.identifiers().take_global("marker");
            declarations_ += fmt::format("{} {};\n", support_.use("RangeMarker"), marker);
            reset_ += marker + " = RangeMarker();\n";
            return fmt::format("{}.mark({}, {}, {});\n", marker, row_of("table", part),
                               at(steps->operands[rises ? 0 : 1]),
                               at(steps->operands[rises ? 1 : 0]));
          });
    }
    return code;
  }

  std::string shifting(const Shift& shift, const std::string& source) {
    return translator_.loops(shift.clauses, [&] {
      const auto [first, last] = columns_within(shift.limits);
      return fmt::format(
          "if (const long long column = {}, end_column = {}; column <= end_column) {{\n"
          "{}(row, {}, {}, {}, column, end_column);\n}}\n",
          first, last, support_.use("add_shifted"), row_of(source, shift.part), shift.ray.empty(),
          translator_.text(analysis::times(shift.amount, inner_.ascends ? 1 : -1)));
    });
  }

  /// Statements that say, for each position of a finished row, whether it or any further along the
  /// ray is lost.
  std::string extending(const std::vector<Int128>& ray, const std::string& table) {
    std::vector<Expr> values;
    values.reserve(ray.size());
    std::vector<rules::Clause> is_inside;
    for (const std::size_t slot : layout_.game.state)
      values.push_back(analysis::plus(rules::variable(slot), ray[values.size()]));
    for (const Axis axis : outer_) {
      const Expr& value = values[axis.index];
      if (ray[axis.index] < 0)
        is_inside.push_back(
            analysis::condition(analysis::at_most(layout_.extent(axis).low, value)));
      if (ray[axis.index] > 0)
        is_inside.push_back(
            analysis::condition(analysis::at_most(value, layout_.extent(axis).high)));
    }
    const Int128 shift = ray[inner_.index] * (inner_.ascends ? 1 : -1);
    const std::string own = fmt::format("&{}[row_at({})]", table, outer_names());
    return fmt::format("add_shifted({}, row, true, 0, 0, last_column);\n", own) +
           translator_.loops(is_inside, [&] {
             return fmt::format("add_shifted({}, {}, false, {}, {}, last_column - {});\n", own,
                                row_of(table, rules::make(Op::part, values)), shift,
                                std::max<Int128>(-shift, 0), std::max<Int128>(shift, 0));
           });
  }

  std::string noting_endings() {
    if (marking_.endings.empty()) return "";
    declarations_ += "bool row_may_end;\n";
    std::string code =
        "if (row_may_end) {\nmay_end.clear();\nmay_end.resize(row_words);\n}\nrow_may_end = "
        "false;\n";
    for (const auto& [conditions, limits] : marking_.endings) {
      code += translator_.loops(conditions, [&, &within = limits] {
        const auto [first, last] = columns_within(within);
        return fmt::format(
            "if (const long long column = {}, end_column = {}; column <= end_column) {{\n"
            "{}(&may_end[0], column, end_column);\nrow_may_end = true;\n}}\n",
            first, last, support_.use("set_range"));
      });
    }
    return code;
  }

  std::string scanning() {
    const bool has_endings = !marking_.endings.empty();
    const std::string& name = layout_.name(inner_);
    return fmt::format(
        "const auto is_open = [&](long long word) {{ return ~row[word]{0}; }};\n"
        "for (long long column = from_column; (column = {1}(column, to_column, is_open)) <= "
        "to_column; ++column) {{\n"
        "const long long {2} = {3};\nif (evaluate({4}) == kWin) {{\n{5}(row, column);\n}} else "
        "{{\n{6}mark_wins({4});\n}}\n}}\n",
        has_endings ? " | may_end[word]" : "", support_.use("next_place"), name,
        inner_.ascends ? "column + " + layout_.low(inner_) : layout_.high(inner_) + " - column",
        layout_.state(), support_.use("set_bit"),
        has_endings ? "row[column >> 6] &= ~(Word(1) << (column & 63));\n" : "");
  }

  std::string fill_row() {
    std::string starting;
    std::string finishing;
    for (const Shift& shift : marking_.shifts) {
      const std::string source =
          shift.ray.empty() ? "table" : translator_.identifiers().take_global("lost_along");
      starting += shifting(shift, source);
      if (shift.ray.empty()) continue;
      declare_table(source, "table.size()");
      finishing += extending(shift.ray, source);
    }
    starting += noting_endings();
    std::string settling = scanning();
    if (const std::optional<unsigned> moves = marking_.short_moves) {
      if (*moves != 0)
        declarations_ += fmt::format("const {}<{}, {}> short_moves;\n", support_.use("ShortMoves"),
                                     *moves, std::bit_width(*moves));
      const std::string at_once =
          *moves == 0 ? "" : "short_moves.settle(row, from_column >> 6, to_column >> 6);\n";
      settling = fmt::format("if ({}) {{\n{}}} else {{\n{}}}\n",
                             marking_.endings.empty() ? "false" : "row_may_end", settling, at_once);
    }
    const auto only_if = [](const char* condition, const std::string& statements) {
      return statements.empty() ? "" : fmt::format("if ({}) {{\n{}}}\n", condition, statements);
    };
    return fmt::format("Word* const row = &table[row_at({})];\n{}{}{}", outer_names(),
                       only_if("from_column == 0", starting), settling,
                       only_if("to_column == last_column", finishing));
  }

  Layout& layout_;
  Translator& translator_;
  Support& support_;
  const analysis::Marking& marking_;
  std::span<const Axis> outer_;
  Axis inner_;
  std::string declarations_;
  std::string reset_;
};

}  // namespace

TableCode marking_code(Layout& layout) {
  return MarkingWriter(layout).write();
}

}  // namespace referee::codegen
