#include "judge/export/statement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/export/game_text.hpp"

namespace referee::judge::exporting {
namespace {

/// A statement's own words, marked up, by the section that they belong in.
struct Passages {
  std::string story;
  std::string input;
  std::string output;
};

/// What stands between double quotes is to be printed exactly.
std::string with_literals(std::string_view words, const Markup& markup) {
  std::string result;
  for (bool is_quoted = false; !words.empty(); is_quoted = !is_quoted) {
    const std::string_view run = words.substr(0, words.find('"'));
    result += is_quoted ? markup.literal(run) : markup.text(run);
    words.remove_prefix(std::min(run.size() + 1, words.size()));
  }
  return result;
}

/// A built-in statement is one paragraph, in which "A case is" turns to the input and "Print" to
/// the output.
Passages built_in_passages(std::string_view statement, const Markup& markup) {
  const auto start_of = [&](std::string_view words) {
    const std::size_t stop = statement.find(fmt::format(". {}", words));
    return stop == std::string_view::npos ? statement.size() : stop + 2;
  };
  const std::size_t input = start_of("A case is ");
  const std::size_t output = start_of("Print ");
  const auto passage = [&](std::size_t start, std::size_t other) {
    std::string_view words = statement.substr(start, other > start ? other - start : SIZE_MAX);
    if (words.ends_with(' ')) words.remove_suffix(1);
    return with_literals(words, markup);
  };
  // Where it tells no story first, it is all the story that there is.
  const bool has_story =
      !statement.starts_with("A case is ") && !statement.starts_with("The input ");
  return {passage(0, has_story ? std::min(input, output) : 0), passage(input, output),
          passage(output, input)};
}

/// A rules file's opening comment, without the title that may come before a colon.
std::string comment_story(const problems::ProblemInfo& info) {
  const std::size_t colon = info.statement.find(": ");
  if (colon == std::string::npos) return info.statement;
  std::string story = info.statement.substr(colon + 2);
  // A single letter may be a variable's name.
  const bool starts_with_word = story.size() > 1 && (story[1] != ' ' || story[0] == 'a');
  return starts_with_word ? capitalised(story) : story;
}

std::string output_layout(const problems::Problem& problem, Comparison comparison) {
  std::string words =
      holds_one_case(problem.format()) ? "" : " Each answer goes on a line of its own.";
  if (comparison.minds_case) words += " Capitals matter.";
  if (comparison.minds_spaces) words += " Spaces and empty lines must match exactly.";
  return words;
}

std::string plain_samples(std::span<const problems::Example> samples, const Markup& markup) {
  std::string blocks;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    blocks += fmt::format("{}{}\n{}{}\n", markup.section(fmt::format("Sample input {}", index + 1)),
                          samples[index].input,
                          markup.section(fmt::format("Sample output {}", index + 1)),
                          samples[index].output);
  }
  return blocks;
}

}  // namespace

std::string statement_of(const problems::Problem& problem, const StatementFacts& facts,
                         Markup markup) {
  const problems::ProblemInfo& info = problem.info();
  Formulas formulas(facts.limits.game, markup);
  std::string blocks = markup.title(title_of(info));
  if (!markup.is_tex()) {
    blocks += markup.paragraph(fmt::format("Time limit: {} s. Memory limit: {} MB.",
                                           seconds_text(info.limits), info.limits.megabytes));
  }

  // A built-in problem has a full statement, and examples with it. A rules file has neither, and
  // its comment may leave out anything.
  Passages passages;
  if (problem.rules() && info.examples.empty()) {
    blocks += markup.paragraph(markup.text(comment_story(info)));
    if (!info.statement.empty()) blocks += markup.section("Rules");
    blocks += rules_text(formulas, facts.has_draws);
    passages.output = answers_text(facts.limits.game, markup, facts.has_draws);
  } else {
    passages = built_in_passages(info.statement, markup);
    blocks += markup.paragraph(passages.story);
  }

  blocks += markup.section("Input");
  blocks += markup.paragraph(passages.input);
  blocks += input_text(problem.format(), facts.limits, facts.largest, formulas);
  blocks += markup.section("Output");
  blocks += markup.paragraph(passages.output + output_layout(problem, facts.comparison));
  if (const auto legend = formulas.legend(); !legend.empty())
    blocks += markup.section("Notation") + markup.list(legend);
  if (!markup.is_tex()) blocks += plain_samples(facts.samples, markup);
  blocks.pop_back();
  return blocks;
}

}  // namespace referee::judge::exporting
