#include "judge/export/sketch.hpp"

#include <fmt/format.h>

#include "judge/export/markup.hpp"
#include "judge/export/metadata.hpp"
#include "patterns/wording/wording.hpp"
#include "text/display.hpp"

namespace referee::judge::exporting {
namespace {

std::string in_markdown(std::string_view words) {
  constexpr std::string_view kSigns = "\\`*_{}[]<#&$|~";
  std::string escaped;
  for (const char character : text::printable(words)) {
    if (kSigns.find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::string finding_blocks(const patterns::Finding& finding) {
  std::string blocks;
  if (finding.aim.subject == patterns::Subject::grundy && finding.game->has_sums()) {
    blocks +=
        "The parts of a position do not affect each other. By the Sprague-Grundy theorem, the "
        "player to move loses exactly when the xor of their Grundy values is 0.\n\n";
  }
  const patterns::NamedFormula named = patterns::with_names(finding.formula, *finding.game);
  blocks += fmt::format("{}:\n\n", in_markdown(capitalised(lead_in(finding))));
  for (const auto& [name, meaning] : named.lets)
    blocks += fmt::format("    let {} = {}\n", name, text::printable(meaning));
  blocks += fmt::format("    {}\n\n", text::printable(named.text));
  if (named.words != named.text && finding.automaton.answers.empty())
    blocks += fmt::format("In words: {}.\n\n", in_markdown(named.words));
  if (!finding.strategy.empty())
    blocks += fmt::format("To win: {}.\n\n", in_markdown(finding.strategy));
  return blocks + fmt::format(fmt::runtime(finding.proof ? "This is proved {}.\n\n"
                                                         : "**This is not proved.** It is {}.\n\n"),
                              in_markdown(finding.evidence));
}

/// The program's opening comment, which says how it works.
std::string comment_blocks(std::string_view source) {
  std::string blocks;
  for (std::size_t end = 0; source.starts_with("//"); source.remove_prefix(end + 1)) {
    end = source.find('\n');
    blocks += in_markdown(source.substr(0, end).substr(std::min<std::size_t>(end, 3))) + '\n';
  }
  return blocks + '\n';
}

}  // namespace

std::string sketch_of(const problems::Problem& problem, const codegen::Solution& accepted,
                      const TriedSubmissions& tried) {
  std::string sketch = fmt::format("# Solution of {}\n\n", in_markdown(title_of(problem.info())));
  for (const patterns::Finding& finding : accepted.findings) sketch += finding_blocks(finding);
  if (accepted.findings.empty()) sketch += comment_blocks(accepted.source);
  sketch += "The program is `submissions/accepted/solution.cpp`.\n";
  if (tried.failing.empty() && tried.left_out.empty()) return sketch;
  sketch += "\n## Submissions that fail\n\n";
  for (const auto& [file, description, verdict, test] : tried.failing) {
    sketch += fmt::format("- `{}` gets {} on `{}`. {}\n", file.path, name_of(verdict), test,
                          in_markdown(description));
  }
  for (const std::string& reason : tried.left_out) sketch += "- " + in_markdown(reason) + '\n';
  return sketch;
}

}  // namespace referee::judge::exporting
