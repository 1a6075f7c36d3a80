#include "patterns/examples/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "patterns/examples/lookahead.hpp"
#include "text/display.hpp"

namespace referee::patterns {
namespace {

constexpr int kProbes = 240;
constexpr int kOptionsFollowed = 3;
constexpr std::uint64_t kStepsForProbes = 50'000'000;
constexpr std::uint64_t kStepsForOneProbe = 12'000'000;
constexpr std::uint64_t kStepsForShrinking = 100'000'000;
constexpr std::uint64_t kStepsForCulprit = 150'000'000;
constexpr std::uint64_t kStepsForSmallerCase = 2'000'000;
constexpr Int128 kFewMoves = 64;
constexpr Int128 kManyMoves = 100'000;

}  // namespace

Evidence::Evidence(Question& question, bool past_limits)
    : question_(question),
      source_(question.is_numeric() ? box_source(question, past_limits) : case_source(question)),
      examples_(source_->draw(Tier::first)) {}

bool Evidence::enlarge() {
  if (std::exchange(is_enlarged_, true)) return false;
  std::ranges::move(source_->draw(Tier::larger), std::back_inserter(examples_));
  return true;
}

std::size_t Evidence::add(Sample sample) {
  examples_.push_back(std::move(sample));
  return examples_.size() - 1;
}

Evidence::Refutation Evidence::wrong_from(std::size_t first, PointFunction& function) const {
  std::vector<std::pair<std::pair<std::size_t, double>, std::size_t>> wrong;
  for (std::size_t place = first; place < examples_.size(); ++place) {
    const auto& [point, value] = examples_[place];
    const std::optional<Int128> given = function.try_at(point);
    // The formula need have no value for a part that no opening holds.
    if (given != value && (given || question_.can_open_with(point)))
      wrong.emplace_back(size_of(point), place);
  }
  std::ranges::sort(wrong);
  Refutation refutation;
  for (const auto& [size, place] : wrong) refutation.wrong.push_back(place);
  return refutation;
}

Evidence::Refutation Evidence::test_on(std::vector<Sample> more, PointFunction& function) {
  const std::size_t first = examples_.size();
  std::ranges::move(more, std::back_inserter(examples_));
  return wrong_from(first, function);
}

Evidence::Refutation Evidence::test_quickly(const rules::Expr& formula, PointFunction& function) {
  if (Refutation found = wrong_from(0, function)) return found;
  const std::size_t first = examples_.size();
  enlarge();
  if (Refutation found = wrong_from(first, function)) return found;
  return test_on(source_->draw_against(formula), function);
}

Evidence::Refutation Evidence::test_hard(PointFunction& function, int draws) {
  if (last_tier_.empty()) last_tier_draws_ = 0;
  for (; last_tier_draws_ < draws; ++last_tier_draws_)
    std::ranges::move(source_->draw(Tier::last), std::back_inserter(last_tier_));
  const auto is_wrong = [&](const Sample& sample) {
    return function.try_at(sample.point) != sample.value && question_.can_open_with(sample.point);
  };
  if (std::ranges::any_of(last_tier_, is_wrong))
    return test_on(std::exchange(last_tier_, {}), function);
  return look_ahead(function);
}

Evidence::Refutation Evidence::look_ahead(PointFunction& function) {
  rules::Budget& budget = question_.budget();
  Lookahead lookahead(question_, function);
  const auto look_at = [&](const Point& point, Int128 moves) {
    return budget.attempt(kStepsForOneProbe, [&] { return lookahead.at(point, moves); });
  };
  Refutation found;
  Int128 moves = 0;
  looked_ahead_ = 0;
  const std::uint64_t last_step = budget.steps_spent() + kStepsForProbes;
  for (int probe = 0; probe < (can_look_ahead(question_) ? kProbes : kProbes / 8) && !found &&
                      budget.steps_spent() < last_step;
       ++probe) {
    budget.check();
    // Every size comes round early, in case the steps run out.
    constexpr double kGoldenSection = 0.6180339887;
    std::optional<Point> point = source_->probe(1 - std::fmod(probe * kGoldenSection, 1.0));
    moves = question_.is_numeric() && probe % 2 == 0 ? kManyMoves : kFewMoves;
    for (int followed = 0; point && followed < kOptionsFollowed && !found; ++followed) {
      Lookahead::Result result = look_at(*point, followed == 0 ? moves : kFewMoves);
      looked_ahead_ += result.has_compared ? 1 : 0;
      if (!result.contradiction.empty()) found = {{}, point, result.contradiction};
      point = std::move(result.option);
    }
  }
  if (!found) return found;

  // Where search reaches the contradiction, it says which side is wrong.
  std::optional<Point> option;
  const auto is_contradicted = [&](const Point& point) {
    Lookahead::Result result = look_at(point, moves);
    if (result.contradiction.empty()) return false;
    found = {{}, point, result.contradiction};
    return option = std::move(result.option), true;
  };
  std::ignore = budget.attempt(kStepsForShrinking, [&] {
    return std::optional(source_->shrunk(*found.point, is_contradicted));
  });
  for (const std::optional<Point>& suspect : {option, found.point}) {
    const auto value =
        suspect ? budget.attempt(kStepsForCulprit, [&] { return question_.answer(*suspect); })
                : std::nullopt;
    if (value && value != function.try_at(*suspect)) {
      std::ranges::move(source_->draw_beside(*suspect), std::back_inserter(examples_));
      return {{add({*suspect, *value})}};
    }
  }
  return found;
}

Sample Evidence::smallest_like(std::size_t wrong, PointFunction& function) {
  rules::Budget& budget = question_.budget();
  Sample smallest = examples_[wrong];
  const auto is_wrong = [&](const Point& point) {
    const auto value =
        budget.attempt(kStepsForSmallerCase, [&] { return question_.answer(point); });
    const std::optional<Int128> given = value ? function.try_at(point) : std::nullopt;
    if (!given || given == value) return false;
    if (size_of(point) < size_of(smallest.point)) smallest = {point, *value};
    return true;
  };
  std::ignore = budget.attempt(
      kStepsForShrinking, [&] { return std::optional(source_->shrunk(smallest.point, is_wrong)); });
  return smallest;
}

std::string Evidence::describe() const {
  std::vector<const Sample*> all;
  for (const auto* tier : {&examples_, &last_tier_}) {
    for (const Sample& sample : *tier) all.push_back(&sample);
  }
  const std::string pattern = source_->describe();
  const std::string ahead =
      looked_ahead_ == 0
          ? "it could not be held to its own values one move ahead"
          : fmt::format("it agrees with itself one move ahead at {} more, of sizes beyond search",
                        looked_ahead_);
  return fmt::format("true on {}, {} of them never fitted to{}{}; {}; {}",
                     text::counted(all.size(), "position"), last_tier_.size(),
                     pattern.empty() ? "" : ": ", pattern, describe_reach(question_, all), ahead);
}

}  // namespace referee::patterns
