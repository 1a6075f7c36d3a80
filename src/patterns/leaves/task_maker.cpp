#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/work.hpp"
#include "patterns/examples/lookahead.hpp"
#include "patterns/leaves/leaves.hpp"
#include "patterns/synthesis/bank.hpp"
#include "patterns/synthesis/primitives/kernels.hpp"

namespace referee::patterns {
namespace {

using synthesis::Column;
using synthesis::Sort;
using synthesis::Term;
using synthesis::kernels::narrowed;

constexpr Int128 kShortList = 5000;
// In nanoseconds at the limits.
constexpr double kMostWorkForCase = 2e9;
constexpr double kMostWorkForPart = 2000;
constexpr std::uint64_t kStepsForLeaf = 100'000;
constexpr std::size_t kFoldsOfRows = 60;

Sort sort_of(rules::Type type) {
  const bool is_text = type.base == rules::Type::Base::character;
  return type.is_list() ? (is_text ? Sort::text : Sort::list)
         : is_text      ? Sort::character
                        : Sort::number;
}

void append_list(rules::Word list, Column& column) {
  if (column.starts.empty()) column.end_list();
  for (const rules::Word item : rules::unpacked(list)) column.values.push_back(narrowed(item));
  column.end_list();
}

}  // namespace

TaskMaker::TaskMaker(const Question& question)
    : question_(question), game_(question.game()), constants_(constants_of(question)) {
  analysis::Bounds bounds(game_, question.budget());
  for (const Question::Variable& each : question.variables()) bounds.slot(each.slot) = each.limits;
  std::set<std::string> seen;
  for (const auto leaves_of : {leaves_of_variables, leaves_of_graphs, leaves_of_rules}) {
    for (Leaf& leaf : leaves_of(question)) {
      leaf.text = synthesis::with_loop_marks(leaf.text);
      // A name may be hidden, or the text may not suit these types.
      const rules::Expr parsed = unless_faulty([&] {
        return parse_expression(game_, {"<leaf>", leaf.text}, rules::Type::unknown,
                                question.aim().vocabulary());
      });
      if (!parsed || !seen.insert(leaf.text).second || parsed->type.depth > 2 ||
          !parsed->type.is_known())
        continue;
      const bool is_too_slow =
          leaves_of == leaves_of_rules &&
          (analysis::work_if_kept({}, parsed, bounds) > kMostWorkForCase ||
           analysis::work_of(parsed, bounds, {.is_in_play = true}) > kMostWorkForPart);
      if (!is_too_slow) leaves_.push_back({std::move(leaf), parsed});
    }
  }
  has_long_lists_ = std::ranges::any_of(game_.inputs, [&](const rules::Input& input) {
    const rules::Expr read = game_.variable_at(input.slot);
    return read->type.is_list() && bounds.most_members(read) > kShortList;
  });
  evaluator_.emplace(game_, question.budget());
}

void TaskMaker::evaluate(const Sample& example) {
  rules::Budget& budget = question_.budget();
  evaluator_->bind(example.point.inputs);
  load_state(example.point.part, *evaluator_);
  bool is_usable = narrowed(example.value) != synthesis::kNone;
  for (Evaluated& each : leaves_) {
    if (each.is_dropped) continue;
    const int depth = each.expression->type.depth;
    const auto value = budget.attempt(kStepsForLeaf, [&] {
      return unless_faulty([&] { return std::optional(evaluator_->value(each.expression)); });
    });
    each.is_dropped = !value;
    if (!value) continue;
    const std::size_t before = each.column.values.size();
    if (depth == 0) each.column.values.push_back(narrowed(*value));
    if (depth == 1) append_list(*value, each.column);
    if (depth == 2) {
      for (const rules::Word row : rules::unpacked(*value)) append_list(row, each.column);
      each.inner_starts.push_back(
          static_cast<std::uint32_t>(each.column.is_list() ? each.column.rows() : 0));
    }
    if (each.leaf.is_variable &&
        std::ranges::count(std::span(each.column.values).subspan(before), synthesis::kNone) > 0)
      is_usable = false;
  }
  budget.spend(10 * leaves_.size());
  if (is_usable) usable_.emplace_back(size_of(example.point), evaluated_);
  ++evaluated_;
}

// The inner lists are the examples of an enumeration of their own.
void TaskMaker::add_folds_of_rows(const Evaluated& leaf, synthesis::Task& task) const {
  if (!leaf.column.is_list()) return;
  const std::string row = synthesis::with_loop_marks("$row");
  synthesis::Task inner{.seeds = constants_};
  inner.rows.resize(leaf.column.rows());
  std::iota(inner.rows.begin(), inner.rows.end(), 0);
  inner.answers.resize(inner.size());
  inner.seeds.push_back(Term::leaf(row, sort_of(leaf.expression->type), leaf.column, 1));
  for (const char* half : {"#1[:len(#1) / 2]", "#1[len(#1) / 2:]"})
    inner.seeds.push_back(Term::call(half, {inner.seeds[constants_.size()]}).costing(3));
  const synthesis::Task sample = inner.thinned(128);
  const synthesis::Bank bank(sample, 10 * kFoldsOfRows, question_.budget());
  for (const Sort sort : {Sort::number, Sort::character}) {
    std::size_t taken = 0;
    for (const synthesis::Bank::Entry* entry : bank.of(sort)) {
      if (!entry->is_feature() || entry->column.has_gaps ||
          ++taken > kFoldsOfRows / (sort == Sort::number ? 1 : 8))
        continue;
      Column folded = entry->term().on(inner.rows);
      folded.starts = leaf.inner_starts;
      task.seeds.push_back(
          Term::leaf(fmt::format("[{} for {} in {}]", entry->term().text(), row, leaf.leaf.text),
                     sort == Sort::number ? Sort::list : Sort::text, std::move(folded),
                     leaf.leaf.cost + entry->cost / 2));
    }
  }
}

void TaskMaker::add_seeds(const Evaluated& leaf, synthesis::Task& task) const {
  const rules::Type type = leaf.expression->type;
  const std::size_t first = task.seeds.size();
  const bool is_condition = type.base == rules::Type::Base::condition;
  if (type.depth == 2 && !is_condition) add_folds_of_rows(leaf, task);
  if (type.depth < (is_condition ? 1 : 2))
    task.seeds.push_back(
        Term::leaf(is_condition ? "(" + leaf.leaf.text + ") ? 1 : 0" : leaf.leaf.text,
                   sort_of(type), leaf.column, leaf.leaf.cost));
  if (!game_.uses_position(leaf.expression)) return;
  for (Term& seed : std::span(task.seeds).subspan(first)) seed = seed.varying();
}

synthesis::Task TaskMaker::task_for(const std::vector<Sample>& examples) {
  while (evaluated_ < examples.size()) evaluate(examples[evaluated_]);
  question_.budget().check();
  std::ranges::sort(usable_);
  synthesis::Task task{
      .sort = question_.aim().type() == rules::Type::condition ? Sort::condition : Sort::number,
      .seeds = constants_,
      .has_long_lists = has_long_lists_,
      .is_tested_far = can_look_ahead(question_),
      .is_asked_often = has_long_lists_ && question_.aim().is_of_any_part};
  for (const auto& [size, row] : usable_) {
    task.rows.push_back(row);
    task.answers.push_back(narrowed(examples[row].value));
  }
  for (const Evaluated& leaf : leaves_) {
    if (!leaf.is_dropped && evaluated_ > 0) add_seeds(leaf, task);
  }
  return task;
}

}  // namespace referee::patterns
