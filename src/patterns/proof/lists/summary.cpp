#include "patterns/proof/lists/summary.hpp"

#include <algorithm>

#include "analysis/flat.hpp"
#include "analysis/rewrites/rewrites.hpp"
#include "patterns/proof/lists/summariser.hpp"
#include "patterns/specialise.hpp"
#include "rules/moves.hpp"

namespace referee::patterns {
namespace {

using analysis::at_most;
using analysis::replaced;
using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

constexpr std::size_t kMostLists = 2;

/// A game that opens with the sum of a list's items, as a game whose state is that list.
rules::Game with_parts_as_items(rules::Game game) {
  const rules::Expression& start = *game.start;
  if (start.op != Op::comprehension || start.clauses.size() != 1 || !start.clauses[0].slot ||
      !are_same(start.operands[0], make(Op::part, {game.variable_at(*start.clauses[0].slot)})) ||
      !game.endings.empty() || game.objective || game.state.size() != 1)
    throw Inexpressible();
  const Expr read = start.clauses[0].expression;
  const std::size_t part = std::exchange(game.state[0], game.variables.size());
  game.variables.push_back({"parts", rules::Role::state, 0, rules::Type::integers,
                            /*is_sorted=*/true, game.variables[part].is_signed});
  const Expr parts = game.variable_at(game.state[0]);
  for (rules::MoveRule& move : game.moves) {
    const std::optional<std::vector<Expr>> values = rules::fixed_values_of(move.position);
    if (!values) throw Inexpressible();
    const Expr place = analysis::new_variable(game, "place");
    Expr after = values->empty() ? make(Op::without, {parts, place})
                                 : make(Op::with_item, {parts, place, values->front()});
    if (values->size() > 1)
      after = make(Op::join, {after, make(Op::members, {values->begin() + 1, values->end()})});
    move.position = make(Op::part, {after});
    move.clauses.insert(
        move.clauses.begin(),
        {place->slot, analysis::range(number(0), analysis::plus(make(Op::length, {parts}), -1))});
    analysis::for_each_expression(
        move, [&](Expr& each) { each = replaced(each, part, make(Op::element, {parts, place})); });
  }
  game.start = make(Op::part, {read});
  return game;
}

bool suits_folds(const rules::Game& game, const Aim& aim) {
  const auto has_limits = [](const rules::Input& input) { return input.low && !input.width; };
  return (aim.subject == Subject::losing || aim.subject == Subject::outcome ||
          aim.subject == Subject::value) &&
         game.objective.has_value() == (aim.subject == Subject::value) && !game.has_extra_turns() &&
         std::ranges::all_of(game.inputs, has_limits);
}

Expr worth_by(const Expr& formula, const rules::Game& game, const Aim& aim) {
  const auto choice = [](const Expr& test, int if_so, const Expr& if_not) {
    return make(Op::choose, {test, number(if_so), if_not});
  };
  if (aim.subject == Subject::losing) return choice(formula, -1, number(1));
  if (aim.subject == Subject::outcome) {
    return choice(make(Op::less, {formula, number(0)}), -1,
                  choice(make(Op::greater, {formula, number(0)}), 1, number(0)));
  }
  const bool maximises = game.objective->maximizer() == aim.mover;
  return maximises ? formula : make(Op::negate, {formula});
}

/// Its `start` holds every position that the formula is asked about.
class SummaryMaker {
 public:
  SummaryMaker(rules::Game game, const Aim& aim)
      : written_(std::move(game)), aim_(aim), bounds_(written_, budget_) {
    rules::Game play = written_;
    play.start = nullptr;
    play.outputs.clear();
    summary_.game = analysis::as_impartial(play);
    for (std::size_t index = 0; index < written_.state.size(); ++index) add_variable(index);
    if (summary_.lists.empty() || summary_.lists.size() > kMostLists) throw Inexpressible();
    summary_.has_turn = summary_.game.state.size() > written_.state.size();
    if (summary_.has_turn) {
      summary_.numbers.push_back({rules::variable(summary_.game.state.back()),
                                  number(aim.mover == rules::Player::first ? 0 : 1)});
    }
  }

  Summary summarise(const Expr& formula) && {
    rules::Game& game = summary_.game;
    Summariser summariser(summary_);
    for (const SummarisedList& list : summary_.lists) {
      if (!list.keeps_places) continue;
      analysis::for_each_expression(game, [&](Expr& each) { each = with_length(each, list); });
    }
    for (rules::Ending& ending : game.endings)
      ending.condition = summariser.scalar(ending.condition);
    if (game.objective) game.objective->at_end = summariser.scalar(game.objective->at_end);
    for (const rules::MoveRule& rule : game.moves)
      summary_.moves.push_back(summariser.move_of(rule));
    constants_ = constants_in_play();
    summary_.worth = formula ? worth_by(of_state(formula, summariser), written_, aim_) : number(0);
    for (const Expr& holds : conditions_at_start()) add_relation(holds, summariser);
    set_regions();
    return std::move(summary_);
  }

 private:
  void add_variable(std::size_t index) {
    const Expr state = written_.variable_at(written_.state[index]);
    const rules::Variable& variable = written_.variables[state->slot];
    const Expr named = aim_.is_of_any_part ? state : written_.start->operands[index];
    if (variable.type.depth > 1 || (named->op != Op::variable && named->op != Op::number))
      throw Inexpressible();
    SummarisedList list{.state = state, .named = named, .is_signed = variable.is_signed};
    bool is_never_empty = true;
    bounds_.for_each_part(written_.start, [&](const Expr& part, const analysis::Bounds& there) {
      const Expr& value = part->operands[index];
      list.items = hull(list.items, there.of(value));
      if (!variable.type.is_list()) return;
      list.most_items = std::max(list.most_items, there.most_members(value));
      is_never_empty = is_never_empty && there.is_index(value, number(0));
    });
    if (list.items.is_empty() || (list.items.low < 0 && !variable.is_signed)) throw Inexpressible();
    if (!variable.type.is_list()) return summary_.numbers.push_back({state, named, list.is_signed});
    list.keeps_order = !variable.is_sorted;
    list.keeps_places =
        list.keeps_order && std::ranges::all_of(written_.moves, [&](const rules::MoveRule& move) {
          return move.position->op == Op::part &&
                 analysis::writes_in(move.position->operands[index], state);
        });
    if (is_never_empty) never_empty_.push_back(named);
    summary_.lists.push_back(std::move(list));
  }

  [[nodiscard]] const rules::Input* input_of(const Expr& named) const {
    if (named->op != Op::variable || written_.is_state(named->slot)) return nullptr;
    return &written_.input_at(named->slot);
  }

  /// With the list's length for the input that gives it.
  [[nodiscard]] Expr with_length(const Expr& expression, const SummarisedList& list) const {
    const rules::Input* read = input_of(list.named);
    return read != nullptr && !read->shortest && read->length->op == Op::variable
               ? replaced(expression, read->length->slot, make(Op::length, {list.state}))
               : expression;
  }

  /// Says the same at the start, and may say what is wanted all through play.
  Expr of_state(Expr expression, Summariser& summariser) {
    for (const SummarisedList& list : summary_.lists)
      expression = replaced(with_length(expression, list), list.named->slot, list.state);
    for (const SummarisedNumber& each : summary_.numbers) {
      if (input_of(each.named) != nullptr && std::ranges::count(constants_, each.named->slot) == 0)
        expression = replaced(expression, each.named->slot, each.state);
    }
    expression = summariser.scalar(expression);
    // The ends of the list that is read are not those of the sorted one.
    for (const SummarisedList& list : summary_.lists) {
      if (written_.variables[list.state->slot].is_sorted && !aim_.is_of_any_part &&
          (uses(expression, list.first->slot) || uses(expression, list.last->slot)))
        throw Inexpressible();
    }
    return expression;
  }

  [[nodiscard]] std::vector<Expr> conditions_at_start() const {
    std::vector<Expr> all;
    all.reserve(never_empty_.size());
    for (const Expr& list : never_empty_)
      all.push_back(make(Op::greater, {make(Op::length, {list}), number(0)}));
    if (aim_.is_of_any_part) return all;
    for (const rules::Input& input : written_.inputs) {
      const Expr read = written_.variable_at(input.slot);
      if (input.length) {
        if (!input.shortest && input.length->op != Op::variable)
          all.push_back(analysis::equal(make(Op::length, {read}), input.length));
        continue;
      }
      if (!rules::is_number(input.low, 0) && !rules::is_number(input.low, 1))
        all.push_back(make(Op::greater_equal, {read, input.low}));
      if (input.high->op != Op::number) all.push_back(at_most(read, input.high));
    }
    for (const Expr& promise : written_.promises)
      std::ranges::copy(conjuncts_of(promise), std::back_inserter(all));
    return all;
  }

  /// Only if it is about the state, and needs no more folds.
  void add_relation(const Expr& holds, Summariser& summariser) {
    std::vector<SummarisedList> before = summary_.lists;
    const auto is_as_before = [](const SummarisedList& one, const SummarisedList& other) {
      return one.folds.size() == other.folds.size();
    };
    Expr summarised;
    try {
      summarised = of_state(holds, summariser);
    } catch (const Inexpressible&) {
      summarised = holds;
    }
    if (!are_same(summarised, holds) && std::ranges::equal(before, summary_.lists, is_as_before) &&
        !has_lists(written_, inputs_used(written_, {summarised})))
      return summary_.relations.push_back({holds, summarised});
    summary_.lists = std::move(before);
  }

  [[nodiscard]] Slots constants_in_play() const {
    std::vector<Expr> all{summary_.game.objective ? summary_.game.objective->at_end : nullptr};
    for (const rules::Ending& ending : summary_.game.endings) all.push_back(ending.condition);
    for (const ListMove& move : summary_.moves) {
      all.insert(all.end(), {move.exists, move.score});
      all.insert(all.end(), move.numbers.begin(), move.numbers.end());
      for (const Addition& each : move.added) all.push_back(each.item);
      for (const Touch& touch : move.touches) all.insert(all.end(), {touch.place, touch.after});
      if (move.segment) all.insert(all.end(), {move.segment->from, move.segment->to});
    }
    for (const SummarisedList& list : summary_.lists) {
      for (const ListFold& fold : list.folds) all.insert(all.end(), {fold.term, fold.passes});
    }
    return inputs_used(written_, all);
  }

  void set_regions() {
    std::vector<Expr> all{summary_.worth};
    for (const std::size_t slot : constants_in_play()) all.push_back(rules::variable(slot));
    for (const SummarisedNumber& each : summary_.numbers) all.push_back(each.named);
    for (const Relation& each : summary_.relations) all.push_back(each.summarised);
    const Slots inputs = inputs_used(written_, all);
    if (has_lists(written_, inputs)) throw Inexpressible();
    summary_.wide = region_within(written_, inputs, Limits::lower);
    summary_.narrow = region_within(written_, inputs, Limits::all);
    for (Region* region : {&summary_.wide, &summary_.narrow})
      region->box.resize(summary_.game.variables.size());
  }

  rules::Game written_;
  const Aim& aim_;
  rules::Budget budget_;
  analysis::Bounds bounds_;
  Summary summary_;
  Slots constants_;
  std::vector<Expr> never_empty_;
};

}  // namespace

std::optional<Summary> summary_of(const rules::Game& game, const Aim& aim, const Expr& formula) {
  if (!suits_folds(game, aim)) return std::nullopt;
  rules::Game own = game;
  own.start = positions_asked_about(game, aim);
  if (!own.start) return std::nullopt;
  try {
    if (!aim.is_of_any_part && own.start->op != Op::part) own = with_parts_as_items(std::move(own));
    if (own.has_splits()) return std::nullopt;
    return SummaryMaker(std::move(own), aim).summarise(formula ? without_tables(formula) : nullptr);
  } catch (const Inexpressible&) {
    return std::nullopt;
  }
}

}  // namespace referee::patterns
