#include "problems/games/finding_record.hpp"

#include <nlohmann/json.hpp>

#include "patterns/tree_record.hpp"

namespace referee::problems {
namespace {

using nlohmann::json;
using patterns::Finding;
using patterns::tree_from;
using patterns::tree_record;
using rules::Expr;

/// Calls `plain` and `tree` with each field, so that writing and reading cannot differ.
template <class Plain, class Tree>
void for_each_field(Finding& finding, const Plain& plain, const Tree& tree) {
  plain("subject", finding.aim.subject);
  plain("is_of_any_part", finding.aim.is_of_any_part);
  plain("mover", finding.aim.mover);
  tree("about", finding.aim.about);
  plain("status", finding.status);
  tree("formula", finding.formula);
  plain("evidence", finding.evidence);
  plain("counterexample", finding.counterexample);
  plain("smt2", finding.smt2);
  plain("mona", finding.mona);
  plain("numeration", finding.automaton.numeration);
  plain("letters", finding.automaton.letters);
  plain("radix", finding.automaton.radix);
  plain("variables", finding.automaton.variables);
  plain("next", finding.automaton.next);
  plain("answers", finding.automaton.answers);
  plain("unproved_formula", finding.hints.unproved_formula);
  plain("hides_draws", finding.hides_draws);
  plain("was_cut_short", finding.was_cut_short);
  tree("parts_meant", finding.parts_meant);
  plain("strategy", finding.strategy);
  plain("deciders", finding.hints.deciders);
  plain("near_miss", finding.hints.near_miss);
  plain("near_miss_record", finding.hints.near_miss_record);
  plain("wrong_at", finding.hints.wrong_at);
  if (finding.status != patterns::Status::proved) return;
  if (!finding.proof) finding.proof.emplace();
  plain("for_all_values", finding.proof->for_all_values);
  plain("method", finding.proof->method);
  tree("domain", finding.proof->domain);
}

}  // namespace

json record_of(const patterns::Findings& findings, const rules::Game& analysed) {
  json record{{"loops", json::array()}};
  for (const rules::Variable& loop :
       std::span(findings.back().game->variables).subspan(analysed.variables.size()))
    record["loops"].push_back({loop.name, loop.type.base, loop.type.depth});
  for (Finding finding : findings) {
    json& own = record["findings"].emplace_back();
    for_each_field(
        finding, [&](const char* name, const auto& field) { own[name] = field; },
        [&](const char* name, const Expr& field) { own[name] = tree_record(field); });
  }
  return record;
}

patterns::Findings findings_from(const json& record, rules::Game analysed) {
  for (const json& loop : record.at("loops"))
    analysed.variables.push_back({.name = loop.at(0), .type = {loop.at(1), loop.at(2)}});
  const auto game = std::make_shared<const rules::Game>(std::move(analysed));
  patterns::Findings findings;
  for (const json& own : record.at("findings")) {
    for_each_field(
        findings.emplace_back(Finding{game}),
        [&](const char* name, auto& field) { own.at(name).get_to(field); },
        [&](const char* name, Expr& field) { field = tree_from(own.at(name)); });
  }
  return findings;
}

}  // namespace referee::problems
