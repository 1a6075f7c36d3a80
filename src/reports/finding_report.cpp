#include "reports/finding_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "patterns/wording/wording.hpp"
#include "reports/automaton_text.hpp"
#include "rules/printer.hpp"
#include "text/display.hpp"

namespace referee::reports {
namespace {

using patterns::Finding;
using problems::Json;

std::string hints_text(const patterns::Hints& hints) {
  std::string text;
  if (!hints.deciders.empty()) text += "on every example, these decide the answer:\n";
  for (const std::string& decider : hints.deciders) text += fmt::format("  {}\n", decider);
  if (!hints.unproved_formula.empty())
    text += fmt::format("shorter, but only checked: {}\n", hints.unproved_formula);
  if (!hints.near_miss.empty())
    text += fmt::format("near miss, {}: {}\n", hints.near_miss_record, hints.near_miss);
  for (const std::string& point : hints.wrong_at)
    text += fmt::format("  wrong at {}\n", text::printable(point));
  return text;
}

void add_formula(const Finding& finding, Json& object) {
  const patterns::NamedFormula named = patterns::with_names(finding.formula, *finding.game);
  object["formula_of"] = name_of(finding.aim.subject);
  if (finding.proof) object["scope"] = finding.proof->for_all_values ? "all" : "limits";
  if (!finding.aim.is_of_opening() && finding.aim.subject != patterns::Subject::grundy)
    object["about"] = lead_in(finding);
  const patterns::AutomatonDrawing& automaton = finding.automaton;
  if (!named.lets.empty()) object["with_lets"] = named.in_one_line();
  object["words"] = automaton.answers.empty() ? fmt::format("{} {}", lead_in(finding), named.words)
                                              : automaton_summary(finding);
  if (!automaton.answers.empty())
    object["automaton"] = {{"numeration", automaton.numeration},
                           {"digits", automaton.radix},
                           {"variables", automaton.variables},
                           {"next", automaton.next},
                           {"answers", automaton.answers}};
  if (!automaton.letters.empty()) object["automaton"]["letters"] = automaton.letters;
  if (!finding.strategy.empty()) object["strategy"] = finding.strategy;
}

void add_finding(const Finding& finding, Json& object) {
  object["status"] = name_of(finding.status);
  object["formula"] = finding.formula ? Json(to_text(finding.formula, *finding.game)) : Json();
  if (finding.formula) add_formula(finding, object);
  object["evidence"] = finding.evidence;
  for (const auto& [name, value] : finding.counterexample) object["counterexample"][name] = value;
  const patterns::Hints& hints = finding.hints;
  if (!hints.unproved_formula.empty()) object["unproved_formula"] = hints.unproved_formula;
  if (!hints.deciders.empty()) object["deciders"] = hints.deciders;
  if (!hints.near_miss.empty())
    object["near_miss"] = {{"formula", hints.near_miss},
                           {"record", hints.near_miss_record},
                           {"wrong_at", hints.wrong_at}};
}

}  // namespace

std::string finding_text(const Finding& finding) {
  std::string text;
  if (!finding.automaton.answers.empty()) {
    text = automaton_text(finding);
  } else if (finding.formula) {
    const patterns::NamedFormula named = patterns::with_names(finding.formula, *finding.game);
    for (const auto& [name, meaning] : named.lets)
      text += fmt::format("let {} = {}\n", name, meaning);
    text += fmt::format("formula: {} {}\n", lead_in(finding), named.text);
    const bool is_constant = finding.formula->form == rules::Form::literal;
    if (finding.status != patterns::Status::refuted && named.words != named.text && !is_constant)
      text += fmt::format("in words: {}\n", named.words);
    if (!finding.strategy.empty()) text += fmt::format("strategy: {}\n", finding.strategy);
  }
  return text + hints_text(finding.hints) +
         fmt::format("{}: {}{}\n", name_of(finding.status), finding.evidence,
                     finding.status == patterns::Status::checked ? ". This is no proof." : "");
}

std::string findings_text(const patterns::Findings& findings) {
  std::string text;
  for (const Finding& each : findings) text += finding_text(each);
  return text;
}

std::vector<std::string> finding_caption(const Finding& finding) {
  if (!finding.formula) return {};
  const char* status = finding.status == patterns::Status::refuted ? "Refuted"
                       : !finding.proof                            ? "Checked, but not proved"
                       : finding.proof->for_all_values             ? "Proved"
                                                                   : "Proved within the limits";
  if (!finding.automaton.answers.empty())
    return {fmt::format("{}: {}", status, automaton_summary(finding))};
  return {fmt::format("{}: {}", status, lead_in(finding)), to_text(finding.formula, *finding.game)};
}

const Finding& weakest_of(const patterns::Findings& findings) {
  return *std::ranges::max_element(findings, {}, &Finding::status);
}

void add_findings(const patterns::Findings& findings, Json& object) {
  const Finding& weakest = weakest_of(findings);
  add_finding(weakest, object);
  for (const Finding& each : findings) {
    if (&each != &weakest) add_finding(each, object["other_findings"].emplace_back());
  }
}

}  // namespace referee::reports
