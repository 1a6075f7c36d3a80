#include "rules/syntax/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::rules {
namespace {

using Kind = Token::Kind;
using Spelling = std::pair<std::string_view, std::string_view>;

// Longer ones first, so that the first match is the longest.
constexpr std::array<std::string_view, 32> kSymbols{
    "+=", "-=", "*=", "/=", "**", "..", "==", "!=", "<=", ">=", "<<", ">>", "+", "-", "*", "/",
    "%",  "&",  "|",  "<",  ">",  "=",  "?",  ":",  ",",  "(",  ")",  "[",  "]", "{", "}", "."};

/// What people bring from other languages, and what to write instead.
constexpr std::array<Spelling, 8> kForeign{
    Spelling{"^", "write 'xor' for exclusive or, or '**' for a power"},
    {"&&", "write 'and'"},
    {"||", "write 'or'"},
    {"//", "'/' already rounds down, and a comment starts with '#'"},
    {"...", "write a range as A..B"},

    {"\u2264", "write '<='"},
    {"\u2265", "write '>='"},
    {"\u00D7", "write '*'"}};

// A word processor turns straight quotes into these.
constexpr std::string_view kOpeningQuote = "\u201C";
constexpr std::string_view kOpeningApostrophe = "\u2018";
constexpr std::string_view kClosingApostrophe = "\u2019";
constexpr std::string_view kClosingQuote = "\u201D";

constexpr std::string_view kLongQuote = R"(""")";

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

class Lexer {
 public:
  explicit Lexer(const SourceText& source) : source_(source), rest_(source.text) {}

  std::vector<Token> run() {
    while (!rest_.empty()) read_token();
    if (!open_brackets_.empty()) {
      const Token& bracket = open_brackets_.back();
      source_.fail(bracket.where, fmt::format("this '{}' is never closed", bracket.text));
    }
    const bool ended = !tokens_.empty() && tokens_.back().ends_statement();
    tokens_.push_back({Kind::end_of_rules, "", ended ? tokens_.back().where : here_});
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char at(std::size_t index) const {
    return index < rest_.size() ? rest_[index] : '\0';
  }

  std::string_view pass(std::size_t length) {
    const std::string_view passed = rest_.substr(0, length);
    for (const char byte : passed) {
      if (byte == '\n') {
        here_ = {here_.line + 1, 1};
      } else if (!text::is_utf8_continuation(byte)) {
        ++here_.column;
      }
    }
    rest_.remove_prefix(passed.size());
    return passed;
  }

  void add(Kind kind, std::size_t length) {
    const text::Position where = here_;
    tokens_.push_back({kind, std::string(pass(length)), where});
  }

  void read_token() {
    const char next = rest_.front();
    if (next == '#') {
      pass(rest_.find('\n'));
    } else if (next == ';' || next == '\n') {
      const bool in_statement = !tokens_.empty() && !tokens_.back().ends_statement();
      if (in_statement && (next == ';' || (open_brackets_.empty() && !tokens_.back().is(",")))) {
        add(Kind::end_of_statement, 1);
      } else {
        pass(1);
      }
    } else if (next == ' ' || next == '\t') {
      pass(1);
    } else if (is_digit(next)) {
      read_number();
    } else if (text::is_word_character(next)) {
      read_word();
    } else if (next == '\'' || rest_.starts_with(kOpeningApostrophe)) {
      read_character();
    } else if (next == '"' || rest_.starts_with(kOpeningQuote)) {
      read_string();
    } else {
      read_symbol();
    }
  }

  void read_word() {
    const auto length = static_cast<std::size_t>(
        std::ranges::find_if_not(rest_, text::is_word_character) - rest_.begin());
    const std::string_view word = rest_.substr(0, length);
    // A line that starts with a clause carries on the statement before it.
    if ((word == "for" || word == "if" || word == "scoring" || word == "again") &&
        !tokens_.empty() && tokens_.back().ends_statement() && tokens_.back().text == "\n") {
      tokens_.pop_back();
    }
    add(Kind::word, length);
  }

  // A comma parts two numbers, so `1,000` would silently be 1 and 0.
  void refuse_digit_group() const {
    if (at(0) != '0' || !is_digit(at(1))) return;
    const std::string_view before =
        std::string_view(source_.text).substr(0, source_.text.size() - rest_.size());
    if (before.size() < 2 || before.back() != ',' || tokens_.size() < 2 ||
        !is_digit(before[before.size() - 2]) || tokens_[tokens_.size() - 2].kind != Kind::number) {
      return;
    }
    source_.fail(tokens_.back().where,
                 "this comma looks like a thousands separator, but it would part two numbers; "
                 "write one number as 1000 or 1_000, or put a space after the comma");
  }

  void read_number() {
    refuse_digit_group();
    std::size_t length = 0;
    const auto pass_digits = [&] {
      while (is_digit(at(length)) || (at(length) == '_' && is_digit(at(length + 1)))) ++length;
    };
    pass_digits();
    for (const std::string_view marks : {".", "eE"}) {
      if (marks.find(at(length)) == std::string_view::npos || !is_digit(at(length + 1))) continue;
      ++length;
      pass_digits();
    }
    add(Kind::number, length);
    std::erase(tokens_.back().text, '_');
  }

  void read_string() {
    Token token{Kind::string, "", here_};
    const std::string_view closing = rest_.starts_with(kLongQuote) ? kLongQuote
                                     : rest_.front() == '"'        ? "\""
                                                                   : kClosingQuote;
    pass(closing.size());
    while (!rest_.starts_with(closing)) {
      if (rest_.empty() || (rest_.front() == '\n' && closing != kLongQuote))
        source_.fail(token.where, "this text has no closing quote");
      if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\")) pass(1);
      token.text += pass(1);
    }
    pass(closing.size());
    tokens_.push_back(std::move(token));
  }

  void read_character() {
    Token token{Kind::character, "", here_};
    const std::string_view closing = rest_.front() == '\'' ? "'" : kClosingApostrophe;
    pass(closing.size());
    if (rest_.starts_with("\\'") || rest_.starts_with("\\\\")) pass(1);
    if (at(0) < ' ' || at(0) > '~' || !rest_.substr(1).starts_with(closing))
      source_.fail(token.where,
                   "single quotes hold one ASCII character; write text in double quotes");
    token.text = pass(1);
    pass(closing.size());
    tokens_.push_back(std::move(token));
  }

  void read_symbol() {
    for (const auto& [foreign, advice] : kForeign) {
      if (!rest_.starts_with(foreign)) continue;
      source_.fail(here_,
                   fmt::format("{} is not in the language; {}", text::quote(foreign), advice));
    }
    const auto* symbol = std::ranges::find_if(
        kSymbols, [&](std::string_view spelling) { return rest_.starts_with(spelling); });
    if (symbol == kSymbols.end()) {
      source_.fail(here_, text::quote(rest_.substr(0, text::first_character(rest_).length)) +
                              " is not in the language" + (at(0) == '!' ? "; write 'not'" : ""));
    }
    add(Kind::symbol, symbol->size());
    if (*symbol == "(" || *symbol == "[" || *symbol == "{") {
      open_brackets_.push_back(tokens_.back());
    } else if ((*symbol == ")" || *symbol == "]" || *symbol == "}") && !open_brackets_.empty()) {
      open_brackets_.pop_back();
    }
  }

  const SourceText& source_;
  std::string_view rest_;
  text::Position here_;
  std::vector<Token> tokens_;
  std::vector<Token> open_brackets_;
};

}  // namespace

TokenStream::TokenStream(const SourceText& source)
    : source_(&source), tokens_(std::make_shared<const std::vector<Token>>(Lexer(source).run())) {}

const Token& TokenStream::peek(std::size_t ahead) const {
  return (*tokens_)[std::min(next_ + ahead, tokens_->size() - 1)];
}

const Token& TokenStream::take() {
  const Token& token = peek();
  ++next_;
  return token;
}

bool TokenStream::accept(std::string_view spelling) {
  if (!peek().is(spelling)) return false;
  take();
  return true;
}

void TokenStream::expect(std::string_view spelling) {
  if (!accept(spelling)) fail_here(text::quote(spelling));
}

void TokenStream::fail_here(std::string_view expected) const {
  const Token& token = peek();
  const std::string found = token.ends_statement()       ? "the end of the statement"
                            : token.kind == Kind::string ? "text in quotes"
                                                         : text::quote(token.text);
  source_->fail(token.where, fmt::format("found {}, expected {}{}", found, expected,
                                         token.is("=") ? "; a comparison is written '=='" : ""));
}

Int128 integer_value(const Token& number, const SourceText& source) {
  constexpr long kHugeExponent = 100'000'000;
  const std::size_t exponent_mark = std::min(number.text.find_first_of("eE"), number.text.size());
  long exponent = 0;
  for (std::size_t index = exponent_mark + 1; index < number.text.size(); ++index) {
    exponent = std::min(exponent * 10 + (number.text[index] - '0'), kHugeExponent);
  }
  std::string digits = number.text.substr(0, exponent_mark);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    exponent -= static_cast<long>(digits.size() - point - 1);
    digits.erase(point, 1);
  }
  for (; exponent < 0 && digits.ends_with('0'); ++exponent) digits.pop_back();
  if (exponent < 0) source.fail(number.where, text::quote(number.text) + " is not a whole number");

  Int128 value = 0;
  const auto append = [&](int digit) {
    if (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, digit, &value)) {
      source.refuse(number.where, "this number is too large to hold: the limit is 128 bits");
    }
  };
  for (const char digit : digits) append(digit - '0');
  for (; exponent > 0 && value != 0; --exponent) append(0);
  return value;
}

}  // namespace referee::rules
