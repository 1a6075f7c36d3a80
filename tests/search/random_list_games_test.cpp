// Seeded random expressions and games of the whole language, against a slow, obvious interpreter.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <random>

#include "rules/parser.hpp"
#include "rules/printer.hpp"
#include "search/engine.hpp"
#include "support/naive_values.hpp"
#include "support/random_lists.hpp"

namespace referee::search {
namespace {

using namespace referee::testing;
using rules::Outcome;
using rules::Player;

format::Case random_list_case(std::mt19937& random) {
  format::IntegerList list;
  for (auto left = random() % 5; left > 0; --left) list.push_back(random() % 4);
  return {{Int128{list.size()}, list}};
}

void bind_naively(const rules::Game& game, const format::Case& inputs, NaiveInterpreter& naive) {
  for (std::size_t field = 0; field < game.inputs.size(); ++field)
    naive.slots[game.inputs[field].slot] = naive_of(inputs.values[field]);
}

void expect_within(const Naive& value, int depth, rules::Interval bounds) {
  for (const Naive& item : value.items) expect_within(item, depth - 1, bounds);
  EXPECT_TRUE(depth > 0 || (value.number >= bounds.low && value.number <= bounds.high));
}

TEST(RandomLists, ExpressionsHaveTheirNaiveValuesWithinTheirBounds) {
  std::mt19937 random(9);
  int valued = 0;
  for (int trial = 0; trial < 2500; ++trial) {
    const std::string text = random_of_lists(std::string(1, "NBLG"[trial % 4]), 3, random);
    SCOPED_TRACE(text);
    const rules::Game game = rules::parse_game(fmt::format(
        "{}state a[] = r[1:] + [2], k = n; first maximizes len([{}])", kListDeclarations, text));
    const rules::Expr expression = game.objective->written->operands[0]->operands[0];
    rules::Budget budget;
    rules::MoveGenerator generator(game, budget);
    // One evaluator takes several cases, so that nothing may be kept from one to the next.
    for (int cases = 0; cases < 3; ++cases) {
      const format::Case inputs = random_list_case(random);
      generator.bind(inputs);
      generator.positions().load(generator.opening().part(0));
      NaiveInterpreter naive;
      bind_naively(game, inputs, naive);
      const Naive state = naive.value(game.start);
      for (const std::size_t index : {0, 1}) naive.slots[game.state[index]] = state.items[index];
      try {
        const Naive expected = naive.value(expression);
        ASSERT_EQ(naive_of(generator.evaluator().lasting_value(expression)), expected);
        std::vector<rules::Interval> slots(game.variables.size(), {0, 4});
        expect_within(expected, expression->type.depth, interval_of(*expression, slots));
        ++valued;
      } catch (const NoValue&) {
        ASSERT_THROW(std::ignore = generator.evaluator().value(expression), text::InputError);
      } catch (const TooMuch&) {
        continue;
      }
    }
  }
  EXPECT_GT(valued, 3000);
}

/// Plays whole positions by the reference's words. Every move must bring the end nearer.
class NaivePlay {
 public:
  struct State {
    NaiveList parts;
    Player mover = Player::first;
    std::array<long long, 2> scores{};

    bool operator<(const State& other) const {
      const auto key = [](const State& state) {
        return Naive{static_cast<int>(state.mover),
                     {{0, state.parts}, {state.scores[0]}, {state.scores[1]}}};
      };
      return key(*this) < key(other);
    }
  };

  NaivePlay(const rules::Game& game, const format::Case& inputs) : game_(game) {
    bind_naively(game, inputs, naive_);
  }

  State opening() {
    State state;
    std::ignore = add_parts(game_.start, state.parts);
    return state;
  }

  /// The value of a scoring game. Otherwise 1, 0 or -1 as the opener wins, draws or loses.
  long long value(const State& state) {
    if (const auto known = values_.find(state); known != values_.end()) return known->second;
    if (values_.size() > 400) throw TooMuch();
    const long long sign = state.mover == Player::first ? 1 : -1;
    const rules::Ending* ending = ending_of(state);
    std::optional<long long> best;
    const bool maximizes = (sign > 0) == (!game_.objective || game_.objective->maximizes);
    for (const State& next : ending != nullptr ? std::vector<State>() : options_of(state)) {
      const long long each = value(next);
      if (!best || (maximizes ? each > *best : each < *best)) best = each;
    }
    if (!best && game_.objective) {
      if (!state.parts.empty()) load(state, 0);
      best = naive_.value(game_.objective->written).number;
    } else if (!best && ending != nullptr && ending->winner) {
      best = ending->winner == Player::first ? 1 : -1;
    } else if (!best) {
      const Outcome outcome = ending != nullptr ? ending->outcome
                              : game_.misere    ? Outcome::win
                                                : Outcome::loss;
      best = outcome == Outcome::draw ? 0 : outcome == Outcome::win ? sign : -sign;
    }
    return values_[state] = *best;
  }

 private:
  void load(const State& state, std::size_t part) {
    for (std::size_t index = 0; index < game_.state.size(); ++index)
      naive_.slots[game_.state[index]] = state.parts[part].items[index];
    for (std::size_t slot = 0; slot < game_.variables.size(); ++slot) {
      const std::string& name = game_.name_of(slot);
      if (name == "first_to_move") naive_.slots[slot] = {state.mover == Player::first};
      if (name.ends_with("_score"))
        naive_.slots[slot] = {state.scores[name == "first_score" ? 0 : 1]};
    }
  }

  const rules::Ending* ending_of(const State& state) {
    for (const rules::Ending& ending : game_.endings) {
      for (std::size_t part = 0; part < state.parts.size(); ++part) {
        if (load(state, part), naive_.holds(ending.condition)) return &ending;
      }
    }
    return nullptr;
  }

  static bool has_negative(const Naive& value) {
    return value.number < 0 || std::ranges::any_of(value.items, has_negative);
  }

  /// False if a part does not exist.
  bool add_parts(const rules::Expr& position, NaiveList& parts) {
    if (position->op != rules::Op::part) {
      return naive_.for_each(position->clauses, [&] {
        return std::ranges::all_of(
            position->operands, [&](const rules::Expr& inner) { return add_parts(inner, parts); });
      });
    }
    Naive part = naive_.value(position);
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      const rules::Variable& variable = game_.variables[game_.state[index]];
      if (variable.is_sorted)
        std::sort(part.items[index].items.begin(), part.items[index].items.end());
      if (!variable.is_signed && has_negative(part.items[index])) return false;
    }
    parts.push_back(part);
    return true;
  }

  std::vector<State> options_of(const State& state) {
    std::vector<State> options;
    for (std::size_t part = 0; part < state.parts.size(); ++part) {
      for (const rules::MoveRule& rule : game_.moves) {
        if (rule.only_for.value_or(state.mover) != state.mover) continue;
        load(state, part);
        naive_.for_each(rule.clauses, [&] {
          State next = state;
          next.parts.erase(next.parts.begin() + static_cast<std::ptrdiff_t>(part));
          if (!add_parts(rule.position, next.parts)) return true;
          if (rule.score)
            next.scores[static_cast<std::size_t>(state.mover)] += naive_.value(rule.score).number;
          if (!rule.again) next.mover = opponent_of(state.mover);
          options.push_back(next);
          return true;
        });
      }
    }
    return options;
  }

  const rules::Game& game_;
  NaiveInterpreter naive_;
  std::map<State, long long> values_;
};

std::string random_list_game(std::mt19937& random) {
  const bool scores = random() % 2 == 0;
  const bool splits = random() % 4 == 0;
  std::string rules = kListDeclarations +
                      random_choice({"state a[]", "state sorted a[]", "state signed a[]",
                                     "state sorted signed a[]"},
                                    random) +
                      random_choice({" = r, k = #\n"}, random);
  for (auto moves = 1 + random() % 3; moves > 0; --moves) {
    rules += random_choice({"", "", "", "first ", "second "}, random) + "move ";
    rules += splits && moves == 1
                 ? "[(a[:X], k - 1), (a[X:], k / 2 - 1)]"
                 : random_choice({"(L[:3], k - 1)", "a[X] -= N, k -= 1", "a = without(a, X)",
                                  "a += [N], k -= #", "k -= 1", "a[X] = a[0], a[0] += N, k -= 1"},
                                 random);
    if (scores && (moves == 1 || random() % 3 != 0)) rules += " scoring N";
    if (random() % 6 == 0) rules += " again";
    rules += " for X in indices(a)" +
             random_choice({"", "", " if B", " if first_to_move or B"}, random) + "\n";
  }
  if (!scores)
    return random_of_lists(
        rules + random_choice({"", "misere", "lose if B", "win if B; draw if B",
                               "first wins if B; lose if B", "second wins if len(a) == 1"},
                              random),
        1, random);
  rules += random_choice({"", "", "end if B\n"}, random);
  rules += random_choice(
      {"", "first maximizes first_score", "first minimizes first_score - second_score",
       "first maximizes # * second_score - first_score"},
      random);
  if (!splits && rules.back() != '\n' && random() % 2 == 0) rules += " + N";
  return random_of_lists(rules, 1, random);
}

TEST(RandomLists, GamesHaveTheirNaiveValuesAndBestMovesKeepThem) {
  std::mt19937 random(10);
  int solved = 0;
  for (int trial = 0; trial < 700; ++trial) {
    const std::string rules = random_list_game(random);
    SCOPED_TRACE(rules);
    const rules::Game game = rules::parse_game(rules);
    rules::Budget budget;
    Engine engine(game, budget);
    const auto value_of = [&](const Position& position) -> Int128 {
      if (game.objective) return engine.value(position);
      const Outcome outcome = engine.outcome(position);
      return outcome == Outcome::draw                                         ? 0
             : (outcome == Outcome::win) == (position.mover == Player::first) ? 1
                                                                              : -1;
    };
    for (int cases = 0; cases < 3; ++cases) {
      const format::Case inputs = random_list_case(random);
      NaivePlay naive(game, inputs);
      long long expected = 0;
      try {
        expected = naive.value(naive.opening());
      } catch (const NoValue&) {
        continue;
      } catch (const TooMuch&) {
        continue;
      }
      engine.bind(inputs);
      const Position opening = engine.opening();
      try {
        ASSERT_TRUE(value_of(opening) == expected) << expected;
        for (const auto& move : {engine.best_move(opening), engine.perfect_play(opening).move}) {
          if (!move) continue;
          ASSERT_TRUE(value_of(after(opening, *move)) +
                          (game.objective ? engine.worth_of(move->score, opening) : 0) ==
                      expected);
        }
        ++solved;
      } catch (const text::InputError&) {
        // A sum looks at each part's moves for both players, to leave out the parts that have none.
        ASSERT_TRUE(game.has_sums());
      }
    }
  }
  EXPECT_GT(solved, 1200);
}

}  // namespace
}  // namespace referee::search
