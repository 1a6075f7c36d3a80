#include "patterns/proof/isolated_solver.hpp"

#include <nlohmann/json.hpp>

#include "patterns/tree_record.hpp"
#include "processes/isolation.hpp"

namespace referee::patterns {
namespace {

using nlohmann::json;

// For the solver to notice that its time is up, and report how far it got.
constexpr double kGraceSeconds = 0.25;

std::string bytes_of(const SolverResult& result) {
  json record{{"smt2", result.smt2}, {"difference", json::array()}};
  for (const auto& [slot, value] : result.difference)
    record["difference"].push_back({slot, tree_record(rules::number(value))});
  if (const auto& proof = result.proof)
    record["proof"] = {proof->for_all_values, proof->method, tree_record(proof->domain)};
  std::string bytes;
  json::to_cbor(record, bytes);
  return bytes;
}

SolverResult result_from(const std::string& bytes) {
  const json record = json::from_cbor(bytes);
  SolverResult result{.smt2 = record.at("smt2")};
  for (const json& each : record.at("difference"))
    result.difference.emplace_back(each.at(0), tree_from(each.at(1))->value);
  if (const auto proof = record.find("proof"); proof != record.end())
    result.proof = {proof->at(0), proof->at(1), tree_from(proof->at(2))};
  return result;
}

}  // namespace

SolverResult in_isolation(rules::Budget& budget, double seconds,
                          const std::function<SolverResult()>& work) {
  if (seconds <= 0) return {};
  const double last_second = budget.seconds_spent() + seconds + kGraceSeconds;
  const std::optional<std::string> bytes =
      processes::run_isolated([&] { return bytes_of(work()); }, budget.bytes_left(),
                              [&] { return budget.check(), budget.seconds_spent() < last_second; });
  return bytes ? result_from(*bytes) : SolverResult();
}

}  // namespace referee::patterns
