#include "patterns/by_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "patterns/leaves/leaves.hpp"
#include "patterns/synthesis/synthesiser.hpp"
#include "search/tables.hpp"

namespace referee::patterns {
namespace {

using synthesis::Number;
using synthesis::Sort;
using synthesis::Term;

constexpr std::size_t kLongestRun = 400;
constexpr std::uint64_t kStepsForRuns = 150'000'000;
constexpr Number kMostKindsOfItem = 4;

class RunValues {
 public:
  RunValues(const Question& question, Number item)
      : game_(question.game()), walker_(game_, question.budget()), item_(item) {
    inputs_ = game_.blank_case();
  }

  [[nodiscard]] const std::vector<Number>& values() const { return values_; }

  /// False if a move from some run leaves one that is no shorter.
  bool extend_to(std::size_t longest) {
    while (values_.size() <= longest) {
      const std::optional<Number> next = value_of_next();
      if (!next) return false;
      values_.push_back(*next);
    }
    return true;
  }

  /// Nothing if a run is longer than those that have values.
  [[nodiscard]] std::optional<Number> xor_over(synthesis::Items items) const {
    Number total = 0;
    for (auto first = items.begin();
         (first = std::find(first, items.end(), item_)) != items.end();) {
      const auto end = std::find_if(first, items.end(), [&](Number each) { return each != item_; });
      if (end - first >= std::ssize(values_)) return std::nullopt;
      total ^= values_[static_cast<std::size_t>(end - std::exchange(first, end))];
    }
    return total;
  }

 private:
  std::optional<Number> value_of_next() {
    rules::Value run = empty_list(game_.variables[game_.state[0]].type);
    for (std::size_t count = 0; count < values_.size(); ++count) append_item(run, Int128{item_});
    // The rules may speak of the length that was read.
    for (std::size_t field = 0; field < inputs_.values.size(); ++field) {
      if (!game_.variables[game_.inputs[field].slot].type.is_list())
        inputs_.values[field] = Int128{values_.size()};
    }
    walker_.stand_at(inputs_, {run});
    std::set<Number> reached;
    const bool are_shorter = walker_.walk_moves(
        Walker::every_value(), [&](const rules::MoveRule&, const Option& option) {
          const rules::Value& left = option.parts.states[0][0];
          std::vector<Number> items(length_of(left));
          for (std::size_t at = 0; at < items.size(); ++at)
            items[at] = static_cast<Number>(std::get<Int128>(item_of(left, at)));
          const std::optional<Number> value = xor_over(items);
          return value && (reached.insert(*value), true);
        });
    Number least = 0;
    while (reached.contains(least)) ++least;
    return are_shorter ? std::optional(least) : std::nullopt;
  }

  const rules::Game& game_;
  Walker walker_;
  Number item_;
  rules::Case inputs_;
  std::vector<Number> values_;  // by length
};

Term formula_for_run(const std::vector<Number>& values, const Question& question) {
  synthesis::Task lengths{.answers = values, .sort = Sort::number, .seeds = constants_of(question)};
  lengths.rows.resize(values.size());
  std::iota(lengths.rows.begin(), lengths.rows.end(), 0);
  lengths.seeds.push_back(Term::leaf(synthesis::with_loop_marks("len($r)"), Sort::number,
                                     {{lengths.rows.begin(), lengths.rows.end()}},
                                     synthesis::kCostOfVariable));
  return synthesis::Synthesiser(question.budget()).guess(lengths, synthesis::Depth::quick);
}

Term guess_for_item(const Term& list, Number item, const Question& question,
                    const synthesis::Task& task) {
  const synthesis::Column lists = list.on(task.rows);
  RunValues runs(question, item);
  for (std::size_t place = 0; place < task.size(); ++place) {
    if (!runs.extend_to(lists.list(place).size()) ||
        (runs.xor_over(lists.list(place)) == 0) != (task.answers[place] == 1))
      return {};
  }
  std::ignore =
      question.budget().attempt(kStepsForRuns, [&] { return runs.extend_to(kLongestRun); });
  const Term value = formula_for_run(runs.values(), question);
  if (!value) return {};
  const Term named =
      Term::constant(item, list.sort() == Sort::text ? Sort::character : Sort::number);
  return task.taken_on_trust(
      fmt::format("xor({0} for {1} in runs({2}) if {1}[0] == {3}) == 0", value.text(),
                  synthesis::with_loop_marks("$r"), list.text(), named.text()),
      value.length());
}

}  // namespace

Term guess_by_runs(const Question& question, const synthesis::Task& task) {
  const rules::Game& game = question.game();
  if (question.subject() != Subject::losing || !question.aim().is_of_opening() ||
      !search::Traits(game).has_grundy_values || game.has_sums() || !game.endings.empty() ||
      game.state.size() != 1 || !is_list_variable(game.start->operands[0]))
    return {};
  const auto list =
      std::ranges::find(task.seeds, game.name_of(game.start->operands[0]->slot), &Term::text);
  if (list == task.seeds.end()) return {};
  const std::vector<Number> all = list->on(task.rows).values;
  const std::set<Number> items(all.begin(), all.end());
  for (const Number item : std::ssize(items) <= kMostKindsOfItem ? items : std::set<Number>()) {
    if (Term found = unless_faulty([&] { return guess_for_item(*list, item, question, task); }))
      return found;
  }
  return {};
}

}  // namespace referee::patterns
