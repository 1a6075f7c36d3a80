#include "patterns/answers/move_finder.hpp"

#include <algorithm>
#include <set>

namespace referee::patterns {
namespace {

constexpr Int128 kMovesListed = 256;
constexpr Int128 kLargestSuggestion = Int128{1} << 100;
constexpr std::size_t kMostNumbers = 24;
constexpr int kNear = 2;

void add_numbers(const State& state, std::vector<Int128>& numbers) {
  for (const rules::Value& value : state) {
    if (const auto* number = std::get_if<Int128>(&value)) numbers.push_back(*number);
  }
}

bool take_near(Int128 centre, Int128 first, Int128 last, const std::function<bool(Int128)>& take) {
  for (Int128 value = std::max(first, centre - kNear); value <= std::min(last, centre + kNear);
       ++value) {
    if (!take(value)) return false;
  }
  return true;
}

}  // namespace

bool MoveFinder::try_suggestions(Int128 first, Int128 last, const Take& take) const {
  std::set<Int128> seen;
  // A loop mostly gives what is left, or what is taken.
  const auto suggest = [&](Int128 value) {
    if (!seen.insert(value).second) return true;
    return take_near(value, first, last, take) &&
           std::ranges::all_of(
               own_numbers_, [&](Int128 own) { return take_near(own - value, first, last, take); });
  };
  std::vector<Int128> numbers = numbers_;
  numbers.insert(numbers.end(), {first, last});
  std::erase_if(
      numbers, [](Int128 each) { return each > kLargestSuggestion || each < -kLargestSuggestion; });
  if (!std::ranges::all_of(numbers, suggest)) return false;
  for (const Int128 one : numbers) {
    for (const Int128 other : numbers) {
      if (!std::ranges::all_of(std::array{one + other, one - other, one ^ other,
                                          other > 0 ? one / other : 0, other > 0 ? one % other : 0},
                               suggest))
        return false;
    }
  }
  for (const Int128 each : numbers) {
    for (Int128 scaled = 2 * each + 1;
         scaled > 0 && scaled < kLargestSuggestion && scaled / 4 <= last; scaled *= 2) {
      if (!suggest(scaled)) return false;
    }
  }
  return true;
}

bool MoveFinder::try_bisecting(Int128 first, Int128 last, const Take& take) {
  constexpr int kPieces = 32;
  bool goes_on = true;
  const auto gauges_at = [&](Int128 value) {
    gauges_.clear();
    goes_on = goes_on && take(value);
    return gauges_;
  };
  std::set<Int128> stops{first, last};
  const Int128 piece = last / kPieces - first / kPieces;
  for (int index = 1; index < kPieces; ++index) stops.insert(first + piece * index);
  for (Int128 step = piece; step > 0; step /= 4) stops.insert({first + step, last - step});
  std::vector<Int128> before = gauges_at(first);
  for (auto stop = stops.begin(); goes_on && std::next(stop) != stops.end(); ++stop) {
    const std::vector<Int128> after = gauges_at(*std::next(stop));
    for (std::size_t gauge = 0; goes_on && gauge < std::max(before.size(), after.size()); ++gauge) {
      // A move that does not exist is a side of its own.
      const auto side = [&](const std::vector<Int128>& all) {
        return gauge >= all.size() ? 2 : all[gauge] > 0 ? 1 : 0;
      };
      Int128 low = *stop;
      for (Int128 high = *std::next(stop);
           side(before) != side(after) && goes_on && high - low > 1;) {
        const Int128 middle = low + (high - low) / 2;
        (side(gauges_at(middle)) == side(before) ? low : high) = middle;
      }
      goes_on = goes_on && (side(before) == side(after) || take_near(low, first, last, take));
    }
    before = after;
  }
  return goes_on;
}

std::optional<MoveFinder::Found> MoveFinder::find(const format::Case& asked, const State& part,
                                                  rules::Player mover, const Wanted& wanted) {
  own_numbers_.clear();
  add_numbers(part, own_numbers_);
  numbers_ = wanted.numbers;
  add_numbers(part, numbers_);
  add_numbers(asked.values, numbers_);
  std::set<Int128> seen;
  std::erase_if(numbers_, [&](Int128 each) {
    return seen.size() == kMostNumbers || !seen.insert(each).second;
  });

  std::optional<Found> found;
  enum class Way { ends, suggestions, bisecting, all };
  for (const Way way : {Way::ends, Way::suggestions, Way::bisecting, Way::all}) {
    if (way == Way::all && !wanted.tries_all) break;
    bool is_complete = true;
    format::Random random(1);
    const Walker::Chooser sample =
        Walker::sampling(way == Way::all ? kInt128Max : kMovesListed, 64, random, is_complete);
    const auto choose = [&](Int128 first, Int128 last, bool is_innermost, const Take& take) {
      if (!is_innermost || way == Way::ends || way == Way::all ||
          last / 2 - first / 2 <= kMovesListed / 2)
        return sample(first, last, is_innermost, take);
      is_complete = false;
      if (way == Way::bisecting) return try_bisecting(first, last, take);
      return try_suggestions(first, last, take) &&
             (wanted.firsts == 0 ||
              Walker::every_value()(first, std::min(last, first + wanted.firsts), true, take));
    };
    walker_.stand_at(asked, part, mover);
    walker_.walk_moves(choose, [&](const rules::MoveRule& rule, const Option& option) {
      budget_.spend(50);
      if (wanted.accepts(option)) found = {option, rule.again};
      if (!found && way == Way::bisecting) gauges_ = wanted.gauges(option);
      return !found;
    });
    if (found || is_complete) break;
  }
  return found;
}

Parts parts_of(const rules::Sum& sum, search::Engine& engine) {
  Parts parts{{}, sum.counts};
  for (std::size_t index = 0; index < sum.size(); ++index)
    parts.states.push_back(engine.values_of(sum.part(index)));
  return parts;
}

namespace {

search::Move as_move(const MoveFinder::Found& found, std::size_t part, search::Engine& engine,
                     const format::Case& asked, rules::Budget& budget) {
  Walker walker(engine.game(), budget);
  walker.stand_at(asked, {});
  return {part, walker.stored(found.option.parts, engine.parts()), found.option.score, found.again};
}

}  // namespace

std::optional<search::Move> move_to_values(search::Engine& engine, const format::Case& asked,
                                           const search::Position& position, std::size_t part,
                                           const std::vector<Int128>& values,
                                           rules::Budget& budget) {
  const auto numbers_of = [](const Option& option) {
    std::vector<Int128> numbers;
    for (const State& state : option.parts.states) add_numbers(state, numbers);
    return numbers;
  };
  const auto gauges = [&](const Option& option) {
    std::vector<Int128> numbers = numbers_of(option);
    numbers.resize(values.size());
    std::ranges::transform(numbers, values, numbers.begin(),
                           [](Int128 own, Int128 typed) { return own > typed ? 1 : 0; });
    return numbers;
  };
  const auto found = MoveFinder(engine.game(), budget)
                         .find(asked, engine.values_of(position.parts.part(part)), position.mover,
                               {[&](const Option& option) { return numbers_of(option) == values; },
                                gauges, values});
  return found ? std::optional(as_move(*found, part, engine, asked, budget)) : std::nullopt;
}

std::optional<search::Move> move_by_period(search::Engine& engine, const format::Case& asked,
                                           const search::Position& position, search::Period period,
                                           rules::Budget& budget) {
  constexpr Int128 kMostFirsts = 20'000;
  for (std::size_t index = 0; index < position.parts.size(); ++index) {
    const Int128 heap = position.parts.part(index).front();
    const auto wins = [&](const Option& option) {
      search::Move move{index};
      for (std::size_t left = 0; left < option.parts.states.size(); ++left)
        move.result.add({&std::get<Int128>(option.parts.states[left][0]), 1},
                        option.parts.counts[left]);
      return engine.outcome(after(position, move)) == rules::Outcome::loss;
    };
    // Any split leaves the same values as one whose smaller heap is within the first round.
    const MoveFinder::Wanted wanted{
        .accepts = wins,
        .gauges = [](const Option&) { return std::vector<Int128>(); },
        .numbers = {heap % period.period},
        .tries_all = false,
        .firsts = std::min<Int128>(period.preperiod + period.period, kMostFirsts)};
    if (const auto found =
            MoveFinder(engine.game(), budget).find(asked, {heap}, position.mover, wanted))
      return as_move(*found, index, engine, asked, budget);
  }
  return std::nullopt;
}

std::optional<search::Move> move_by_formula(FormulaSolver& solver, search::Engine& engine,
                                            const format::Case& asked,
                                            const search::Position& position, Trust trust,
                                            rules::Budget& budget) {
  constexpr std::uint64_t kStepsForSmallOption = 20'000;
  constexpr int kMostSearches = 200;
  const rules::Game& game = engine.game();
  const Parts whole = parts_of(position.parts, engine);
  const std::optional<FormulaSolver::Answer> now = solver.at(asked, whole, position.mover, trust);
  if (!now || game.has_extra_turns() || (game.objective && !now->value)) return std::nullopt;
  const rules::Player next_mover = opponent_of(position.mover);
  Walker storer(game, budget);
  int searches = 0;
  // An option just below the limits is beyond the formula, and easy to search.
  const auto answer_at = [&](const Parts& parts) {
    if (const auto by_formula = solver.at(asked, parts, next_mover, trust);
        by_formula || ++searches > kMostSearches)
      return by_formula;
    return budget.attempt(kStepsForSmallOption, [&]() -> std::optional<FormulaSolver::Answer> {
      storer.stand_at(asked, {});
      const search::Position option{storer.stored(parts, engine.parts()), next_mover};
      if (now->grundy) return {{.grundy = engine.grundy_value(option.parts)}};
      return {{engine.outcome(option), std::nullopt,
               game.objective ? std::optional(engine.value(option)) : std::nullopt}};
    });
  };
  // Some parts have no such move, so each is sampled before any is listed in full.
  const std::size_t count = whole.states.size();
  for (std::size_t turn = count > 1 ? 0 : count; turn < 2 * count; ++turn) {
    const std::size_t index = turn % count;
    const Parts part{{whole.states[index]}, {1}};
    // By Sprague and Grundy, only the part that moves need be looked at.
    const auto own = now->grundy ? solver.at(asked, part, position.mover, trust) : std::nullopt;
    const Int128 target = own ? *own->grundy ^ *now->grundy : 0;
    if (own && target >= *own->grundy) continue;
    const auto after = [&](const Option& option) {
      return own || whole.is_one() ? option.parts : with_option(whole, index, option.parts);
    };
    MoveFinder::Wanted wanted{.numbers = solver.readings_at(asked, own ? part : whole).terms,
                              .tries_all = turn >= count};
    wanted.numbers.insert(wanted.numbers.begin(), target);
    wanted.accepts = [&](const Option& option) {
      const std::optional<FormulaSolver::Answer> then = answer_at(after(option));
      if (!then || own) return then && then->grundy == target;
      if (now->value)
        return then->value && *then->value + engine.worth_of(option.score, position) == *now->value;
      return then->outcome == reversed(now->outcome);
    };
    wanted.gauges = [&](const Option& option) {
      std::vector<Int128> gauges = solver.readings_at(asked, after(option)).differences;
      if (const auto then = own ? solver.at(asked, option.parts, next_mover, trust) : std::nullopt)
        gauges.push_back(*then->grundy - target);
      return gauges;
    };
    if (const auto found =
            MoveFinder(game, budget).find(asked, whole.states[index], position.mover, wanted))
      return as_move(*found, index, engine, asked, budget);
  }
  return std::nullopt;
}

}  // namespace referee::patterns
