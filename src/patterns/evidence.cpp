#include "patterns/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;

constexpr double kPointsInTable = 2400;
constexpr double kPointsHeldOut = 16'000;
constexpr std::size_t kLongestList = 3;
constexpr std::uint64_t kStepsForTable = 40'000'000;
constexpr std::uint64_t kStepsForHeldOut = 30'000'000;
constexpr std::uint64_t kStepsForOnePoint = 400'000;
constexpr int kPointsOfEachSize = 12;
constexpr int kMostMisses = 6;

/// The side of a box with about that many points.
Int128 side_for(const Question& question, double points) {
  double axes = 0;
  for (const Question::Variable& each : question.variables()) {
    const bool is_flag = each.limits.low + 3 > each.limits.high;
    axes += each.is_list ? kLongestList - 0.5 : is_flag ? 0 : 1;
  }
  return static_cast<Int128>(std::max(2.0, std::pow(points, 1 / std::max(axes, 1.0))));
}

double size_of(const Point& point) {
  double size = 0;
  const auto add = [&](Int128 value) { size += static_cast<double>(rules::magnitude(value)); };
  std::ranges::for_each(point.part, add);
  for (const format::Value& value : point.inputs.values) {
    const auto* list = std::get_if<format::IntegerList>(&value);
    if (list == nullptr) add(std::get<Int128>(value));
    for (std::size_t index = 0; list != nullptr && index < list->size(); ++index)
      add((*list)[index]);
  }
  return size;
}

bool has_loop(const Expr& expression) {
  return !expression->clauses.empty() || std::ranges::any_of(expression->operands, has_loop);
}

/// The values of the parts that use no variable.
void collect_numbers(const Expr& expression, std::set<Int128>& numbers) {
  if (expression->type == rules::Type::integer &&
      !uses(expression, [](std::size_t) { return true; }) && !has_loop(expression)) {
    const rules::Interval value = interval_of(*expression, {});
    if (value.is_bounded()) numbers.insert({value.low, value.high});
    return;
  }
  for (const Expr& operand : expression->operands) collect_numbers(operand, numbers);
  for (const rules::Clause& clause : expression->clauses)
    collect_numbers(clause.expression, numbers);
}

}  // namespace

Evidence::Evidence(Question& question, bool past_limits)
    : question_(question), past_limits_(past_limits) {
  // A box that is too slow to finish leaves the last one that was not.
  const Int128 wanted = side_for(question, kPointsInTable);
  for (Int128 side = std::min<Int128>(wanted, 4); side_ < wanted;
       side = std::min(wanted, side + (side + 1) / 2)) {
    auto samples = solve_box(side, kStepsForTable);
    if (!samples) break;
    table_ = std::move(*samples);
    side_ = side;
  }
  held_out_side_ = side_;
}

std::optional<std::vector<Sample>> Evidence::solve_box(Int128 side, std::uint64_t steps) {
  return question_.budget().attempt(steps, [&]() -> std::optional<std::vector<Sample>> {
    std::vector<Sample> samples;
    question_.for_each_point({side, kLongestList, past_limits_}, [&](const Point& point) {
      question_.budget().spend(200);
      if (const auto value = question_.answer(point)) samples.push_back({point, *value});
      return true;
    });
    return samples;
  });
}

std::optional<Int128> Evidence::try_answer(const Point& point) {
  return question_.budget().attempt(kStepsForOnePoint, [&] {
    if (trusted_ != nullptr && trusted_domain_->try_at(point) == 1) return trusted_->try_at(point);
    return question_.answer(point);
  });
}

bool Evidence::add_far(const Point& point, std::vector<Sample>& samples) {
  const auto value = try_answer(point);
  if (value) samples.push_back({point, *value});
  return value.has_value();
}

void Evidence::gather_held_out() {
  has_held_out_ = true;
  held_out_.clear();
  const Int128 largest =
      side_ * side_for(question_, kPointsHeldOut) / side_for(question_, kPointsInTable) + 1;
  for (const Int128 side : {side_ + (side_ + 3) / 4, largest}) {
    auto samples = solve_box(side, kStepsForHeldOut);
    if (!samples) break;
    held_out_ = std::move(*samples);
    held_out_side_ = side;
  }
  scatter();
  find_far_edges();
}

void Evidence::scatter() {
  for (int bits = 3, misses = 0; bits <= 62 && misses < kMostMisses; ++bits) {
    for (int count = 0; count < kPointsOfEachSize && misses < kMostMisses; ++count) {
      const auto point = question_.budget().attempt(
          kStepsForOnePoint, [&] { return question_.random_point(bits, random_); });
      if (point && !add_far(*point, held_out_)) ++misses;
    }
  }
}

// Where one variable's outcomes come in long runs, random points miss the places that matter.
void Evidence::find_far_edges() {
  constexpr std::size_t kMostEdges = 200;
  if (question_.variables().size() != 1 || question_.variables()[0].is_list) return;
  const Question::Variable& variable = question_.variables()[0];
  std::vector<Sample> sorted = held_out_;
  std::ranges::sort(
      sorted, {}, [&](const Sample& sample) { return question_.value_of(variable, sample.point); });
  std::vector<std::size_t> changes;
  for (std::size_t index = 1; index < sorted.size(); ++index) {
    if (sorted[index].value != sorted[index - 1].value) changes.push_back(index);
  }
  if (changes.size() > kMostEdges) return;
  has_far_edges_ = true;
  for (const std::size_t index : changes) {
    Point point = sorted[index].point;
    Int128 low = question_.value_of(variable, sorted[index - 1].point);
    for (Int128 high = question_.value_of(variable, point); high - low > 1;) {
      const Int128 middle = low + (high - low) / 2;
      question_.set(variable, middle, point);
      if (!add_far(point, held_out_)) return;
      (held_out_.back().value == sorted[index].value ? high : low) = middle;
    }
  }
}

std::vector<Sample> Evidence::near_numbers(const Expr& formula) {
  const rules::Game& game = question_.game();
  std::set<Int128> numbers;
  collect_numbers(formula, numbers);
  for (const rules::Ending& ending : game.endings) collect_numbers(ending.condition, numbers);
  for (const rules::MoveRule& move : game.moves) {
    collect_numbers(
        rules::make(
            {.op = rules::Op::comprehension, .operands = {move.position}, .clauses = move.clauses}),
        numbers);
  }
  std::vector<Sample> samples;
  int misses = 0;
  for (auto number = numbers.lower_bound(side_ / 2); number != numbers.end() && !table_.empty();
       ++number) {
    for (const Question::Variable& variable : question_.variables()) {
      for (int offset = -2;
           offset <= 8 && misses < kMostMisses && !variable.is_list && *number < kInt128Max - 8;
           ++offset) {
        for (Point point : {table_.front().point, table_[table_.size() / 2].point}) {
          question_.set(variable, *number + offset, point);
          if (question_.is_within_limits(point) && !add_far(point, samples)) ++misses;
        }
      }
    }
  }
  return samples;
}

std::vector<Sample> Evidence::counterexamples(const rules::Game& game, const Expr& formula) {
  if (!has_held_out_) gather_held_out();
  PointFunction function(game, formula, question_.budget());
  std::vector<Sample> wrong;
  const std::vector<Sample> special = near_numbers(formula);
  for (const auto* samples :
       std::array<const std::vector<Sample>*, 3>{&table_, &held_out_, &special}) {
    for (const Sample& sample : *samples) {
      if (function.try_at(sample.point) != sample.value) wrong.push_back(sample);
    }
  }
  std::ranges::sort(wrong, {}, [](const Sample& sample) { return size_of(sample.point); });
  return wrong;
}

void Evidence::add_to_table(const std::vector<Sample>& samples) {
  table_.insert(table_.end(), samples.begin(), samples.end());
  // Those no longer test anything, so the next guess needs points that it has not seen.
  scatter();
}

bool Evidence::add_far_edges_to_table() {
  if (question_.variables().size() != 1) return false;
  if (!has_held_out_) gather_held_out();
  if (has_far_edges_) table_ = held_out_;
  return has_far_edges_;
}

void Evidence::trust(PointFunction& formula, PointFunction& domain) {
  trusted_ = &formula;
  trusted_domain_ = &domain;
  has_held_out_ = false;
}

std::string Evidence::describe() const {
  Int128 largest = 0;
  for (const Sample& sample : held_out_) {
    for (const Question::Variable& each : question_.variables()) {
      if (!each.is_list) largest = std::max(largest, question_.value_of(each, sample.point));
    }
  }
  const bool has_list = std::ranges::any_of(question_.variables(), &Question::Variable::is_list);
  return fmt::format(
      "true on {} positions: the first {} values of each variable{}, and scattered ones{}",
      std::max(held_out_.size(), table_.size()), held_out_side_,
      has_list ? fmt::format(" in lists of up to {}", kLongestList) : "",
      largest > held_out_side_ ? fmt::format(" up to {}", largest) : "");
}

}  // namespace referee::patterns
