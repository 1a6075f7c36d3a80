#include "codegen/validator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "codegen/translator.hpp"
#include "codegen/validator_runtime.hpp"
#include "format/game_format.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::codegen {
namespace {

class ValidatorWriter {
 public:
  ValidatorWriter(const format::InputFormat& format, rules::Budget& budget)
      : format_(format),
        budget_(budget),
        game_(with_item_variables(*format::schema_of(format))),
        checked_{.variables = game_.variables},
        translator_(game_, budget, Faults::checked),
        rows_left_(translator_.identifiers().take("rows_left")),
        left_(translator_.identifiers().take("left")) {}

  std::string program() {
    std::string shared;
    std::string reading;
    std::size_t first = 0;
    for (const auto& [count, repeats] : game_.lines) {
      const std::size_t end = first + count;

      (first == 0 && format_.shares_first_line ? shared : reading) +=
          repeats ? repeated_line(first, end) : line(first, end);
      first = end;
    }
    if (!shared.empty() && !reading.empty()) reading.insert(0, "input::expect_case();\n");
    reading += promises_and_totals();
    const std::string functions = file_function(shared);
    if (translator_.support().uses("case_number")) reading.insert(0, "++case_number;\n");
    // Support functions come first, so that their parameters hide none of the format's names.
    const std::string body =
        fmt::format("{}{}\nvoid read_case() {{\n{}}}\n\n{}", translator_.support().definitions(),
                    variables_, reading, functions);
    return fmt::format(
        "{}//\n{}\n{}\n{}\nnamespace limits {{\n\n{}\n}}  // namespace limits\n\n"
        "int main() {{\n  input::load();\n  limits::read_cases();\n  return input::finish();\n}}\n",
        comment("Checks a test file on standard input. Exit code 42 means valid, "
                "and 43 invalid, with the reason on standard error."),
        comment(summary()), includes_for(std::string(kValidatorRuntime) + body), kValidatorRuntime,
        indented(body));
  }

 private:
  using Shape = format::Shape;
  using Statements = Translator::Statements;
  static constexpr std::string_view kEndLine = "input::end_line();\n";

  /// With one more variable for each field, which holds an item while its limits are tested.
  static rules::Game with_item_variables(rules::Game game) {
    for (const rules::Input& input : game.inputs)
      game.variables.push_back({.name = "item", .type = input.item});
    return game;
  }

  [[nodiscard]] std::string summary() const {
    format::InputFormat shown = format_;
    if (shown.holds_one_case()) shown.framing = format::Framing::one;
    return "The format: " + format::describe(shown);
  }

  [[nodiscard]] const std::string& variable(std::size_t field) const {
    return translator_.name_of(game_.inputs[field].slot);
  }

  [[nodiscard]] std::string label(std::size_t field) const {
    return string_literal(format_.fields[field].name);
  }

  /// From here on, only so many fields count as within their limits: what later limits imply is
  /// not known to hold yet.
  void trust_fields(std::size_t count) {
    checked_.inputs.assign(game_.inputs.begin(),
                           game_.inputs.begin() + static_cast<std::ptrdiff_t>(count));
    translator_.bounds() = Bounds(checked_, budget_);
  }

  std::string cpp(const Expr& expression) { return translator_.text(expression); }

  /// The body, which rejects the file for that reason if an expression in it has no value.
  std::string or_rejecting(const std::string& reason, const Statements& body) {
    const std::size_t before = translator_.checks();
    std::string code = body();
    if (translator_.checks() == before || !translator_.support().uses("require")) return code;
    return fmt::format("try {{\n{}}} catch (const NoValue&) {{\ninput::reject({});\n}}\n", code,
                       string_literal(reason));
  }

  std::string within_field(std::size_t field, const Statements& body) {
    trust_fields(field);
    return or_rejecting(format_.fields[field].name + " has no limits at these values", body);
  }

  void declare(std::size_t field) {
    if (format_.fields[field].shape == Shape::sheet) return;
    const std::size_t slot = game_.inputs[field].slot;
    // A grid is only ever tested as a whole.
    const bool is_grid = format_.fields[field].shape == Shape::grid;
    variables_ += fmt::format("{} {};\n", is_grid ? "std::vector<Wide>" : translator_.type_of(slot),
                              variable(field));
  }

  /// Tests that the number, character or word is among those that the field allows.
  std::string test_member(std::size_t field, const std::string& value) {
    const rules::Input& input = game_.inputs[field];
    const Expr allowed =
        input.members ? input.members : rules::make(Op::range, {input.low, input.high});
    const std::size_t slot = game_.variables.size() - game_.inputs.size() + field;
    translator_.declare(slot, input.item == rules::Type::integer ? translator_.bounds().of(allowed)
                                                                 : Interval{0, 127});
    const auto rows = builtins_named("in", rules::Style::infix);
    const rules::Builtin* row = input.item.is_list() ? rows.back() : rows.front();
    const std::string test = cpp(rules::make(
        {.op = row->op, .operands = {game_.variable_at(slot), allowed}, .builtin = row}));
    const std::string& name = translator_.name_of(slot);
    translator_.identifiers().release(name);
    const format::Field& declared = format_.fields[field];
    const std::string limits = declared.limits_text();
    return fmt::format(
        "if ([[maybe_unused]] const {}& {} = {}; !({})) {{\ninput::reject({});\n}}\n",
        translator_.type_of(slot), name, value, test,
        string_literal(declared.name + " is not in " + limits));
  }

  /// Reads one item into the target, or onto its end.
  std::string item(std::size_t field, const std::string& target, bool appends) {
    const rules::Input& input = game_.inputs[field];
    std::string read =
        fmt::format("input::word({}{}", label(field), input.item.is_list() ? ")" : ", 1)[0]");
    if (input.item == rules::Type::integer) {
      const std::string low = cpp(input.low);
      const std::string high = cpp(input.high);
      const Width width = translator_.width_of(rules::make(Op::range, {input.low, input.high}));
      read = fmt::format("static_cast<{}>(input::integer({}, {}, {}))", type_name(width),
                         label(field), low, high);
    }
    std::string code = appends ? fmt::format("{}.push_back({});\n", target, read)
                               : fmt::format("{} = {};\n", target, read);
    const std::string stored = appends ? target + ".back()" : target;
    if (input.members || input.item != rules::Type::integer) code += test_member(field, stored);
    const format::Field& declared = format_.fields[field];
    return declared.total ? code + add_to_total(declared.name, stored, *declared.total) : code;
  }

  std::string add_to_total(const std::string& name, const std::string& amount, Int128 most) {
    const std::string total = translator_.identifiers().take("total_so_far");
    variables_ += fmt::format("Wide {} = 0;\n", total);
    return fmt::format("input::add_to_total({}, {}, {}, {});\n", string_literal(name), amount,
                       total, cpp(rules::number(most)));
  }

  std::string times(std::size_t field, const Expr& count, const std::string& counter,
                    const Statements& body) {
    const std::string head = fmt::format("for (Wide {0} = input::length({1}, {2}); {0} > 0; --{0})",
                                         counter, label(field), cpp(count));
    return fmt::format("{} {{\n{}}}\n", head, translator_.repeatedly(body));
  }

  /// Reads the list that one line holds into the target, which is empty.
  std::string list_on_line(std::size_t field, const std::string& target, const Expr& length) {
    const rules::Input& input = game_.inputs[field];
    const Statements next_item = [&] { return item(field, target, true); };
    std::string code;
    if (input.item == rules::Type::character) {
      code = input.shortest
                 ? fmt::format("if (!input::at_line_end()) {} = input::word({});\n", target,
                               label(field))
                 : fmt::format("{} = input::word({}, {});\n", target, label(field), cpp(length));
      code += fmt::format("for (const char {} : {}) {{\n{}}}\n", left_, target,
                          translator_.repeatedly([&] { return test_member(field, left_); }));
    } else if (input.shortest) {
      code = "while (!input::at_line_end()) {\n" + translator_.repeatedly(next_item) + "}\n";
    } else {
      code = times(field, length, left_, next_item);
    }
    if (!input.shortest) return code;
    const std::string least = cpp(input.shortest);
    return code + fmt::format("input::expect_length({}, {}.size(), {}, {});\n", label(field),
                              target, least, cpp(length));
  }

  std::string sheet(std::size_t field) {
    const format::Cells& cells = format_.fields[field].cells;
    std::string characters = cpp(game_.inputs[field].width);
    if (cells.per_character > 1) {
      characters =
          fmt::format("(({}) + {}) / {}", characters, cells.per_character - 1, cells.per_character);
    }
    return times(field, game_.inputs[field].length, rows_left_, [&] {
      return fmt::format("input::row_of_cells({}, {}, {});\n", label(field), characters,
                         string_literal(cells.alphabet));
    });
  }

  /// Reads a field that is not on a repeated line.
  std::string whole_field(std::size_t field) {
    const rules::Input& input = game_.inputs[field];
    const std::string& name = variable(field);
    const std::string clear = name + ".clear();\n";
    switch (format_.fields[field].shape) {
      case Shape::sheet:
        return sheet(field);
      case Shape::grid:
        return clear + times(field, input.length, rows_left_, [&] {
                 return list_on_line(field, name, input.width).append(kEndLine);
               });
      case Shape::loose:
        return clear + times(field, input.length, left_, [&] {
                 return "input::allow_line_break();\n" + item(field, name, true);
               });
      case Shape::rest:
        return fmt::format(
            "{}do {{\nif (static_cast<Wide>({}.size()) >= {}) input::reject({}, \" is too "
            "long\");\n"
            "{}input::allow_line_break();\n}} while (input::line_has_value || !input::at_end());\n",
            clear, name, cpp(input.length), label(field), item(field, name, true));
      case Shape::integer:
      case Shape::list:
      case Shape::typed:
        break;
    }
    return input.length ? clear + list_on_line(field, name, input.length)
                        : item(field, name, false);
  }

  [[nodiscard]] std::string own_promise(std::size_t field) const {
    if (format_.fields[field].promise == format::Promise::none) return "";
    return fmt::format("input::expect_distinct({}, {});\n", label(field), variable(field));
  }

  std::string line(std::size_t first, std::size_t end) {
    std::string code;
    for (std::size_t field = first; field < end; ++field) {
      declare(field);
      code += within_field(field, [&] { return whole_field(field); }) + own_promise(field);
    }
    if (!format_.fields[first].has_width() && format_.fields[first].shape != Shape::rest)
      code += kEndLine;
    return code;
  }

  std::string field_in_row(std::size_t field) {
    const Expr& width = game_.inputs[field].width;
    const std::string& name = variable(field);
    if (!width) return item(field, name, true);
    return name + ".emplace_back();\n" + list_on_line(field, name + ".back()", width);
  }

  std::string repeated_line(std::size_t first, std::size_t end) {
    std::string code;
    for (std::size_t field = first; field < end; ++field) {
      declare(field);
      code += variable(field) + ".clear();\n";
    }
    code += within_field(first, [&] {
      return times(first, game_.inputs[first].length, rows_left_, [&] {
        std::string row = field_in_row(first);
        for (std::size_t field = first + 1; field < end; ++field)
          row += within_field(field, [&] { return field_in_row(field); });
        return row.append(kEndLine);
      });
    });
    for (std::size_t field = first; field < end; ++field) code += own_promise(field);
    return code;
  }

  std::string promises_and_totals() {
    trust_fields(game_.inputs.size());
    std::string code;
    for (const format::Guarantee& guarantee : format_.guarantees) {
      const std::string reason =
          "the case that ends before this line breaks the promise " + guarantee.text;
      code += or_rejecting(reason, [&] {
        return fmt::format("if (!({})) {{\ninput::reject({});\n}}\n", cpp(guarantee.condition),
                           string_literal(reason));
      });
    }
    for (std::size_t index = 0; index < format_.totals.size(); ++index) {
      const format::FileTotal& total = format_.totals[index];
      code += or_rejecting(
          total.amount.text() + " has no value in the case that ends before this line", [&] {
            return add_to_total(total.amount.text(), cpp(game_.totals[index].amount), total.most);
          });
    }
    return code;
  }

  [[nodiscard]] std::string closing_zeros() const {
    const auto fields = std::span(format_.fields).first(format_.lines.front().field_count);
    const auto count = std::ranges::count_if(fields, &format::Field::is_integer);
    return fmt::to_string(fmt::join(std::string(static_cast<std::size_t>(count), '0'), " "));
  }

  /// `shared` reads the rest of the line of the count.
  std::string file_function(const std::string& shared) {
    std::string cases = "read_case();\n";
    switch (format_.holds_one_case() ? format::Framing::one : format_.framing) {
      case format::Framing::until_eof:
        cases = "do {\n" + cases + "} while (!input::at_end());\n";
        break;
      case format::Framing::until_zero:
        cases = fmt::format("while (!input::closing_line(\"{}\")) {}", closing_zeros(), cases);
        break;
      case format::Framing::counted:
        cases = fmt::format(
            "Wide case_count = input::integer(\"the number of cases\", {}, {});\n{}"
            "for (; case_count > 0; --case_count) {}",
            cpp(rules::number(std::max<Int128>(format_.case_count.low.in({}), 0))),
            cpp(rules::number(format_.case_count.high.in({}))), shared.empty() ? kEndLine : shared,
            cases);
        break;
      case format::Framing::one:
        break;
    }
    return "void read_cases() {\n" + cases + "}\n";
  }

  const format::InputFormat& format_;
  rules::Budget& budget_;
  rules::Game game_;
  rules::Game checked_;  // with only the inputs that have been read
  Translator translator_;
  std::string rows_left_;
  std::string left_;
  std::string variables_;
};

}  // namespace

std::string cpp_validator(const format::InputFormat& format, rules::Budget& budget) {
  return ValidatorWriter(format, budget).program();
}

}  // namespace referee::codegen
