#include "format/case_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "format/case_writer.hpp"
#include "format/limits.hpp"
#include "format/reading/sheet_reader.hpp"
#include "rules/evaluation/list.hpp"

namespace referee::format {
namespace {

using text::Scanner;

/// The value as an Alternative, keeping its memory if it is one already.
template <class Alternative>
Alternative& reuse(Value& value) {
  if (!std::holds_alternative<Alternative>(value)) value.emplace<Alternative>();
  return std::get<Alternative>(value);
}

Int128 saturating_product(Int128 one, Int128 other) {
  Int128 product = 0;
  return __builtin_mul_overflow(one, other, &product) ? kInt128Max : product;
}

}  // namespace

CaseReader::CaseReader(const InputFormat& format, text::Source source, Strictness strictness)
    : format_(format),
      strict_(strictness == Strictness::judge),
      tokens_(std::move(source)),
      scanner_(tokens_.scanner()),
      integers_(tokens_),
      limits_(format, tokens_, strict_),
      typed_(format, tokens_, integers_, limits_, strict_),
      arrays_(format, tokens_, integers_),
      examples_(tokens_),
      arguments_(format, tokens_, integers_, limits_, examples_),
      batch_(format, strict_),
      totals_(format.fields.size() + format.totals.size()) {
  tokens_.set_exact(strict_);
}

bool CaseReader::read_with_care(Case& into) {
  if (!has_arguments_) has_arguments_ = arguments_.takes_input();
  if (!*has_arguments_) return read_layout(into);
  if (!arguments_.read(into)) return false;
  into.number = ++cases_read_;
  if (strict_) hold_arguments_to_limits(into);
  return true;
}

// Reading the case again in the judge's layout leaves one definition of what is valid.
void CaseReader::hold_arguments_to_limits(const Case& read) const {
  CaseReader layout(format_, text::string_source("", write_cases(format_, {&read, 1})),
                    Strictness::judge);
  try {
    Case again;
    static_cast<void>(layout.read_layout(again));
  } catch (const text::InputError& error) {
    const std::string_view message = error.what();
    if (!message.starts_with(':')) throw;
    throw text::InputError(scanner_.name(),
                           arguments_.place_of(layout.field_in_hand_).value_or(read.start),
                           message.substr(message.find(' ') + 1));
  }
}

bool CaseReader::read_layout(Case& into) {
  if (finished_ || !find_case()) return false;
  into.values.resize(format_.fields.size());
  into.number = ++cases_read_;
  into.start = scanner_.position();
  // A game whose opening is fixed reads nothing.
  if (into.values.empty()) return true;
  if (format_.sheet_size_is_optional && read_unsized_sheet(into)) return true;

  if (!arrays_.read_bare_list(into)) {
    std::size_t field = 0;
    for (const Line& line : format_.lines) {
      if (field == 0 && format_.shares_first_line) {
        std::ranges::copy(shared_.values, into.values.begin());
      } else {
        read_line(line, field, into);
      }
      field += line.field_count;
    }
    arrays_.end_case(into);
  }
  if (format_.fields.back().starts_with_number()) integers_.end_case();
  if (strict_) check_promises(into);
  // With a single case, text after it would change what the case was meant to be.
  if (format_.framing == Framing::one)
    tokens_.expect_end("the end of the input after its one case");
  return true;
}

void CaseReader::check_promises(const Case& read) {
  field_in_hand_ = format_.fields.size();
  if (const Guarantee* broken = broken_guarantee(format_, read)) {
    throw text::InputError(scanner_.name(), read.start,
                           fmt::format("this case breaks the judge's promise {}", broken->text));
  }
  for (std::size_t index = 0; index < format_.totals.size(); ++index) {
    const auto& [amount, most] = format_.totals[index];
    Int128& total = totals_[format_.fields.size() + index];
    if (!__builtin_add_overflow(total, amount.in(read), &total) && total <= most) continue;
    tokens_.fail(read.start, "a case that is too much",
                 fmt::format("a total of {} over the file of at most {} (the judge's limits)",
                             amount.text(), most));
  }
}

// Brackets and commas may be the characters of a word, and an empty line may be a list.
bool CaseReader::has_more_input() {
  const std::size_t first = shared_fields(format_);
  if (first == format_.fields.size()) return true;
  const Shape shape = format_.fields[first].shape;
  if (shape == Shape::typed || (first > 0 && shape == Shape::list))
    return typed_.is_field_next(first, shared_);
  return tokens_.seek(format_.sheet_size_is_optional ? Tokens::Kind::word : Tokens::Kind::number) !=
         Scanner::kEnd;
}

bool CaseReader::find_case() {
  if (format_.framing == Framing::one) return cases_read_ == 0;
  if (format_.framing == Framing::counted) {
    if (!cases_promised_) read_case_count();
    if (cases_read_ < *cases_promised_) {
      if (has_more_input()) return true;
      tokens_.fail_here(fmt::format("case {} of {}", cases_read_ + 1, *cases_promised_));
    }
    tokens_.expect_end(fmt::format("the end of the input after case {}", cases_read_));
    return false;
  }

  if (format_.signature && !format_.takes_arguments()) {
    // TopCoder has no layout of its own but its arguments, so strictness allows them too.
    if (tokens_.is_exact() && examples_.is_topcoder_syntax_next()) tokens_.set_exact(false);
    if (!tokens_.is_exact()) examples_.skip_to_arguments();
  }
  if (!has_more_input()) {
    if (strict_ && format_.framing == Framing::until_zero) {
      tokens_.fail_here("a case, or the 0 that ends the input");
    }
    if (strict_ && cases_read_ == 0) tokens_.fail_here("a case");
    tokens_.expect_end("a case");
    return false;
  }
  finished_ = format_.framing == Framing::until_zero && !arrays_.is_bare_list_next() &&
              pass_closing_zeros(format_.lines.front());
  return !finished_;
}

void CaseReader::read_case_count() {
  const Field count{.name = "the number of cases", .limits = format_.case_count, .domain{.low = 0}};
  Value value;
  integers_.read({count, std::nullopt, strict_}, Case{}, value);
  if (format_.shares_first_line) {
    shared_.values.resize(format_.lines.front().field_count);
    read_line(format_.lines.front(), 0, shared_);
  } else {
    integers_.end_row();
  }
  integers_.end_case();
  arrays_.note_case_count();
  cases_promised_ = std::get<Int128>(value);
}

// Looks ahead rather than reading, because zeros are outside most fields' limits.
bool CaseReader::pass_closing_zeros(const Line& first_line) {
  const auto fields = std::span(format_.fields).first(first_line.field_count);
  std::size_t ahead = 0;
  const std::ptrdiff_t zeros = std::ranges::count_if(fields, &Field::is_integer);
  for (std::ptrdiff_t zero = 0; zero < zeros; ++zero) {
    if (zero > 0 && tokens_.is_exact() && scanner_.peek(ahead++) != ' ') return false;
    while (!tokens_.is_exact() && scanner_.peek(ahead) != Scanner::kEnd &&
           ends_word(scanner_.peek(ahead))) {
      ++ahead;
    }
    const int sign = scanner_.peek(ahead);
    if (!tokens_.is_exact() && (sign == '+' || sign == '-')) ++ahead;
    if (scanner_.peek(ahead++) != '0') return false;
    while (!tokens_.is_exact() && ahead < kMaxDigits && scanner_.peek(ahead) == '0') ++ahead;
    if (!ends_word(scanner_.peek(ahead))) return false;
  }
  for (; ahead > 0; --ahead) scanner_.advance();

  if (strict_) {
    tokens_.expect_line_end();
    tokens_.expect_end("the end of the input after the closing 0");
    return true;
  }
  // Only what has arrived is looked at: someone at a terminal has finished typing.
  while (!scanner_.buffered().empty() && ends_word(scanner_.peek())) scanner_.advance();
  if (!scanner_.buffered().empty()) ignored_text_ = scanner_.position();
  return true;
}

bool CaseReader::read_unsized_sheet(Case& into) {
  arrays_.check_unsized_sheet();
  const bool alone = cases_read_ == 1 && !examples_.seen() && !ends_word(scanner_.peek()) &&
                     !starts_with_sheet_size(scanner_);
  if (!alone && !tokens_.in_braces()) return false;

  // TopCoder's own form has no size either, so it is no fault of layout.
  tokens_.set_exact(false);
  const SheetSize size =
      SheetReader(tokens_, format_.fields[2].cells, strict_, reuse<std::string>(into.values[2]))
          .read_unsized();

  into.values[0] = Int128{size.rows};
  into.values[1] = Int128{size.columns};
  for (std::size_t index = 0; strict_ && index < 2; ++index) {
    const Field& field = format_.fields[index];
    const Int128 low = field.limits.low.in(into);
    const Int128 high = field.limits.high.in(into);
    if (into.integer(index) >= low && into.integer(index) <= high) continue;
    tokens_.fail(into.start, fmt::format("a sheet of {} by {} cells", size.rows, size.columns),
                 describe_limits(field.name, low, high));
  }
  return true;
}

void CaseReader::read_line(const Line& line, std::size_t first_field, Case& into) {
  if (line.repeats) return read_repeated_line(line, first_field, into);
  for (std::size_t index = first_field; index < first_field + line.field_count; ++index) {
    const Field& field = format_.fields[index];
    field_in_hand_ = index;
    limits_.begin_field(index);
    if (field.shape == Shape::typed) {
      into.values[index] = typed_.read(index, into);
    } else if (field.is_integer()) {
      typed_.read_integer(index, std::nullopt, into, into.values[index]);
      arrays_.note_integer(index);
      if (strict_ && field.total) add_to_total(index, into.integer(index));
    } else if (field.shape == Shape::sheet) {
      return read_sheet(index, into);
    } else {
      reuse<IntegerList>(into.values[index]).clear();
      distinct_.clear();
      if (field.shape == Shape::rest) return read_rest(index, into);
      if (field.shape == Shape::grid) return read_grid(index, into);
      append_integers(index, checked_length(field, field.length.in(into), into), into);
    }
  }
  integers_.end_row();
}

void CaseReader::read_repeated_line(const Line& line, std::size_t first_field, Case& into) {
  const std::size_t end = first_field + line.field_count;
  const Field& first = format_.fields[first_field];
  const std::uint64_t repeats = checked_length(first, line.repeats->in(into), into);
  static_cast<void>(checked_length(first, Int128{repeats} * line.field_count, into));
  const std::uint64_t arrays_before = tokens_.arrays_opened();
  std::optional<std::size_t> typed_field;
  for (std::size_t field = first_field; field < end; ++field) {
    const Field& declared = format_.fields[field];
    limits_.begin_field(field);
    if (declared.shape == Shape::typed) {
      if (declared.type_on_line().is_list())
        static_cast<void>(tokens_.checked_length(declared.name, repeats, into.start, kMaxRows));
      typed_field = field;
      into.values[field] = rules::empty_list(declared.type_on_line().list());
    } else {
      reuse<IntegerList>(into.values[field]).clear();
    }
  }
  for (std::uint64_t row = 0; row < repeats; ++row) {
    for (std::size_t field = first_field; field < end; ++field) {
      field_in_hand_ = field;
      limits_.begin_repeat(field);
      if (format_.fields[field].shape == Shape::typed) {
        append_item(into.values[field], typed_.read(field, into));
        arrays_.note_row(field, row, typed_.depth_of_last());
      } else {
        append_integer(field, into);
      }
    }
    integers_.end_row();
  }
  if (typed_field) arrays_.end_rows(*typed_field, arrays_before);
}

void CaseReader::read_grid(std::size_t field, Case& into) {
  const Field& grid = format_.fields[field];
  const Int128 rows = grid.length.in(into);
  const Int128 width = grid.width.in(into);
  static_cast<void>(checked_length(grid, saturating_product(rows, width), into));
  for (Int128 row = 0; row < rows; ++row) {
    append_integers(field, static_cast<std::uint64_t>(width), into);
    integers_.end_row();
  }
}

void CaseReader::read_rest(std::size_t field, Case& into) {
  const Field& rest = format_.fields[field];
  auto& list = std::get<IntegerList>(into.values[field]);
  const auto most = strict_ ? static_cast<std::uint64_t>(rest.length.in(into)) : kMaxListLength;
  while (true) {
    if (!strict_ && integers_.read_plain_run(rest.domain, most - list.size(), list) > 0) continue;
    integers_.allow_line_break();
    if (tokens_.seek(Tokens::Kind::number) == Scanner::kEnd) break;
    if (list.size() == most) {
      const std::string limit = fmt::format("{} values", most);
      if (strict_) tokens_.fail_here("at most " + limit + " (the judge's limits)");
      tokens_.refuse(scanner_.position(), "a list that goes on", limit);
    }
    append_integer(field, into);
  }
  integers_.end_row(/*size_is_fixed=*/false);
}

void CaseReader::read_sheet(std::size_t field, Case& into) {
  const Field& sheet = format_.fields[field];
  const Int128 rows = sheet.length.in(into);
  const Int128 columns = sheet.width.in(into);
  if (saturating_product(rows, columns) > kMaxCells) {
    tokens_.refuse(into.start, fmt::format("a sheet of {} by {} cells", rows, columns),
                   fmt::format("{} cells", kMaxCells));
  }
  SheetReader(tokens_, sheet.cells, strict_, reuse<std::string>(into.values[field]))
      .read({static_cast<std::uint64_t>(rows), static_cast<std::uint64_t>(columns)});
}

void CaseReader::append_integers(std::size_t field, std::uint64_t count, Case& into) {
  const Field& declared = format_.fields[field];
  auto& list = std::get<IntegerList>(into.values[field]);
  const std::uint64_t end = list.size() + count;
  while (list.size() < end) {
    if (!strict_ && integers_.read_plain_run(declared.domain, end - list.size(), list) > 0)
      continue;
    if (declared.shape == Shape::loose) integers_.allow_line_break();
    append_integer(field, into);
  }
}

void CaseReader::append_integer(std::size_t field, Case& into) {
  const Field& declared = format_.fields[field];
  auto& list = std::get<IntegerList>(into.values[field]);
  Value read;
  typed_.read_integer(field, list.size(), into, read);
  const Int128 value = std::get<Int128>(read);
  list.push_back(value);
  arrays_.note_item(field, into);
  if (!strict_) return;
  if (declared.total) add_to_total(field, value);
  if (declared.promise == Promise::distinct && !distinct_.insert(value)) {
    tokens_.fail(integers_.last_position(), fmt::format("{} a second time", value),
                 fmt::format("distinct values in {} (the judge's promise)", declared.name));
  }
}

std::uint64_t CaseReader::checked_length(const Field& field, Int128 length, const Case& of) const {
  return tokens_.checked_length(field.name, length, of.start, kMaxListLength);
}

void CaseReader::add_to_total(std::size_t field, Int128 value) {
  const Field& declared = format_.fields[field];
  if (__builtin_add_overflow(totals_[field], value, &totals_[field]) ||
      totals_[field] > *declared.total) {
    tokens_.fail(integers_.last_position(), fmt::format("{}, which is too much", value),
                 fmt::format("a total of {} over the file of at most {} (the judge's limits)",
                             declared.name, *declared.total));
  }
}

}  // namespace referee::format
