// Says what some examples cover, and what they do not.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/bounds.hpp"
#include "patterns/examples/evidence.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

constexpr std::size_t kBarelyVaries = 6;

struct Coverage {
  std::vector<std::string> tried;
  std::vector<std::string> left_out;
  std::vector<std::string> thin;

  void add(const std::string& name, const std::set<Int128>& seen, rules::Interval limits) {
    if (seen.empty()) return;
    const Int128 most = *seen.rbegin();
    tried.push_back(fmt::format("{} up to {}", name, rules::short_spelling(most)));
    if (most >= limits.high) return;
    if (limits.is_bounded())
      left_out.push_back(fmt::format("{} up to {}", name, rules::short_spelling(limits.high)));
    if (seen.size() <= kBarelyVaries) thin.push_back(name);
  }
};

void gather_items(const rules::Value& value, std::set<Int128>& items) {
  if (const auto* number = std::get_if<Int128>(&value)) return void(items.insert(*number));
  for (std::size_t index = 0; index < length_of(value); ++index)
    gather_items(item_of(value, index), items);
}

}  // namespace

std::string describe_reach(const Question& question, std::span<const Sample* const> examples) {
  const rules::Game& game = question.game();
  const analysis::Bounds bounds(game, question.budget());
  Coverage coverage;
  for (const Question::Variable& variable : question.variables()) {
    std::set<Int128> items;
    std::set<Int128> lengths;
    for (const Sample* example : examples) {
      const rules::Value& value = question.held_by(variable, example->point);
      gather_items(value, items);
      if (variable.type.is_list()) lengths.insert(length_of(value));
    }
    const rules::Expr whole = game.variable_at(variable.slot);
    if (variable.type.is_list() && bounds.length_of(whole)->op == rules::Op::length) {
      const Int128 longest = bounds.most_members(whole);
      coverage.add("len(" + variable.name + ")", lengths,
                   {0, longest < rules::kMostItemsMade ? longest : kInt128Max});
    }
    if (variable.type.base == rules::Type::Base::integer)
      coverage.add((variable.type.is_list() ? "items of " : "") + variable.name, items,
                   variable.limits);
  }
  std::string text = fmt::format("tried: {}", fmt::join(coverage.tried, ", "));
  if (!question.is_numeric() && coverage.tried.size() > 1) text += ", though not all at once";
  if (!coverage.left_out.empty())
    text += fmt::format("; not tried: {}", fmt::join(coverage.left_out, ", "));
  if (!coverage.thin.empty())
    text += fmt::format("; barely varied: {}", fmt::join(coverage.thin, ", "));
  const auto differ = [](const Sample* one, const Sample* other) {
    return one->value != other->value;
  };
  if (std::ranges::adjacent_find(examples, differ) == examples.end())
    text += "; every one has the same answer";
  return text;
}

}  // namespace referee::patterns
