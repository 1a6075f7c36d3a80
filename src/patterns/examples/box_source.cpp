// Examples for a question about a few integers: whole boxes, and scattered points beyond them.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/terms.hpp"
#include "patterns/examples/source.hpp"

namespace referee::patterns {
namespace {

constexpr double kPointsInFirstBox = 2400;
constexpr double kPointsInLargerBox = 16'000;
constexpr std::uint64_t kStepsForFirstBox = 40'000'000;
constexpr std::uint64_t kStepsForLargerBox = 60'000'000;
constexpr std::uint64_t kStepsForScattering = 40'000'000;
constexpr std::uint64_t kStepsForEdges = 120'000'000;
constexpr std::uint64_t kStepsForOnePoint = 400'000;
constexpr std::uint64_t kStepsForLastPoint = 4'000'000;
constexpr int kMostMisses = 6;
constexpr int kMostBits = 62;

/// The values of the parts that use no variable.
void collect_numbers(const rules::Expr& expression, std::set<Int128>& numbers) {
  const bool is_constant = expression->type == rules::Type::integer &&
                           !any_node(expression, [](const rules::Expr& node) {
                             return node->op == rules::Op::variable || !node->clauses.empty();
                           });
  if (is_constant) {
    const rules::Interval value = interval_of(*expression, {});
    if (value.is_bounded()) numbers.insert({value.low, value.high});
    return;
  }
  for (const rules::Expr& operand : expression->operands) collect_numbers(operand, numbers);
  for (const rules::Clause& clause : expression->clauses)
    collect_numbers(clause.expression, numbers);
}

class BoxSource : public Source {
 public:
  BoxSource(Question& question, bool past_limits)
      : question_(question), budget_(question.budget()), past_limits_(past_limits) {}

  std::vector<Sample> draw(Tier tier) override {
    if (tier != Tier::last) {
      const bool is_first = tier == Tier::first;
      grow_box(side_for(is_first ? kPointsInFirstBox : kPointsInLargerBox),
               is_first ? kStepsForFirstBox : kStepsForLargerBox);
    }
    if (tier != Tier::first) {
      scatter(tier == Tier::last ? kStepsForLastPoint : kStepsForOnePoint);
      find_far_edges();
    }
    return std::exchange(drawn_, {});
  }

  // Either side of each number that is written in the rules or the formula.
  std::vector<Sample> draw_against(const rules::Expr& formula) override {
    std::set<Int128> numbers;
    collect_numbers(formula, numbers);
    rules::Game game = question_.game();
    analysis::for_each_expression(game,
                                  [&](const rules::Expr& each) { collect_numbers(each, numbers); });
    int misses = 0;
    for (auto number = numbers.lower_bound(side_ / 2);
         number != numbers.end() && *number < kInt128Max - 8; ++number) {
      for (const Question::Variable& variable : question_.variables()) {
        for (int offset = -2; offset <= 8 && misses < kMostMisses; ++offset) {
          for (Point point : models_) {
            question_.set(variable, *number + offset, point);
            if (question_.is_within_limits(point) && !add(point, kStepsForOnePoint)) ++misses;
          }
        }
      }
    }
    return std::exchange(drawn_, {});
  }

  std::vector<Sample> draw_beside(const Point& centre) override {
    for (const Question::Variable& variable : question_.variables()) {
      for (const int offset : {-1, 1}) {
        Point point = centre;
        question_.set(variable, question_.value_of(variable, centre) + offset, point);
        if (question_.is_within_limits(point)) add(point, kStepsForFirstBox);
      }
    }
    return std::exchange(drawn_, {});
  }

  std::optional<Point> probe(double scale) override {
    Int128 largest = 1;
    for (const Question::Variable& each : question_.variables())
      largest = std::max(largest, each.limits.high);
    const double bits = std::min<double>(std::log2(static_cast<double>(largest)) + 1, kMostBits);
    std::optional<Point> point =
        question_.random_point(1 + static_cast<int>(scale * bits), random_);
    return point && question_.keeps_promises(*point) ? point : std::nullopt;
  }

  Point shrunk(Point point, const std::function<bool(const Point&)>& keeps) override {
    for (const Question::Variable& variable : question_.variables()) {
      const Int128 simplest = std::clamp<Int128>(0, variable.limits.low, variable.limits.high);
      for (Int128 step = (question_.value_of(variable, point) - simplest) / 2; step != 0;) {
        Point smaller = point;
        question_.set(variable, question_.value_of(variable, point) - step, smaller);
        const bool is_kept = (question_.value_of(variable, smaller) - simplest < 0) == (step < 0) &&
                             question_.is_within_limits(smaller) &&
                             question_.keeps_promises(smaller) && keeps(smaller);
        if (is_kept) point = std::move(smaller);
        if (!is_kept) step /= 2;
      }
    }
    return point;
  }

  [[nodiscard]] std::string describe() const override {
    return side_ < 2
               ? ""
               : fmt::format("the first {} values of each variable, and scattered ones", side_);
  }

 private:
  /// The side of a box with about that many points.
  [[nodiscard]] Int128 side_for(double points) const {
    const auto axes = std::ranges::count_if(
        question_.variables(),
        [](const Question::Variable& each) { return each.limits.low + 3 <= each.limits.high; });
    return static_cast<Int128>(
        std::max(2.0, std::pow(points, 1 / std::max(static_cast<double>(axes), 1.0))));
  }

  /// False if it is out of reach.
  bool add(const Point& point, std::uint64_t steps) {
    const std::uint64_t fingerprint = question_.fingerprint(point);
    if (seen_.contains(fingerprint)) return true;
    budget_.spend(100);
    return budget_.attempt(steps, [&] {
      const std::optional<Int128> value = question_.answer(point);
      seen_.insert(fingerprint);
      if (!value) return true;
      drawn_.push_back({point, *value});
      if (question_.variables().size() == 1)
        line_[question_.value_of(question_.variables()[0], point)] = *value;
      return true;
    });
  }

  // A box that is too slow to finish still leaves the points that were solved.
  void grow_box(Int128 wanted, std::uint64_t steps) {
    const std::uint64_t last_step = budget_.steps_spent() + steps;
    const auto add_in_time = [&](const Point& point) {
      return budget_.steps_spent() < last_step && add(point, last_step - budget_.steps_spent());
    };
    while (side_ < wanted) {
      const Int128 side = std::min(wanted, side_ + 1 + side_ / 2);
      if (!question_.for_each_point({side, past_limits_}, add_in_time)) break;
      side_ = side;
    }
    if (models_.empty() && !drawn_.empty())
      models_ = {drawn_.front().point, drawn_[drawn_.size() / 2].point};
  }

  void scatter(std::uint64_t steps_for_each) {
    const std::uint64_t last_step = budget_.steps_spent() + kStepsForScattering;
    const std::size_t variables = question_.variables().size();
    const std::size_t of_each_size = 12 * std::clamp<std::size_t>(variables * variables, 1, 12);
    for (int bits = 3, misses = 0; bits <= kMostBits && misses < kMostMisses; ++bits) {
      for (std::size_t count = 0; count < (bits < 12 ? of_each_size : 12) && misses < kMostMisses &&
                                  budget_.steps_spent() < last_step;
           ++count) {
        const std::optional<Point> point = question_.random_point(bits, random_);
        if (point && !add(*point, steps_for_each)) ++misses;
      }
    }
  }

  // Where one variable's answers come in long runs, random points miss the places that matter.
  void find_far_edges() {
    constexpr std::size_t kMostEdges = 200;
    std::vector<std::pair<Int128, Int128>> changes;
    for (auto at = line_.begin(); at != line_.end() && std::next(at) != line_.end(); ++at) {
      if (at->second != std::next(at)->second)
        changes.emplace_back(at->first, std::next(at)->first);
    }
    if (changes.size() > kMostEdges) return;
    const std::uint64_t last_step = budget_.steps_spent() + kStepsForEdges;
    Point point = question_.origin();
    for (auto [low, high] : changes) {
      while (high - low > 1) {
        const Int128 middle = low + (high - low) / 2;
        question_.set(question_.variables()[0], middle, point);
        if (budget_.steps_spent() > last_step || !add(point, kStepsForLastPoint) ||
            !line_.contains(middle))
          return;
        (line_[middle] == line_[high] ? high : low) = middle;
      }
    }
  }

  Question& question_;
  rules::Budget& budget_;
  bool past_limits_;
  format::Random random_{1};
  Int128 side_ = 0;  // of the largest box that is whole
  absl::flat_hash_set<std::uint64_t> seen_;
  std::map<Int128, Int128> line_;  // all the answers, if there is one variable
  std::vector<Point> models_;
  std::vector<Sample> drawn_;
};

}  // namespace

std::unique_ptr<Source> box_source(Question& question, bool past_limits) {
  return std::make_unique<BoxSource>(question, past_limits);
}

}  // namespace referee::patterns
