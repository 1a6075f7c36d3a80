#include "patterns/tree_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rules/builtins/builtin.hpp"

namespace referee::patterns {

using nlohmann::json;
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

}  // namespace referee::patterns
