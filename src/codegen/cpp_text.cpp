#include "codegen/cpp_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "codegen/support.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::codegen {
namespace {

constexpr std::size_t kCommentWidth = 96;

constexpr std::string_view kKeywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if import inline int long module mutable namespace new "
    "noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union "
    "unsigned using virtual void volatile wchar_t while xor xor_eq";

constexpr std::string_view kReserved =
    // Macros, types and objects of compilers and their libraries
    "errno i386 linux main math_errhandling sched_priority signgam std stderr stdin stdout uint "
    "ulong unix ushort "
    // Generated code, besides the support functions; each of those has a twin that ends in 128
    "add_arc arcs attempt count_moves_to counts last_arcs search best box_high box_low case_count "
    "end_column fill_box from_column "
    "holds_state is_open row_may_end short_moves to_column undo_moves value_at_state "
    "column constants deepest discover evaluate explore fill fill_row "
    "for_mover given grundy has_move host index_of is_filled is_unwinding known kept_rows "
    "last_column length_at line_has_item look_up mark_wins marked_in marking may_end moves nimber "
    "new_host node nodes number_of numbers opener_moves opener_outcome opener_wins option "
    "option_values "
    "outcome_for path poll prepare read_case read_cases read_count row row_at row_words seen "
    "settle settled settled_count solution solve solve_case spend table take_back unexplored "
    "until_poll value_of wins word_for";

bool is_upper(char character) {
  return character >= 'A' && character <= 'Z';
}

bool is_safe(std::string_view name) {
  if (name.ends_with('_')) return true;
  // Any longer name with a capital may be a macro, as are EOF and L_tmpnam.
  const bool is_letter_and_digits = name.find_first_not_of("0123456789", 1) == std::string::npos;
  if (std::ranges::any_of(name, is_upper)) return is_letter_and_digits;
  return !mentions(kKeywords, name) && !mentions(kReserved, name) && !is_support_name(name) &&
         !name.ends_with("128") && !name.starts_with("box_end") && !name.ends_with("_t");
}

/// The length of the printable character at the start of the text, or 0.
std::size_t printable_length(std::string_view words) {
  const auto [code, length, valid] = text::first_character(words);
  const bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
  const bool steers_layout =
      (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return valid && !is_control && !steers_layout ? length : 0;
}

}  // namespace

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (character == '\n') {
      literal += "\\n";
    } else if (byte < ' ' || byte >= 0x7f) {
      literal += fmt::format("\\{:03o}", byte);
    } else {
      const bool starts_trigraph = character == '?' && literal.back() == '?';
      if (character == '"' || character == '\\' || starts_trigraph) literal += '\\';
      literal += character;
    }
  }
  return literal + '"';
}

std::string string_object(std::string_view text) {
  if (text.find('\0') == std::string_view::npos) return "std::string(" + string_literal(text) + ")";
  return fmt::format("std::string({}, {})", string_literal(text), text.size());
}

std::string comment(std::string_view paragraph) {
  std::string plain;
  while (!paragraph.empty()) {
    const std::size_t length = printable_length(paragraph);
    if (plain.ends_with("??") && paragraph.front() == '/') plain += ' ';
    plain += length == 0 ? " " : paragraph.substr(0, length);
    paragraph.remove_prefix(std::max<std::size_t>(length, 1));
  }
  std::string lines;
  for (std::string_view rest = plain; !rest.empty();) {
    std::size_t end = rest.size() <= kCommentWidth ? rest.size() : rest.rfind(' ', kCommentWidth);
    if (end == std::string_view::npos) end = std::min(rest.find(' '), rest.size());
    std::string_view line = rest.substr(0, end);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    while (line.ends_with(' ')) line.remove_suffix(1);
    // A backslash at the end would swallow the next line.
    if (!line.empty()) lines += fmt::format("// {}{}\n", line, line.ends_with('\\') ? " ." : "");
  }
  return lines;
}

std::string indented(std::string_view code) {
  std::string result;
  std::size_t depth = 0;
  while (!code.empty()) {
    const std::string_view line = code.substr(0, code.find('\n'));
    code.remove_prefix(std::min(line.size() + 1, code.size()));
    if (line.starts_with('}')) --depth;
    if (!line.empty()) result.append(2 * depth - (line == "public:" ? 1 : 0), ' ').append(line);
    result += '\n';
    if (line.ends_with('{')) ++depth;
  }
  return result;
}

bool mentions(std::string_view code, std::string_view name) {
  for (std::size_t at = 0; (at = code.find(name, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !text::is_word_character(code[at - 1])) &&
        (end == code.size() || !text::is_word_character(code[end]))) {
      return true;
    }
  }
  return false;
}

std::string includes_for(std::string_view code) {
  constexpr auto kHeaders = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"algorithm",
       "adjacent_find all_of any_of count find lower_bound max min next_permutation "
       "reverse rotate sort stable_sort unique upper_bound"},
      {"array", "array"},
      {"cstdio", "fputs fwrite getchar printf putchar puts scanf size_t ungetc"},
      {"cstdlib", "abs exit"},
      {"cstring", "strchr strlen strncmp"},
      {"initializer_list", "initializer_list"},
      {"map", "map"},
      {"numeric", "accumulate iota partial_sum"},
      {"optional", "optional"},
      {"queue", "priority_queue"},
      {"set", "set"},
      {"string", "string to_string"},
      {"tuple", "tie tuple"},
      {"unordered_map", "unordered_map"},
      {"utility", "pair"},
      {"type_traits", "is_class_v"},
      {"vector", "vector"},
  });
  constexpr std::string_view kPrefix = "std::";
  std::set<std::string_view> used;
  if (code.find(" : {") != std::string_view::npos) used.insert("initializer_list");
  for (std::size_t at = 0; (at = code.find(kPrefix, at)) != std::string_view::npos;) {
    const std::string_view rest = code.substr(at += kPrefix.size());
    used.emplace(rest.begin(), std::ranges::find_if_not(rest, text::is_word_character));
  }
  used.erase("");
  std::string lines;
  for (const auto& header : kHeaders) {
    if (std::ranges::any_of(used,
                            [&](std::string_view name) { return mentions(header.second, name); }))
      lines += fmt::format("#include <{}>\n", header.first);
  }
  return lines;
}

bool is_keyword(std::string_view name) {
  return mentions(kKeywords, name);
}

std::string Identifiers::take(std::string_view wanted) {
  // Leading and doubled underscores belong to the compiler.
  std::string stem;
  for (const char character : wanted) {
    const bool is_spare = character == '_' && (stem.empty() || stem.back() == '_');
    if (text::is_word_character(character) && !is_spare) stem += character;
  }
  if (stem.empty() || std::isdigit(static_cast<unsigned char>(stem.front())) != 0)
    stem.insert(0, "v");
  for (int copy = 1;; ++copy) {
    std::string name = copy == 1 ? stem : stem + std::to_string(copy);
    if (!is_safe(name)) name += '_';
    if (taken_.insert(name).second) return *ever_taken_.insert(name).first;
  }
}

std::string Identifiers::take_global(std::string_view wanted) {
  std::set<std::string> in_scope = std::exchange(taken_, ever_taken_);
  const std::string name = take(wanted);
  taken_ = std::move(in_scope);
  return *taken_.insert(name).first;
}

}  // namespace referee::codegen
