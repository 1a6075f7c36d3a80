#include "patterns/examples/lookahead.hpp"

#include <fmt/format.h>

#include <set>

namespace referee::patterns {
namespace {

constexpr int kMovesSampled = 24;
constexpr int kSearchesForOnePoint = 6;
constexpr std::uint64_t kStepsForSmallOption = 5000;

}  // namespace

Lookahead::Lookahead(Question& question, PointFunction& formula)
    : question_(question),
      formula_(formula),
      walker_(question.game(), question.budget()),
      openings_(question.game(), question.budget()) {}

bool can_look_ahead(const Question& question) {
  const rules::Game& game = question.game();
  const Subject subject = question.subject();
  if (game.is_partizan() || game.has_extra_turns() || (game.has_sums() && !game.endings.empty()))
    return false;
  if (subject == Subject::grundy) return question.is_numeric() && game.endings.empty();
  const bool is_symmetric =
      game.objective ? subject == Subject::value && game.objective->is_difference_of_scores()
                     : subject == Subject::losing || subject == Subject::outcome;
  return is_symmetric && (question.aim().is_of_opening() ||
                          (question.aim().is_of_any_part && question.is_numeric()));
}

Lookahead::Valued Lookahead::value_after(const Point& from, const Parts& whole) {
  Valued found;
  if (question_.subject() == Subject::grundy) {
    Int128 total = 0;
    for (std::size_t index = 0; index < whole.states.size(); ++index) {
      found.point = {from.inputs, whole.states[index]};
      const bool is_claimed =
          question_.is_covered(found.point->part) && question_.is_within_limits(*found.point);
      const std::optional<Int128> value = is_claimed ? formula_.try_at(*found.point) : std::nullopt;
      if (!value) return {};
      total ^= whole.counts[index] % 2 == 0 ? 0 : *value;
    }
    found.value = total;
    return found;
  }
  if (!question_.aim().is_of_any_part) {
    std::optional<rules::Case> opening = openings_.case_for(from.inputs, whole);
    const auto is_valid = [&] {
      return question_.is_numeric()
                 ? question_.is_within_limits({*opening}) && question_.keeps_promises({*opening})
                 : openings_.is_valid(*opening);
    };
    if (opening && is_valid()) found.point = {std::move(*opening)};
  } else if (whole.is_one() && question_.is_within_limits({from.inputs, whole.states[0]})) {
    found.point = {from.inputs, whole.states[0]};
  }
  if (found.point) {
    found.value = formula_.try_at(*found.point);
  } else if (searches_left_-- > 0) {
    // Such an option is mostly one just below the limits.
    found.value = question_.budget().attempt(
        kStepsForSmallOption, [&] { return question_.answer_after(from.inputs, whole); });
  }
  return found;
}

Lookahead::Result Lookahead::compare_options(const Point& point, Int128 claimed, Int128 all_up_to) {
  const rules::Game& game = question_.game();
  const Subject subject = question_.subject();
  walker_.stand_at(point.inputs, {});
  const Parts whole = point.part.empty() ? walker_.parts_of(game.start).value_or(Parts())
                                         : Parts{{point.part}, {1}};
  const int sense = game.objective && !game.objective->maximizes ? -1 : 1;
  // What the formula says that the mover can get, and likewise for each option: more is better.
  const Int128 wanted = subject == Subject::losing ? 1 - claimed : sense * claimed;
  const Int128 best_possible = subject == Subject::value ? kInt128Max : 1;

  Result result;
  bool is_complete = true;
  std::set<Int128> reached;
  for (std::size_t moved = 0; moved < whole.states.size() && result.contradiction.empty();
       ++moved) {
    walker_.stand_at(point.inputs, whole.states[moved]);
    if (walker_.ending() != nullptr) return {};
    walker_.walk_moves(
        Walker::sampling(all_up_to, kMovesSampled, random_, is_complete),
        [&](const auto&, const Option& option) {
          question_.budget().spend(40 + 20 * whole.states.size());
          const auto [value, next] = value_after(
              point, whole.is_one() ? option.parts : with_option(whole, moved, option.parts));
          is_complete = is_complete && value;
          if (!value) return result.has_compared || searches_left_ > -kMovesSampled;
          result.has_compared = true;
          const Int128 gain =
              subject == Subject::grundy || subject == Subject::losing ? *value
              : subject == Subject::outcome
                  ? -*value
                  : sense * (game.objective->weights[0]->value * option.score - *value);
          if (subject == Subject::grundy ? gain < claimed : gain == wanted) reached.insert(gain);
          if (subject == Subject::grundy ? gain == claimed : gain > wanted)
            result.contradiction = subject == Subject::grundy
                                       ? "a move keeps the value that it gives"
                                       : "a move does better than it allows";
          if (next && (!result.option || gain >= wanted)) result.option = next;
          return result.contradiction.empty() &&
                 (subject == Subject::grundy || gain < best_possible);
        });
    if (subject != Subject::grundy && wanted == best_possible && !reached.empty()) return result;
  }
  const bool falls_short =
      subject == Subject::grundy ? claimed != Int128{reached.size()} : reached.empty();
  if (result.contradiction.empty() && is_complete && result.has_compared && falls_short)
    result.contradiction = subject == Subject::grundy ? "no move reaches one of the smaller values"
                                                      : "no move does as well as it says";
  return result;
}

Lookahead::Result Lookahead::at(const Point& point, Int128 all_up_to) {
  const std::optional<Int128> claimed = formula_.try_at(point);
  if (!claimed) return {question_.can_open_with(point) ? "it has no value" : ""};
  searches_left_ = kSearchesForOnePoint;
  return can_look_ahead(question_)
             ? unless_faulty([&] { return compare_options(point, *claimed, all_up_to); })
             : Result();
}

}  // namespace referee::patterns
