// The part of Workbench that answers for the making of tests: exactly, and within some steps.

#include <algorithm>
#include <set>

#include "analysis/terms.hpp"
#include "format/generating/case_builder.hpp"
#include "problems/games/workbench.hpp"
#include "search/survey.hpp"

namespace referee::problems {
namespace {

using patterns::Trust;

constexpr std::uint64_t kStepsBeforeProof = 2'000'000;
// For a formula, whose work is little more than that of reading the case.
constexpr std::uint64_t kStepsWithoutSearch = 200'000'000;
// An opening can be far larger than its case, as `1..n` is. What it takes beyond these counts as
// search, once the spare steps of all cases together are used up.
constexpr std::uint64_t kStepsForAnyOpening = 1000;
constexpr std::uint64_t kStepsForOpeningValue = 40;
constexpr std::uint64_t kSpareStepsForOpenings = 20'000'000;
constexpr std::uint64_t kMostSpareSteps = 2'000'000;
// One step makes a part, which must then be stored and valued.
constexpr std::uint64_t kCostOfOpeningStep = 8;

}  // namespace

/// What the work gives within `most` of the steps, or nothing.
template <class Work>
auto Workbench::spending(std::uint64_t& steps, std::uint64_t most, const Work& work)
    -> decltype(work()) {
  budget_.restart_clock();
  const std::uint64_t steps_before = budget_.steps_spent();
  const auto result = within(std::min(steps, most), work);
  steps -= std::min(steps, budget_.steps_spent() - steps_before);
  return result;
}

bool Workbench::can_open_within(std::uint64_t& steps) {
  const std::uint64_t for_case =
      kStepsForAnyOpening + kStepsForOpeningValue * format::value_count(*asked_);
  const std::uint64_t spare = std::min(kSpareStepsForOpenings - spare_steps_used_, kMostSpareSteps);
  const std::uint64_t allowed =
      for_case + spare + std::min(steps, kStepsWithoutSearch) / kCostOfOpeningStep;
  std::uint64_t left = allowed;
  opening_ = spending(left, allowed, [&] { return std::optional(engine_.opening()); });
  const std::uint64_t excess = std::max(allowed - left, for_case) - for_case;
  spare_steps_used_ += std::min(excess, spare);
  steps -= (excess - std::min(excess, spare)) * kCostOfOpeningStep;
  return opening_.has_value();
}

/// Both give an optional. Search may use `opening_`, if the output asks about the opening.
template <class Search, class ByFormula>
auto Workbench::exactly_within(std::uint64_t& steps, const Search& search,
                               const ByFormula& from_formula) -> decltype(search()) {
  if (game_->start && game_->asks_about_opening() && !can_open_within(steps)) return std::nullopt;
  if (!looked_) {
    if (auto searched = spending(steps, kStepsBeforeProof, search)) return searched;
    look_for_formula(patterns::Thoroughness::quick);
  }
  if (auto proved = formula_ ? within(kStepsWithoutSearch, from_formula) : std::nullopt)
    return proved;
  return spending(steps, steps, search);
}

std::optional<rules::Outcome> Workbench::outcome_within(std::uint64_t& steps) {
  if (!game_->start) return std::nullopt;
  return exactly_within(
      steps,
      [&] {
        return std::optional(
            engine_.outcome(game_->asks_about_opening() ? *opening_ : engine_.opening()));
      },
      [&] {
        const auto proved = formula_->at_opening(*asked_, Trust::proved);
        return proved ? std::optional(proved->outcome) : std::nullopt;
      });
}

std::optional<std::string> Workbench::output_within(std::uint64_t& steps) {
  return exactly_within(
      steps, [&] { return std::optional(report_.lines(*asked_)); },
      [&] { return formula_->output(*asked_, Trust::proved, /*may_search=*/false); });
}

std::optional<Int128> Workbench::grundy_within(std::uint64_t& steps) {
  if (!game_->start || !can_open_within(steps)) return std::nullopt;
  const auto proved = formula_
                          ? within(kStepsWithoutSearch,
                                   [&] { return formula_->at_opening(*asked_, Trust::proved); })
                          : std::nullopt;
  if (proved && proved->grundy) return proved->grundy;
  return spending(steps, steps, [&] { return engine_.grundy_value(opening_->parts); });
}

std::optional<format::Case> Workbench::after_best_move() {
  const auto inputs =
      formula_ && game_->is_plain() ? search::inputs_that_are_the_state(*game_) : std::nullopt;
  const auto move = !inputs ? std::nullopt : within(kStepsBeforeProof, [&] {
    return move_by_formula(engine_.opening(), Trust::proved);
  });
  if (!move || !move->result.is_one_part()) return std::nullopt;
  format::Case after = *asked_;
  for (std::size_t index = 0; index < inputs->size(); ++index)
    after.values[game_->variables[(*inputs)[index]].index] = move->result.values[index];
  return after;
}

std::vector<Int128> Workbench::landmarks() const {
  // The smallest cases pass the smaller ones anyway.
  constexpr Int128 kLeast = 8;
  constexpr std::size_t kMost = 24;
  std::set<Int128> numbers;
  const auto look_in = [&](const rules::Expr& expression) {
    std::ignore =
        expression && any_node(expression, [&](const rules::Expr& node) {
          if (node->op == rules::Op::number && node->type == rules::Type::integer &&
              (node->value >= kLeast || node->value <= -kLeast) && fits_int64(node->value))
            numbers.insert(node->value);
          return numbers.size() >= kMost;
        });
  };
  rules::Game own = *game_;
  analysis::for_each_expression(own, look_in);
  look_in(own.start);
  for (const rules::OutputLine& line : own.outputs) std::ranges::for_each(line.items, look_in);
  if (formula_) std::ranges::for_each(formula_->findings(), look_in, &patterns::Finding::formula);
  return {numbers.begin(), numbers.end()};
}

std::vector<std::optional<Int128>> Workbench::gaps() {
  if (!formula_) return {};
  return within(kStepsWithoutSearch, [&] { return std::optional(formula_->gaps_at(*asked_)); })
      .value_or(std::vector<std::optional<Int128>>());
}

}  // namespace referee::problems
