// Examples for a question about lists, texts or graphs. Search cannot reach long lists of large
// items, but it can reach long lists of tiny ones and short lists of large ones. So the work is
// shared evenly among all the shapes that it reaches, and then spent on the rarer answers.

#include <algorithm>
#include <cmath>
#include <map>

#include "format/game_format.hpp"
#include "patterns/examples/shaped_cases.hpp"
#include "patterns/examples/source.hpp"
#include "patterns/openings.hpp"

namespace referee::patterns {
namespace {

constexpr auto kSizes = std::to_array<int>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 15, 19, 24, 32});
constexpr auto kSpans = std::to_array<int>({1, 2, 3, 4, 6, 8, 12, 20, 40, 100, 1000, 1'000'000});

struct Allowance {
  std::uint64_t steps;
  std::uint64_t steps_for_each;
  std::size_t examples;
};
constexpr auto kAllowances = std::to_array<Allowance>(
    {{15'000'000, 60'000, 1500}, {70'000'000, 500'000, 3500}, {60'000'000, 1'500'000, 2500}});

constexpr std::size_t kSmallestCases = 300;
constexpr std::size_t kAnswersBalanced = 6;
constexpr std::uint64_t kStepsToMakeCase = 1500;
constexpr int kPartsOfOneCase = 4;
constexpr double kLongestProbe = 3000;

class CaseSource : public Source {
 public:
  explicit CaseSource(Question& question)
      : question_(question),
        budget_(question.budget()),
        format_(format::input_format_of(question.shared_game())),
        cases_(format_),
        walker_(question.game(), budget_),
        openings_(question.game(), budget_),
        spans_(cases_.has_spans() ? kSpans.size() : 1) {}

  std::vector<Sample> draw(Tier tier) override {
    allowance_ = kAllowances[static_cast<std::size_t>(tier)];
    const std::uint64_t first_step = budget_.steps_spent();
    const auto goes_on = [&](double share) {
      return static_cast<double>(budget_.steps_spent() - first_step) <
                 share * static_cast<double>(allowance_.steps) &&
             static_cast<double>(drawn_.size()) < share * static_cast<double>(allowance_.examples);
    };
    if (tier == Tier::first) {
      const auto has_time = [&] { return budget_.check(), true; };
      for (const format::Case& each : smallest_cases(format_, kSmallestCases, has_time)) {
        if (goes_on(0.5)) add_case(each, {1, 2});
      }
    }
    records_.assign(kSizes.size() * spans_, {});
    while (goes_on(1)) {
      budget_.check();
      if (goes_on(0.25) || !random_.one_in(2) || !vary_rare_case()) try_next_shape();
    }
    return std::exchange(drawn_, {});
  }

  std::optional<Point> probe(double scale) override {
    const CaseShape shape{
        static_cast<Int128>(std::pow(kLongestProbe, random_.one_in(2) ? scale : scale / 3)),
        Int128{1} << random_.between(0, 1 + static_cast<int>(60 * scale))};
    budget_.spend(kStepsToMakeCase + 50 * static_cast<std::uint64_t>(shape.size));
    const std::optional<format::Case> drawn = cases_.draw(shape, random_);
    const std::vector<Point> points = drawn ? points_of(*drawn) : std::vector<Point>();
    return points.empty() ? std::nullopt : std::optional(points.back());
  }

  Point shrunk(Point point, const std::function<bool(const Point&)>& keeps) override {
    constexpr int kMostTries = 2000;
    int tries = 0;
    const auto keeps_case = [&](const format::Case& smaller) {
      const std::vector<Point> points = points_of(smaller);
      const auto kept = std::ranges::find_if(points, keeps);
      if (kept != points.end()) point = *kept;
      return kept != points.end();
    };
    offer_smaller_cases(format_, format::Case(point.inputs), keeps_case,
                        [&] { return ++tries < kMostTries; });
    return point;
  }

 private:
  /// How one shape has fared in this tier.
  struct Record {
    std::uint64_t steps = 0;
    int tries = 0;
    int out_of_reach = 0;

    [[nodiscard]] bool is_within_reach() const { return tries >= 2 && 3 * out_of_reach <= tries; }
  };
  struct Solved {
    format::Case asked;
    CaseShape shape;
  };

  std::vector<Point> points_of(const format::Case& asked) {
    if (!question_.aim().names_state()) return {{asked}};
    std::vector<Point> points;
    bool is_complete = true;
    for (const Asking& asking : question_.askings()) {
      walker_.stand_at(asked, {});
      const auto add_parts = [&] {
        const Parts parts = walker_.parts_of(asking.position).value_or(Parts());
        for (std::size_t count = 0; count < parts.states.size() && count < kPartsOfOneCase; ++count)
          points.push_back({asked, parts.states[parts.states.size() <= kPartsOfOneCase
                                                    ? count
                                                    : random_.below(parts.states.size())]});
        return points.size() < std::size_t{4} * kPartsOfOneCase;
      };
      const auto walk = [&] {
        return walker_.walk(
            asking.clauses,
            Walker::sampling(kPartsOfOneCase, kPartsOfOneCase + 2, random_, is_complete),
            add_parts);
      };
      const bool can_be_walked = std::ranges::none_of(
          asking.clauses, [](const rules::Clause& each) { return each.expression->asks; });
      if (can_be_walked)
        std::ignore =
            budget_.attempt(allowance_.steps_for_each, [&] { return unless_faulty(walk); });
    }
    return points;
  }

  /// False if some of it is out of reach.
  bool add_case(const format::Case& asked, CaseShape shape, bool adds_options = true) {
    for (const Point& point : points_of(asked)) {
      const std::uint64_t fingerprint = question_.fingerprint(point);
      if (seen_.contains(fingerprint)) continue;
      std::optional<Int128> value;
      if (!budget_.attempt(allowance_.steps_for_each,
                           [&] { return value = question_.answer(point), true; }))
        return false;
      seen_.insert(fingerprint);
      if (!value) continue;
      drawn_.push_back({point, *value});
      if (by_answer_.size() <= kAnswersBalanced) by_answer_[*value].push_back({asked, shape});
      if (adds_options && question_.aim().is_of_opening()) add_rare_option(asked, shape, *value);
    }
    return true;
  }

  [[nodiscard]] const std::vector<Solved>* rarest() const {
    if (by_answer_.empty() || by_answer_.size() > kAnswersBalanced) return nullptr;
    const auto [fewest, most] = std::ranges::minmax_element(
        by_answer_, {}, [](const auto& each) { return each.second.size(); });
    return 3 * fewest->second.size() < 2 * most->second.size() ? &fewest->second : nullptr;
  }

  // A won position's table holds a lost one, which chance would seldom draw.
  void add_rare_option(const format::Case& asked, CaseShape shape, Int128 answer) {
    constexpr int kOptionsTried = 24;
    const rules::Game& game = question_.game();
    if (question_.subject() != Subject::losing || answer != 0 || game.is_partizan() ||
        (by_answer_.contains(1) && rarest() != &by_answer_[1]))
      return;
    std::ignore = budget_.attempt(allowance_.steps_for_each / 4, [&] {
      return unless_faulty([&] {
        walker_.stand_at(asked, {});
        const Parts opening = walker_.parts_of(game.start).value_or(Parts());
        if (!opening.is_one()) return false;
        walker_.stand_at(asked, opening.states[0]);
        bool is_complete = true;
        int tried = 0;
        return walker_.ending() == nullptr &&
               walker_.walk_moves(
                   Walker::sampling(kOptionsTried, kOptionsTried, random_, is_complete),
                   [&](const auto&, const Option& option) {
                     const std::optional<format::Case> next =
                         openings_.case_for(asked, option.parts);
                     if (!next || !openings_.is_valid(*next) || question_.answer({*next}) != 1)
                       return next && ++tried < kOptionsTried;
                     return add_case(*next, shape, false), false;
                   });
      });
    });
  }

  bool vary_rare_case() {
    const std::vector<Solved>* rare = rarest();
    if (rare == nullptr) return false;
    // The later ones are the larger.
    const auto [model, shape] =
        (*rare)[std::max(random_.below(rare->size()), random_.below(rare->size()))];
    budget_.spend(4 * kStepsToMakeCase);
    const CaseShape wider{shape.size + 1, shape.span + 1};
    if (const auto varied = nearby_case(format_, model, cases_.reach_of(wider), random_))
      add_case(*varied, random_.one_in(4) ? wider : shape);
    return true;
  }

  void try_next_shape() {
    const auto is_open = [&](std::size_t index) {
      return (index % spans_ == 0 || records_[index - 1].is_within_reach()) &&
             (index < spans_ || records_[index - spans_].is_within_reach());
    };
    std::size_t next = 0;
    for (std::size_t index = 0; index < records_.size(); ++index) {
      if (records_[index].steps < records_[next].steps && is_open(index)) next = index;
    }
    const CaseShape shape{kSizes[next / spans_], kSpans[next % spans_]};
    const std::uint64_t first_step = budget_.steps_spent();
    const std::size_t known = drawn_.size();
    budget_.spend(kStepsToMakeCase);
    const std::optional<format::Case> drawn = cases_.draw(shape, random_);
    Record& record = records_[next];
    record.out_of_reach += drawn && !add_case(*drawn, shape) ? 1 : 0;
    ++record.tries;
    // Cheap shapes must not fill the tier, and a shape that is used up must give way.
    const std::uint64_t share = allowance_.steps / allowance_.examples;
    record.steps += budget_.steps_spent() - first_step +
                    share * (drawn_.size() > known ? drawn_.size() - known : 2);
  }

  Question& question_;
  rules::Budget& budget_;
  format::InputFormat format_;
  ShapedCases cases_;
  Walker walker_;
  Openings openings_;
  std::size_t spans_;
  format::Random random_{1};
  Allowance allowance_ = kAllowances[0];
  std::vector<Record> records_;  // by size, and then by span
  absl::flat_hash_set<std::uint64_t> seen_;
  std::map<Int128, std::vector<Solved>> by_answer_;  // until there are too many answers
  std::vector<Sample> drawn_;
};

}  // namespace

std::unique_ptr<Source> case_source(Question& question) {
  return std::make_unique<CaseSource>(question);
}

}  // namespace referee::patterns
