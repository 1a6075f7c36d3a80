#include "judge/export/input_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "text/display.hpp"

namespace referee::judge::exporting {
namespace {

class InputWriter {
 public:
  InputWriter(const format::InputFormat& format, const rules::Game& schema, Formulas& formulas)
      : format_(format), schema_(schema), formulas_(formulas), markup_(formulas.markup()) {}

  std::string blocks(FileSizes largest) {
    if (format_.fields.empty()) return markup_.paragraph("There is no input.");
    std::vector<std::string> lines;
    std::size_t first = 0;
    for (const auto& [count, repeats] : schema_.lines) {
      lines.push_back(line(first, first + count, repeats));
      first += count;
    }
    std::string blocks;
    if (format_.shares_first_line) {
      lines.erase(lines.begin());
      blocks =
          markup_.paragraph(count_line(" and then " + shared_values() + ", which all cases share") +
                            (lines.empty() ? " Nothing follows." : " Each case consists of:"));
    } else {
      blocks = markup_.paragraph(opening());
    }
    blocks += markup_.list(lines);
    blocks += promises();
    return blocks + markup_.paragraph(closing(largest));
  }

 private:
  using Shape = format::Shape;

  std::string opening() {
    if (format_.holds_one_case()) return "The input consists of:";
    if (format_.framing == format::Framing::until_eof)
      return "The input holds one or more cases, up to the end of the file. Each consists of:";
    if (format_.framing == format::Framing::until_zero)
      return "The input holds a number of cases. Each consists of:";
    return count_line("") + " Each case consists of:";
  }

  std::string count_line(std::string_view rest) {
    return fmt::format(
        "The first line contains the number of cases, from {} to {}{}{}.",
        formulas_.of(rules::number(std::max<Int128>(format_.case_count.low.in({}), 0))),
        formulas_.of(rules::number(format_.case_count.high.in({}))), rest.empty() ? "" : ",", rest);
  }

  std::string shared_values() { return values(0, schema_.lines.front().input_count, false); }

  std::string promises() {
    std::vector<std::string> conditions;
    conditions.reserve(format_.guarantees.size());
    for (const format::Guarantee& each : format_.guarantees)
      conditions.push_back(formulas_.of(each.condition));
    if (conditions.empty()) return "";
    return markup_.paragraph(format_.holds_one_case() ? "It is guaranteed that:"
                                                      : "In each case it is guaranteed that:") +
           markup_.list(conditions);
  }

  std::string total(std::string_view amount, Int128 most) {
    return fmt::format("Over the whole input, the sum of {} is at most {}.", amount,
                       formulas_.of(rules::number(most)));
  }

  std::string closing(FileSizes largest) {
    std::vector<std::string> sentences;
    if (format_.framing == format::Framing::until_zero) {
      const auto fields = std::span(format_.fields).first(format_.lines.front().field_count);
      const auto zeros = std::ranges::count_if(fields, &format::Field::is_integer);
      sentences.push_back(fmt::format(
          "After the last case comes the line {}, which is not a case.",
          markup_.literal(
              fmt::to_string(fmt::join(std::string(static_cast<std::size_t>(zeros), '0'), " ")))));
    }
    for (std::size_t field = 0; field < format_.fields.size(); ++field) {
      if (!format_.fields[field].total) continue;
      const char* items = format_.fields[field].is_integer() ? "" : "the values in ";
      sentences.push_back(total(items + name(field), *format_.fields[field].total));
    }
    for (std::size_t index = 0; index < format_.totals.size(); ++index) {
      sentences.push_back(
          total(formulas_.of(schema_.totals[index].amount), format_.totals[index].most));
    }
    // The format sets no bound here, and without one nobody could tell what is fast enough.
    if (!format_.holds_one_case() && format_.framing != format::Framing::counted) {
      constexpr std::size_t kKilobyte = 1000;
      constexpr std::size_t kWorthTelling = 50 * kKilobyte;
      const std::string size =
          fmt::format(" or is larger than {} kB", largest.bytes / kKilobyte + 1);
      sentences.push_back(fmt::format("No test has more than {}{}.",
                                      text::counted(largest.cases, "case"),
                                      largest.bytes < kWorthTelling ? "" : size));
    }
    return fmt::to_string(fmt::join(sentences, " "));
  }

  std::string name(std::size_t field) { return formulas_.of_slot(schema_.inputs[field].slot); }

  static const char* noun_for(rules::Type item) {
    return item == rules::Type::integer ? "integer" : item.is_list() ? "word" : "character";
  }

  /// "from 1 to 9" or "from {1, 3}".
  std::string allowed(const rules::Input& input) {
    if (input.members) return "from " + formulas_.of_set(input.members);
    const std::string low = formulas_.of(input.low);
    return fmt::format("from {} to {}", low, formulas_.of(input.high));
  }

  /// What follows the count of a list's values.
  std::string items(std::size_t field) {
    const rules::Input& input = schema_.inputs[field];
    const bool is_distinct = format_.fields[field].promise == format::Promise::distinct;
    return fmt::format("{}s, each {}{}", noun_for(input.item), allowed(input),
                       is_distinct ? ", all different" : "");
  }

  /// What one line holds of the field.
  std::string value(std::size_t field, bool is_repeated) {
    const rules::Input& input = schema_.inputs[field];
    if (const rules::Expr& length = is_repeated ? input.width : input.length) {
      std::string count = input.shortest ? formulas_.of(input.shortest) + " to " : "";
      count += formulas_.of(length);
      return fmt::format("a {} {} of {} {}",
                         input.item == rules::Type::character ? "string" : "list", name(field),
                         count, items(field));
    }
    if (input.item != rules::Type::integer || input.members) {
      return fmt::format("{} {} {} {}", input.item == rules::Type::integer ? "an" : "a",
                         noun_for(input.item), name(field), allowed(input));
    }
    return fmt::format("an integer {} ({})", name(field),
                       formulas_.between(input.low, rules::variable(input.slot), input.high));
  }

  std::string values(std::size_t first, std::size_t end, bool is_repeated) {
    std::vector<std::string> texts;
    for (std::size_t field = first; field < end; ++field)
      texts.push_back(value(field, is_repeated));
    return listed_with_and(texts);
  }

  std::string sheet_row(std::size_t field) {
    const format::Cells& cells = format_.fields[field].cells;
    const std::string width = formulas_.of(schema_.inputs[field].width);
    if (cells.per_character == 1)
      return fmt::format("{} characters from {}", width, markup_.literal(cells.alphabet));
    return fmt::format("{} cells, packed {} to a character", width, cells.per_character);
  }

  std::string line(std::size_t first, std::size_t end, const rules::Expr& repeats) {
    const auto length = [&](std::size_t field) {
      return formulas_.of(schema_.inputs[field].length);
    };
    switch (format_.fields[first].shape) {
      case Shape::grid:
        return fmt::format("{} lines, each with {} values, which are {}", length(first),
                           formulas_.of(schema_.inputs[first].width), items(first));
      case Shape::sheet:
        return fmt::format("{} lines, each with {}", length(first), sheet_row(first));
      case Shape::loose:
        return fmt::format("{} {}, on any number of lines", length(first), items(first));
      case Shape::rest:
        return fmt::format("at most {} {}, on any number of lines", length(first), items(first));
      case Shape::integer:
      case Shape::list:
      case Shape::typed:
        break;
    }
    const std::string held = values(first, end, repeats != nullptr);
    if (!repeats) return "a line with " + held;
    std::vector<std::string> names;
    for (std::size_t field = first; field < end; ++field) names.push_back(name(field));
    return fmt::format("{} lines, each with {}; in order, they make the list{} {}",
                       formulas_.of(repeats), held, names.size() == 1 ? "" : "s",
                       listed_with_and(names));
  }

  const format::InputFormat& format_;
  const rules::Game& schema_;
  Formulas& formulas_;
  const Markup& markup_;
};

}  // namespace

std::string input_text(const format::InputFormat& format, const rules::Game& schema,
                       FileSizes largest, Formulas& formulas) {
  return InputWriter(format, schema, formulas).blocks(largest);
}

}  // namespace referee::judge::exporting
