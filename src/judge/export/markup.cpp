#include "judge/export/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "text/display.hpp"

namespace referee::judge::exporting {
namespace {

// It stands around words in a formula. No text holds it, since control characters are escaped.
constexpr char kWordsMark = '\x01';

using TexEscape = std::pair<char, std::string_view>;

// Each must work in LaTeX and in plasTeX, which makes the statement's web page. That rules out
// \symbol, \textquotesingle and \textasciigrave.
constexpr auto kTexEscapes = std::to_array<TexEscape>({{'\\', R"(\textbackslash{})"},
                                                       {'{', R"(\{)"},
                                                       {'}', R"(\})"},
                                                       {'%', R"(\%)"},
                                                       {'$', R"(\$)"},
                                                       {'#', R"(\#)"},
                                                       {'&', R"(\&)"},
                                                       {'_', R"(\_)"},
                                                       {'^', R"(\textasciicircum{})"},
                                                       {'~', R"(\textasciitilde{})"},
                                                       {'<', R"(\textless{})"},
                                                       {'>', R"(\textgreater{})"},
                                                       {'|', R"(\textbar{})"},
                                                       {'"', R"(\textquotedbl{})"},
                                                       {'`', R"(\texttt{\char96{}})"}});

std::string tex_escaped(std::string_view words, bool is_literal) {
  std::string tex;
  char previous = 0;
  for (const char character : text::printable(words)) {
    // Fonts join two of these into a dash or a quotation mark. In LuaTeX, {} does not part them.
    if (character == previous && (character == '-' || character == '\'' || character == ','))
      tex += R"(\mbox{})";
    const auto* escape = std::ranges::find(kTexEscapes, character, &TexEscape::first);
    if (is_literal && (character == '\'' || character == '`')) {
      // plasTeX curls these anywhere but in \verb, which cannot stand inside \texttt.
      tex += fmt::format(R"(}}\verb|{}|\texttt{{)", character);
    } else if (escape != kTexEscapes.end()) {
      tex += escape->second;
    } else if (is_literal && character == ' ') {
      // A web page drops a second space, but whoever copies a tie from it gets another character.
      tex += previous == ' ' ? "~" : "\\ ";
    } else {
      tex += character;
    }
    previous = character;
  }
  return tex;
}

}  // namespace

std::string Markup::text(std::string_view words) const {
  return is_tex() ? tex_escaped(words, false) : text::printable(words);
}

std::string Markup::literal(std::string_view words) const {
  if (!is_tex()) return fmt::format("\"{}\"", text::printable(words));
  return fmt::format(R"(``\texttt{{{}}}'')", tex_escaped(words, true));
}

std::string Markup::symbol(std::string_view name) const {
  return is_tex() && name.size() > 1 ? fmt::format("\\mathit{{{}}}", text(name)) : text(name);
}

std::string Markup::title(std::string_view words) const {
  if (!is_tex()) return paragraph(text(words));
  // problemtools takes the name from this comment, in preference to the marked-up one.
  return fmt::format("%% plainproblemname: {}\n\\problemname{{{}}}\n\n", text::printable(words),
                     text(words));
}

std::string Markup::math(std::string_view formula) const {
  if (!is_tex()) return std::string(formula);
  std::string tex;
  for (bool is_words = false; !formula.empty(); is_words = !is_words) {
    const std::string_view run = formula.substr(0, formula.find(kWordsMark));
    formula.remove_prefix(std::min(run.size() + 1, formula.size()));
    if (is_words || run.empty()) {
      tex += run;
    } else {
      // An operator keeps its space only if something stands beside it.
      tex += fmt::format("${}{}{}$", run.starts_with(' ') ? "{}" : "", run,
                         run.ends_with(' ') ? "{}" : "");
    }
  }
  return tex;
}

std::string Markup::amid_math(std::string_view words) const {
  return is_tex() ? fmt::format("{0}{1}{0}", kWordsMark, words) : std::string(words);
}

std::string Markup::section(std::string_view name) const {
  if (is_tex()) return fmt::format("\\section*{{{}}}\n\n", name);
  return fmt::format("{}\n{}\n\n", name, std::string(name.size(), '-'));
}

std::string Markup::paragraph(std::string_view sentences) const {
  return sentences.empty() ? "" : fmt::format("{}\n\n", sentences);
}

std::string Markup::list(std::span<const std::string> items) const {
  if (items.empty()) return "";
  std::string lines;
  for (const std::string& item : items)
    lines += fmt::format("  {} {}\n", is_tex() ? "\\item" : "*", item);
  return is_tex() ? "\\begin{itemize}\n" + lines + "\\end{itemize}\n\n" : lines + "\n";
}

std::string listed_with_and(std::span<const std::string> items) {
  std::string words;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) words += index + 1 == items.size() ? " and " : ", ";
    words += items[index];
  }
  return words;
}

std::string capitalised(std::string words) {
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
    words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

}  // namespace referee::judge::exporting
