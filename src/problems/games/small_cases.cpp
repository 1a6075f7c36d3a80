#include "problems/games/small_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "format/case_writer.hpp"
#include "format/generating/cases.hpp"
#include "rules/printer.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

constexpr std::size_t kMostSmallCases = 100'000;
constexpr std::uint64_t kStepsForSmallCase = 30'000'000;
// The cases only grow, so after a few that are out of reach the rest are not worth the wait.
constexpr std::size_t kMostOutOfReach = 5;

// Where order does not matter, most small cases repeat an earlier one.
constexpr std::size_t kTriedForEachShown = 40;

bool has_unordered_opening(const rules::Game& game) {
  const auto is_sorted = [&](std::size_t slot) { return game.variables[slot].is_sorted; };
  const auto is_about_opening = [](const rules::Expr& question) {
    return question->operands.empty();
  };
  return game.start && std::ranges::all_of(game.questions(), is_about_opening) &&
         (game.start->op != rules::Op::part || std::ranges::any_of(game.state, is_sorted));
}

/// The same for two cases if they have the same opening and agree on all that play uses.
std::string play_key(Workbench& bench, const format::Case& asked) {
  const rules::Game& game = bench.game();
  const rules::Sum opening = bench.engine().opening().parts;
  std::map<std::string, Int128> parts;
  for (std::size_t index = 0; index < opening.size(); ++index)
    parts[bench.engine().text_of(opening.part(index))] += opening.counts[index];
  std::string key;
  for (const auto& [part, copies] : parts) key += fmt::format("{} x {};", copies, part);
  for (const std::size_t slot : game.constants()) {
    const rules::Variable& constant = game.variables[slot];
    key += ' ' + literal_text(asked.values[constant.index], constant.type);
  }
  return key;
}

void fix_values(format::InputFormat& format, const search::Settings& settings) {
  for (const auto& [name, values] : settings) {
    const auto field = std::ranges::find(format.fields, name, &format::Field::name);
    if (field == format.fields.end() || !field->is_integer())
      throw text::InputError(text::quote(name) +
                             " cannot be set: this game is shown by its smallest cases, so set one "
                             "number that is read");
    field->limits = {values.front(), values.front()};
    field->members.reset();
  }
}

std::optional<std::string> answer_by(SmallCases::Grouping grouping, Workbench& bench) {
  std::uint64_t steps = kStepsForSmallCase;
  switch (grouping) {
    case SmallCases::Grouping::outcome: {
      const std::optional<rules::Outcome> outcome = bench.outcome_within(steps);
      return outcome ? std::optional<std::string>(name_of(*outcome)) : std::nullopt;
    }
    case SmallCases::Grouping::grundy: {
      const std::optional<Int128> value = bench.grundy_within(steps);
      return value ? std::optional(fmt::to_string(*value)) : std::nullopt;
    }
    case SmallCases::Grouping::output:
      break;
  }
  std::optional<std::string> lines = bench.output_within(steps);
  if (lines && !lines->empty()) lines->pop_back();
  return lines;
}

}  // namespace

SmallCases solve_small_cases(Workbench& bench, format::InputFormat format,
                             const search::Settings& settings, std::size_t count,
                             SmallCases::Grouping grouping) {
  if (count > kMostSmallCases)
    throw text::LimitError(fmt::format("the limit is {} small cases", kMostSmallCases));
  search::check_settings(bench.game(), settings);
  fix_values(format, settings);
  const bool is_unordered = has_unordered_opening(bench.game());
  // Each case has a clock of its own, but the time limit is for them all and for what follows.
  const rules::Budget clock(bench.budget().limits());
  const auto is_within = [&](double share) {
    return clock.seconds_spent() < share * clock.limits().seconds;
  };
  const std::vector<format::Case> cases = smallest_cases(
      format, is_unordered ? std::min(count * kTriedForEachShown, kMostSmallCases) : count,
      [&] { return is_within(0.25); });
  format.framing = format::Framing::one;
  format.shares_first_line = false;

  SmallCases found;
  std::map<std::string, std::size_t> group_of;
  std::set<std::pair<std::string, std::string>> seen;
  for (const format::Case& asked : cases) {
    if (found.solved == count || found.out_of_reach == kMostOutOfReach || !is_within(0.5)) break;
    bench.take_case(asked);
    const std::optional<std::string> answer = answer_by(grouping, bench);
    if (answer && is_unordered && !seen.emplace(*answer, play_key(bench, asked)).second) {
      found.has_left_out_reorderings = true;
      continue;
    }
    ++(answer ? found.solved : found.out_of_reach);
    if (!answer) continue;
    const auto [group, is_new] = group_of.try_emplace(*answer, found.groups.size());
    if (is_new) found.groups.push_back({*answer});
    found.groups[group->second].inputs.push_back(write_cases(format, {&asked, 1}));
  }
  bench.budget().restart_clock(clock.seconds_spent());
  return found;
}

}  // namespace referee::problems
