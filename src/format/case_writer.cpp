#include "format/case_writer.hpp"

#include <fmt/format.h>

namespace referee::format {
namespace {

class Writer {
 public:
  Writer(const InputFormat& format, std::string& text) : format_(format), text_(text) {}

  void write_case(const Case& written) {
    std::size_t first = 0;
    for (const Line& line : format_.lines) {
      const std::size_t end = first + line.field_count;
      if (line.repeats) {
        for (std::size_t row = 0; row < written.list(first).size(); ++row) {
          for (std::size_t field = first; field < end; ++field) write(written.list(field)[row]);
          text_ += '\n';
        }
      } else {
        for (std::size_t field = first; field < end; ++field) write_field(field, written);
        const Shape shape = format_.fields[first].shape;
        if (shape == Shape::integer || shape == Shape::list || shape == Shape::rest) text_ += '\n';
      }
      first = end;
    }
  }

  void write_closing_zeros() {
    for (std::size_t field = 0; field < format_.lines.front().field_count; ++field) {
      if (format_.fields[field].shape == Shape::integer) write(0);
    }
    text_ += '\n';
  }

 private:
  void write(std::string_view word) {
    if (!text_.empty() && text_.back() != '\n') text_ += ' ';
    text_ += word;
  }

  void write(Int128 value) {
    if (!fits_int64(value)) return write(fmt::to_string(value));
    const fmt::format_int digits(static_cast<std::int64_t>(value));
    write({digits.data(), digits.size()});
  }

  void write_field(std::size_t index, const Case& written) {
    const Field& field = format_.fields[index];
    if (const auto* small = std::get_if<Int128>(&written.values[index])) return write(*small);
    if (field.shape == Shape::integer) return write(written.big_integer(index).get_str());

    const auto width = static_cast<std::size_t>(field.width.in(written));
    if (field.shape == Shape::sheet) {
      const std::string_view characters = written.characters(index);
      const std::size_t row_length = field.cells.characters_for(width);
      for (std::size_t start = 0; start < characters.size(); start += row_length) {
        write(characters.substr(start, row_length));
        text_ += '\n';
      }
      return;
    }
    const IntegerList& list = written.list(index);
    for (std::size_t place = 0; place < list.size(); ++place) {
      write(list[place]);
      if (field.shape == Shape::loose || (field.shape == Shape::grid && (place + 1) % width == 0)) {
        text_ += '\n';
      }
    }
  }

  const InputFormat& format_;
  std::string& text_;
};

}  // namespace

std::string write_cases(const InputFormat& format, std::span<const Case> cases) {
  std::string text = format.framing == Framing::counted ? fmt::format("{}\n", cases.size()) : "";
  Writer writer(format, text);
  for (const Case& written : cases) writer.write_case(written);
  if (format.framing == Framing::until_zero) writer.write_closing_zeros();
  return text;
}

}  // namespace referee::format
