#include "format/reading/argument_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "format/limits.hpp"
#include "format/reading/lookahead.hpp"
#include "rules/evaluation/list.hpp"
#include "text/display.hpp"

namespace referee::format {
namespace {

/// Moves to what follows the white space and commas.
int seek_argument(Tokens& tokens) {
  return tokens.seek_text({}, Tokens::kOpener | Tokens::kCloser);
}

std::string sample_of(rules::Type type) {
  if (type == rules::Type::text) return "\"ab\"";
  if (type.is_list()) return fmt::format("[{}, ...]", sample_of(type.item()));
  return type == rules::Type::character ? "\"a\"" : "1";
}

}  // namespace

ArgumentReader::ArgumentReader(const InputFormat& format, Tokens& tokens, IntegerReader& integers,
                               FieldLimits& limits, PastedExamples& examples)
    : format_(format),
      tokens_(tokens),
      scanner_(tokens.scanner()),
      integers_(integers),
      limits_(limits),
      examples_(examples) {}

bool ArgumentReader::takes_input() {
  if (!format_.takes_arguments()) return false;
  arguments_ = argument_fields(format_);
  CharacterSet alphabet;
  for (std::size_t field = 0; field < format_.fields.size(); ++field) {
    if (const ItemLimits* limits = limits_.fixed(field)) alphabet |= limits->characters;
  }
  form_ = argument_form(format_, alphabet, scanner_);
  if (form_ == ArgumentForm::layout) return false;
  tokens_.set_exact(false);
  tokens_.refuse_empty_arrays(false);
  return true;
}

bool ArgumentReader::read(Case& into) {
  examples_.skip_to_arguments();
  examples_.skip_to_input();
  if (seek_argument(tokens_) == text::Scanner::kEnd && has_read_a_case_) return false;
  has_read_a_case_ = true;
  has_names_ = false;
  into.start = scanner_.position();
  into.values.resize(format_.fields.size());
  places_.assign(format_.fields.size(), std::nullopt);
  while (const std::optional<std::size_t> field = next_field()) {
    seek_argument(tokens_);
    places_[*field] = scanner_.position();
    into.values[*field] = read_value(*field, format_.fields[*field].type(), std::nullopt);
  }
  end_case();
  derive_sizes(format_, tokens_, limits_, places_, into);
  return true;
}

std::optional<std::size_t> ArgumentReader::pass_name() {
  Lookahead text(scanner_);
  const std::string name = text.pass_name();
  text.pass(" \t");
  if (name.empty() || text.next() != '=') return std::nullopt;
  const auto found = std::ranges::find(format_.fields, name, &Field::name);
  const auto field = static_cast<std::size_t>(found - format_.fields.begin());
  if (found == format_.fields.end() || places_[field]) {
    const Signature& signature = format_.signature.value();
    tokens_.fail(scanner_.position(),
                 text::quote(name) + (found == format_.fields.end() ? "" : " a second time"),
                 fmt::format("the arguments of {}({})", signature.method,
                             fmt::join(signature.parameters, ", ")));
  }
  text.pass("=");
  text.commit();
  has_names_ = true;
  return field;
}

// A named value may follow the last argument on its line, as the length of a list might.
std::optional<std::size_t> ArgumentReader::next_field() {
  const auto missing =
      std::ranges::find_if(arguments_, [&](std::size_t field) { return !places_[field]; });
  if (missing == arguments_.end()) {
    if (!has_names_ || tokens_.seek_text({}, Tokens::kLineEnd | Tokens::kOpener) == '\n')
      return std::nullopt;
    return pass_name();
  }
  seek_argument(tokens_);
  return pass_name().value_or(*missing);
}

void ArgumentReader::end_case() {
  const bool are_numbers = std::ranges::all_of(format_.fields, &Field::is_integer);
  integers_.end_row(/*size_is_fixed=*/are_numbers && !has_names_);
  if (are_numbers) integers_.end_case();
  // Nothing would tell bare numbers that are too many from a further case.
  if (form_ == ArgumentForm::numbers && format_.framing == Framing::one)
    tokens_.expect_end("the end of the input after its one case");
  if (ends_line(tokens_.seek_text({}, Tokens::kLineEnd | Tokens::kOpener))) return;
  const std::string word = Lookahead(scanner_).pass_name();
  if (word == "Output" || word == "Returns") return;
  const Signature& signature = format_.signature.value();
  tokens_.fail_here(fmt::format("the end of the line after the arguments of {}({})",
                                signature.method, fmt::join(signature.parameters, ", ")));
}

Value ArgumentReader::read_value(std::size_t field, rules::Type type,
                                 std::optional<std::uint64_t> index) {
  const Field& declared = format_.fields[field];
  if (type == rules::Type::integer) return read_number(declared, index);
  // A word may also come as an array of characters.
  const bool is_array = is_one_of(scanner_.peek(), "([{");
  if (type == rules::Type::text && (!is_array || declared.item == rules::Type::text))
    return read_text(field);
  if (type.is_list()) {
    if (is_array) return read_list(field, type);
    tokens_.fail_here(fmt::format("{}{} as an array such as {}", index ? "a row of " : "",
                                  declared.name, sample_of(type)));
  }
  const text::Position start = scanner_.position();
  const std::string word = read_text(field);
  if (word.size() != 1) tokens_.fail(start, text::quote(word), "one character of " + declared.name);
  return Int128{static_cast<unsigned char>(word.front())};
}

Value ArgumentReader::read_number(const Field& field, std::optional<std::uint64_t> index) {
  const Slot slot{field, index};
  if (is_one_of(scanner_.peek(), "([{")) tokens_.fail_here(describe_domain(slot));
  if (is_letter(scanner_.peek()) && field.limits.high.is_constant() &&
      field.limits.high.in({}) == 1) {
    Lookahead text(scanner_);
    if (const std::optional<bool> truth = text.pass_truth()) {
      text.commit();
      return Int128{*truth ? 1 : 0};
    }
  }
  Value number;
  integers_.read(slot, {}, number);
  return number;
}

Value ArgumentReader::read_list(std::size_t field, rules::Type type) {
  const std::uint64_t most = type.item().is_list() ? kMaxRows : kMaxListLength;
  Value list = rules::empty_list(type);
  tokens_.open_array();
  for (int next = 0; (next = seek_argument(tokens_)) != text::Scanner::kEnd;) {
    if (is_one_of(next, ")]}")) break;
    if (length_of(list) == most)
      tokens_.refuse(scanner_.position(), "a list that goes on", fmt::format("{} values", most));
    append_item(list, read_value(field, type.item(), length_of(list)));
  }
  tokens_.close_array("the end of " + format_.fields[field].name);
  return list;
}

std::string ArgumentReader::read_text(std::size_t field) {
  const std::string& name = format_.fields[field].name;
  const int quote = scanner_.peek();
  const bool is_quoted = is_one_of(quote, "\"'");
  if (is_quoted) scanner_.advance();
  const text::Position start = scanner_.position();
  std::string word;
  const auto goes_on = [&](int next) {
    return is_quoted ? next != quote && next > ' ' && next <= '~' : is_in_word(next, {});
  };
  for (; goes_on(scanner_.peek()); scanner_.advance()) {
    if (word.size() == kMaxListLength)
      tokens_.refuse(start, "a word that goes on", fmt::format("{} characters", kMaxListLength));
    if (is_quoted && scanner_.peek() == '\\' && is_one_of(scanner_.peek(1), "\\\"'/"))
      scanner_.advance();
    word += static_cast<char>(scanner_.peek());
  }
  if (!is_quoted && word.empty()) tokens_.fail_here(name + " in quotes");
  if (is_quoted) {
    if (scanner_.peek() != quote)
      tokens_.fail_here(fmt::format("a character of {}, or a closing quote", name));
    scanner_.advance();
  }
  if (const ItemLimits* limits = limits_.fixed(field)) limits_.require_word(*limits, word, start);
  return word;
}

}  // namespace referee::format
