#include "judge/programs/source_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace referee::judge {
namespace {

using Syntax = SourceTokens::Syntax;

bool is_name_byte(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

std::size_t length_through(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t found = text.find(closing, from);
  return found == std::string_view::npos ? text.size() : found + closing.size();
}

std::size_t quoted_length(std::string_view text, Syntax syntax) {
  const bool is_triple =
      syntax != Syntax::cpp && (text.starts_with(R"(""")") || text.starts_with("'''"));
  const std::string_view quote = text.substr(0, is_triple ? 3 : 1);
  for (std::size_t at = quote.size(); at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (text[at] == '\n' && !is_triple) return at;
  }
  return text.size();
}

/// The length of the space, comment or literal that starts the text; 0 if none does.
std::size_t skipped_length(std::string_view text, Syntax syntax, std::string_view token_before) {
  if (static_cast<unsigned char>(text.front()) <= ' ') return 1;
  if (text.starts_with(syntax == Syntax::python ? "#" : "//")) return length_through(text, "\n", 0);
  if (syntax != Syntax::python && text.starts_with("/*")) return length_through(text, "*/", 2);
  if (text.front() != '"' && text.front() != '\'') return 0;
  const bool has_prefix = token_before.data() + token_before.size() == text.data();
  if (syntax == Syntax::cpp && text.front() == '"' && has_prefix && token_before.ends_with('R')) {
    const std::string delimiter(text.substr(1, text.find('(') - 1));
    return length_through(text, ")" + delimiter + '"', 1);
  }
  return quoted_length(text, syntax);
}

std::size_t token_length(std::string_view text, Syntax syntax) {
  const bool may_hold_separators = syntax == Syntax::cpp && text[0] >= '0' && text[0] <= '9';
  std::size_t length = 0;
  while (length < text.size() &&
         (is_name_byte(text[length]) || (may_hold_separators && text[length] == '\''))) {
    ++length;
  }
  return std::max<std::size_t>(length, 1);
}

}  // namespace

SourceTokens::SourceTokens(std::string_view text, Syntax syntax) {
  while (!text.empty()) {
    const std::string_view before = tokens_.empty() ? "" : tokens_.back();
    const std::size_t skipped = skipped_length(text, syntax, before);
    if (skipped == 0) {
      tokens_.push_back(text.substr(0, token_length(text, syntax)));
      text.remove_prefix(tokens_.back().size());
      continue;
    }
    const bool is_f_string = syntax == Syntax::python && before == "f" &&
                             before.data() + 1 == text.data() &&
                             (text[0] == '"' || text[0] == '\'');
    const std::size_t brace = is_f_string ? text.substr(0, skipped).find('{') : skipped;
    if (brace < skipped) {
      // There is code between its braces.
      const SourceTokens inner(text.substr(brace, skipped - brace), syntax);
      tokens_.insert(tokens_.end(), inner.tokens_.begin(), inner.tokens_.end());
    }
    text.remove_prefix(skipped);
  }
}

bool SourceTokens::has_at(std::size_t index, std::initializer_list<std::string_view> run) const {
  return std::ranges::all_of(run,
                             [&](std::string_view token) { return (*this)[index++] == token; });
}

std::size_t SourceTokens::count(std::initializer_list<std::string_view> run) const {
  std::size_t found = 0;
  for (std::size_t index = 0; index < size(); ++index) found += has_at(index, run) ? 1 : 0;
  return found;
}

}  // namespace referee::judge
