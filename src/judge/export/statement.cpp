#include "judge/export/statement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "format/game_format.hpp"
#include "judge/export/output_text.hpp"

namespace referee::judge::exporting {
namespace {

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

/// A rules file's opening comment, without the title that may come before a colon.
std::string comment_story(const std::string& comment) {
  const std::size_t colon = comment.find(": ");
  if (colon == std::string::npos) return comment;
  std::string story = comment.substr(colon + 2);
  // A single letter may be a variable's name.
  const bool starts_with_word = story.size() > 1 && (story[1] != ' ' || story[0] == 'a');
  return starts_with_word ? capitalised(story) : story;
}

std::string output_layout(const problems::Problem& problem, Comparison comparison) {
  const auto game = problem.rules();
  const bool has_line_for_each =
      !problem.format().holds_one_case() && (!game || game->outputs.empty());
  std::string words = has_line_for_each ? " Each answer goes on a line of its own." : "";
  if (problem.info().ignores_case) words += " Letters may be in either case.";
  if (comparison.minds_spaces) words += " Spaces and empty lines must match exactly.";
  return words;
}

std::string plain_samples(std::span<const TestFile> samples, const Markup& markup) {
  std::string blocks;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    blocks += fmt::format("{}{}\n{}{}\n", markup.section(fmt::format("Sample input {}", index + 1)),
                          samples[index].input,
                          markup.section(fmt::format("Sample output {}", index + 1)),
                          samples[index].expected);
  }
  return blocks;
}

}  // namespace

std::string statement_of(const problems::Problem& problem, const StatementFacts& facts,
                         Markup markup) {
  const problems::ProblemInfo& info = problem.info();
  const auto schema = format::schema_of(problem.format());
  Formulas formulas(*schema, markup);
  std::string blocks = markup.title(title_of(info));
  if (!markup.is_tex()) {
    blocks += markup.paragraph(fmt::format("Time limit: {} s. Memory limit: {} MB.",
                                           seconds_text(info.limits), info.limits.megabytes));
  }

  const problems::Statement& statement = info.statement;
  const bool is_from_rules = problem.rules() && statement.output.empty();
  if (is_from_rules) {
    blocks += markup.paragraph(markup.text(comment_story(statement.story)));
    if (!statement.story.empty()) blocks += markup.section("The rules in full");
    blocks += rules_text(formulas, facts.draws);
  } else {
    blocks += markup.paragraph(with_literals(statement.story, markup));
  }

  std::string sections = markup.section("Input");
  sections += markup.paragraph(with_literals(statement.input, markup));
  sections += input_text(problem.format(), *schema, facts.largest, formulas);
  sections += markup.section("Output");
  const std::string layout = output_layout(problem, facts.comparison);
  sections += is_from_rules ? output_text(formulas, facts.draws, layout)
                            : markup.paragraph(with_literals(statement.output, markup) + layout);
  // Only now is it known which names are used.
  if (const auto definitions = formulas.definitions(); !definitions.empty())
    blocks += markup.paragraph("Throughout this statement:") + markup.list(definitions);
  blocks += sections;
  if (const auto legend = formulas.legend(); !legend.empty())
    blocks += markup.section("Notation") + markup.list(legend);
  if (!markup.is_tex()) blocks += plain_samples(facts.samples, markup);
  if (!facts.plays.empty())
    blocks += markup.section("Notes on the samples") + play_blocks(facts.plays, markup);
  blocks.pop_back();
  return blocks;
}

}  // namespace referee::judge::exporting
