#include "cli/finding_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "rules/printer.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

using patterns::Finding;
using problems::Json;

std::string formula_of(const Finding& finding) {
  return to_text(finding.formula->expression, *finding.game);
}

bool is_about_losing(const Finding& finding) {
  return finding.formula->subject == patterns::Subject::losing;
}

const char* subject_of(const Finding& finding) {
  return is_about_losing(finding) ? "the player to move loses exactly when"
                                  : "a part's Grundy value is";
}

}  // namespace

std::string finding_text(const Finding& finding) {
  std::string status =
      fmt::format("{}: {}{}\n", name_of(finding.status), finding.evidence,
                  finding.status == patterns::Status::checked ? ". This is no proof." : "");
  if (!finding.formula) return status;
  return fmt::format("formula: {} {}\n{}", subject_of(finding), formula_of(finding), status);
}

std::vector<std::string> finding_caption(const Finding& finding) {
  if (!finding.formula) return {};
  const char* status = finding.status == patterns::Status::refuted ? "Refuted"
                       : !finding.proof                            ? "Checked, but not proved"
                       : finding.proof->for_all_values             ? "Proved"
                                                                   : "Proved within the limits";
  return {fmt::format("{}: {}", status, subject_of(finding)), formula_of(finding)};
}

void add_finding(const Finding& finding, Json& object) {
  object["status"] = name_of(finding.status);
  object["formula"] = finding.formula ? Json(formula_of(finding)) : Json();
  if (finding.formula) object["formula_of"] = is_about_losing(finding) ? "losing" : "grundy";
  if (finding.proof) object["scope"] = finding.proof->for_all_values ? "all" : "limits";
  object["evidence"] = finding.evidence;
  for (const auto& [name, value] : finding.counterexample) object["counterexample"][name] = value;
}

void write_obligations(const Finding& finding, const OutputFile& file) {
  if (finding.smt2.empty()) {
    return tell_user(fmt::format("warning: {} was not written: {}", text::printable(file.path()),
                                 finding.proof
                                     ? "this proof used no solver"
                                     : "there are no obligations that a solver could check"));
  }
  file.write(finding.smt2);
}

}  // namespace referee::cli
