#include "problems/games/finding_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rules/builtins/builtin.hpp"

namespace referee::problems {
namespace {

using nlohmann::json;
using patterns::Finding;
using rules::Expr;

json tree_record(const Expr& node) {
  if (!node) return nullptr;
  const auto rows = rules::all_builtins();
  json record{
      {"op", node->op},
      {"type", {node->type.base, node->type.depth}},
      {"value",
       {static_cast<std::int64_t>(node->value >> 64), static_cast<std::uint64_t>(node->value)}},
      {"slot", node->slot},
      {"where", {node->where.line, node->where.column}},
      {"row", std::ranges::find(rows, node->builtin) - rows.begin()},
      {"operands", json::array()},
      {"clauses", json::array()}};
  for (const Expr& operand : node->operands) record["operands"].push_back(tree_record(operand));
  for (const auto& [slot, list] : node->clauses)
    record["clauses"].push_back({slot ? json(*slot) : json(), tree_record(list)});
  if (!node->written_as) return record;
  record["called"] = node->written_as->name;
  for (const Expr& argument : node->written_as->arguments)
    record["arguments"].push_back(tree_record(argument));
  return record;
}

Expr tree_from(const json& record) {
  if (record.is_null()) return nullptr;
  const auto rows = rules::all_builtins();
  const auto row = record.at("row").get<std::size_t>();
  const json& value = record.at("value");
  rules::Expression node{
      .op = record.at("op"),
      .type = {record.at("type").at(0), record.at("type").at(1)},
      .value = Int128{value.at(0).get<std::int64_t>()} << 64 | value.at(1).get<std::uint64_t>(),
      .slot = record.at("slot"),
      .where = {record.at("where").at(0), record.at("where").at(1)},
      .builtin = row < rows.size() ? rows[row] : nullptr};
  for (const json& operand : record.at("operands")) node.operands.push_back(tree_from(operand));
  for (const json& clause : record.at("clauses"))
    node.clauses.push_back(
        {clause.at(0).is_null() ? std::nullopt : std::optional(clause.at(0).get<std::size_t>()),
         tree_from(clause.at(1))});
  if (record.contains("called")) {
    rules::PreludeCall call{std::ranges::find(rules::prelude(),
                                              record.at("called").get<std::string>(),
                                              &rules::PreludeFunction::name)
                                ->name};
    for (const json& argument : record.at("arguments"))
      call.arguments.push_back(tree_from(argument));
    node.written_as = std::make_shared<const rules::PreludeCall>(std::move(call));
  }
  return make(std::move(node));
}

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
