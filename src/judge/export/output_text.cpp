#include "judge/export/output_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace referee::judge::exporting {
namespace {

/// The sentences that give the `print` line's words, starting with `lead`.
std::string words_text(const rules::Game& game, const Markup& markup, Draws draws,
                       std::string_view lead) {
  const auto word = [&](std::size_t index) {
    if (!game.answers[index].empty()) return markup.literal(game.answers[index]);
    return std::string(game.outputs.empty() ? "an empty line" : "the empty string");
  };
  std::vector<std::string> choices{word(0) + " if the first player wins",
                                   word(1) + " if the second player wins"};
  if (draws == Draws::possible) choices.push_back(word(2) + " if the game is a draw");
  std::string words = fmt::format("{} {}.", lead, listed_with_and(choices));
  if (draws == Draws::not_in_tests) words += " No test is a draw.";
  const auto shown = std::span(game.answers).first(choices.size());
  if (std::ranges::any_of(shown, [](const std::string& answer) {
        return answer.find(rules::kCaseMark) != std::string::npos;
      })) {
    words += fmt::format(" In place of {}, print the number of the case, counted from 1.",
                         markup.literal(rules::kCaseMark));
  }
  return words;
}

std::string output_line_text(Formulas& formulas, const rules::OutputLine& line) {
  if (std::ranges::any_of(line.clauses, [](const rules::Clause& each) { return !!each.slot; }))
    formulas.explain(kLoopOrder);
  const std::string lead_in = formulas.of_lead_in(line.clauses, "for each ", ": ");
  std::vector<std::string> items;
  items.reserve(line.items.size());
  for (const rules::Expr& item : line.items) {
    const std::string text = formulas.of(item);
    items.push_back(item->type == rules::Type::condition ? "whether " + text : text);
  }
  return fmt::format("{}a line with {}", lead_in, fmt::join(items, ", then "));
}

/// How the types that are printed are spelt.
std::vector<std::string> spelling_sentences(const rules::Game& game, const Markup& markup) {
  bool has_several = false;
  bool has_list = false;
  bool has_string = false;
  bool has_condition = false;
  for (const rules::OutputLine& line : game.outputs) {
    has_several = has_several || line.items.size() > 1;
    for (const rules::Expr& item : line.items) {
      const rules::Type type = item->type;
      has_list = has_list || (type.is_list() && type != rules::Type::text);
      const bool is_plain_word = written_text(*item) || item->op == rules::Op::answer;
      has_string = has_string ||
                   (type.is_list() && type.base == rules::Type::Base::character && !is_plain_word);
      has_condition = has_condition || type.base == rules::Type::Base::condition;
    }
  }
  std::vector<std::string> sentences;
  if (has_list) sentences.emplace_back("Print a list as its items, without brackets.");
  if (has_list || has_several) sentences.emplace_back("Put one space between values.");
  if (has_string) sentences.emplace_back("Print a list of characters as a string, without spaces.");
  if (has_condition) {
    sentences.push_back(fmt::format("Print {} for a condition that holds, and otherwise {}.",
                                    markup.literal("true"), markup.literal("false")));
  }
  return sentences;
}

}  // namespace

std::string output_text(Formulas& formulas, Draws draws, std::string_view layout) {
  const rules::Game& game = formulas.game();
  const Markup& markup = formulas.markup();
  if (game.outputs.empty()) {
    const std::string words = prints_words(game) ? words_text(game, markup, draws, "Print")
                                                 : "Print the value of the game.";
    return markup.paragraph(words + std::string(layout));
  }
  std::vector<std::string> lines;
  lines.reserve(game.outputs.size());
  for (const rules::OutputLine& line : game.outputs)
    lines.push_back(output_line_text(formulas, line));
  std::vector<std::string> sentences = spelling_sentences(game, markup);
  if (prints_words(game))
    sentences.push_back(words_text(game, markup, draws, "The word for a result is"));
  const std::string closing = fmt::format("{}{}", fmt::join(sentences, " "), layout);
  return markup.paragraph(fmt::format(
             "{}{}:", game.framing == rules::Framing::one ? "Print" : "For each case, print",
             lines.size() > 1 ? ", in this order" : "")) +
         markup.list(lines) + markup.paragraph(closing.substr(closing.starts_with(' ') ? 1 : 0));
}

}  // namespace referee::judge::exporting
