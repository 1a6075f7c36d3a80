#include "codegen/program/input_code.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace referee::codegen {
namespace {

using rules::Framing;
using Inputs = std::span<const rules::Input>;

class InputCode {
 public:
  explicit InputCode(Translator& translator)
      : translator_(translator),
        game_(translator.game()),
        support_(translator.support()),
        follows_lines_(std::ranges::any_of(
            game_.inputs, [&](const rules::Input& input) { return may_be_empty(input); })) {}

  std::string functions() {
    std::string shared;
    std::string own;
    std::size_t first = 0;
    for (const auto& [count, repeats] : game_.lines) {
      const Inputs inputs = std::span(game_.inputs).subspan(first, count);
      (first == 0 && game_.shares_first_line ? shared : own) +=
          repeats ? repeated_line(inputs, repeats) : line(inputs, false);
      if (first == 0 && game_.framing == Framing::until_zero) own += stop_at_zeros(inputs);
      first += count;
    }
    if (follows_lines_ && game_.framing == Framing::until_eof)
      own.insert(0, fmt::format("if ({}()) return false;\n", support_.use("input_has_ended")));
    if (support_.uses("case_number")) own.insert(0, "++case_number;\n");
    std::string read_case = "bool read_case() {\n" + own + "return true;\n}\n\n";
    if (game_.framing != Framing::counted) return read_case;
    return fmt::format(
        "bool read_count(long long& case_count) {{\nif (!{}(case_count)) return false;\n{}"
        "return true;\n}}\n\n{}",
        support_.use("read"), shared.empty() ? line_end() : shared, read_case);
  }

 private:
  [[nodiscard]] bool may_be_empty(const rules::Input& input) const {
    return input.shortest && translator_.bounds().of(input.shortest).low <= 0;
  }

  std::string line_end() { return follows_lines_ ? support_.use("finish_line") + "();\n" : ""; }

  /// A call that reads what one line holds of the input, and is false at the end of the file.
  std::string read_call(const rules::Input& input, bool is_repeated) {
    const std::string& name = translator_.name_of(input.slot);
    const std::string target = is_repeated ? support_.use("appended") + "(" + name + ")" : name;
    const Expr& length = is_repeated ? input.width : input.length;
    const bool is_character = input.item == rules::Type::character;
    if (is_character && input.shortest) {
      support_.use("read_word");
      return fmt::format("{}({})", may_be_empty(input) ? support_.use("read_any_word") : "read",
                         target);
    }
    const bool is_wide = translator_.width_of(game_.variable_at(input.slot)) == Width::wide;
    support_.use(is_character           ? "read_character"
                 : input.item.is_list() ? "read_word"
                 : is_wide              ? "read_wide"
                                        : "read");
    if (input.shortest)
      return fmt::format("{}({}, {})", support_.use("read_rest_of_line"), target,
                         may_be_empty(input));
    if (!length) return fmt::format("read({})", target);
    return fmt::format("{}({}, {})", support_.use("read_list"), target, translator_.text(length));
  }

  std::string line(Inputs inputs, bool is_repeated) {
    std::vector<std::string> calls;
    for (const rules::Input& input : inputs) calls.push_back(read_call(input, is_repeated));
    return fmt::format("if (!{}) return false;\n{}", fmt::join(calls, " || !"), line_end());
  }

  std::string repeated_line(Inputs inputs, const Expr& repeats) {
    std::string code;
    for (const rules::Input& input : inputs)
      code += translator_.name_of(input.slot) + ".clear();\n";
    const std::string left = translator_.identifiers().take("rows_left");
    code += fmt::format("for (long long {0} = {1}; {0} > 0; --{0}) {{\n", left,
                        translator_.text(repeats));
    code += translator_.repeatedly([&] { return line(inputs, true); }) + "}\n";
    translator_.identifiers().release(left);
    return code;
  }

  // The closing line has no word, so reading one there meets the end of the file.
  std::string stop_at_zeros(Inputs inputs) {
    std::vector<std::string> zeros;
    for (const rules::Input& input : inputs) {
      const std::string& name = translator_.name_of(input.slot);
      const bool is_number = input.item == rules::Type::integer;
      if (!is_number && !input.length) return "";
      zeros.push_back(!input.length ? name + " == 0"
                      : is_number   ? support_.use("is_zero") + "(" + name + ")"
                                    : name + ".empty()");
    }
    return fmt::format("if ({}) return false;\n", fmt::join(zeros, " && "));
  }

  Translator& translator_;
  const rules::Game& game_;
  Support& support_;
  bool follows_lines_;  // an empty line may be a value, so white space cannot just be skipped
};

}  // namespace

std::string reading_functions(Translator& translator) {
  return InputCode(translator).functions();
}

std::string main_function(const rules::Game& game) {
  std::string head = "while (solution::read_case())";
  if (game.framing == Framing::one) head = "if (solution::read_case())";
  if (game.framing == Framing::counted) {
    head =
        "long long case_count = 0;\nif (!solution::read_count(case_count)) return 0;\n"
        "while (case_count-- > 0 && solution::read_case())";
  }
  return "int main() {\n" + head + " solution::solve_case();\n}\n";
}

}  // namespace referee::codegen
