#include "cli/finding_report.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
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

}  // namespace

std::string finding_text(const Finding& finding) {
  std::string status =
      fmt::format("{}: {}{}\n", name_of(finding.status), finding.evidence,
                  finding.status == patterns::Status::checked ? ". This is no proof." : "");
  if (!finding.formula) return status;
  const char* subject = is_about_losing(finding) ? "the player to move loses exactly when"
                                                 : "a part's Grundy value is";
  return fmt::format("formula: {} {}\n{}", subject, formula_of(finding), status);
}

void add_finding(const Finding& finding, Json& object) {
  object["status"] = name_of(finding.status);
  object["formula"] = finding.formula ? Json(formula_of(finding)) : Json();
  if (finding.formula) object["formula_of"] = is_about_losing(finding) ? "losing" : "grundy";
  if (finding.proof) object["scope"] = finding.proof->for_all_values ? "all" : "limits";
  object["evidence"] = finding.evidence;
  for (const auto& [name, value] : finding.counterexample) object["counterexample"][name] = value;
}

void write_obligations(const Finding& finding, const std::string& path) {
  if (finding.smt2.empty()) {
    return tell_user(fmt::format("warning: {} was not written: {}", text::printable(path),
                                 finding.proof
                                     ? "this proof used no solver"
                                     : "there are no obligations that a solver could check"));
  }
  std::ofstream file(path, std::ios::binary);
  file << finding.smt2;
  file.close();
  const int cause = errno;
  if (!file)
    throw text::InputError(
        fmt::format("cannot write {}: {}", text::printable(path), std::strerror(cause)));
}

}  // namespace referee::cli
