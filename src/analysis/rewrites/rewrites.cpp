#include "analysis/rewrites/rewrites.hpp"

#include "analysis/simplify.hpp"

namespace referee::analysis {
namespace {

void for_each_use_of_state(Representation& changed, const std::function<void(Expr&)>& visit) {
  for_each_expression(changed.game, visit);
  std::ranges::for_each(changed.invariants, visit);
  std::ranges::for_each(changed.clocks, visit);
}

}  // namespace

bool may_fall_apart(const Game& game) {
  const bool has_grundy_values = !game.misere && !game.objective && game.endings.empty() &&
                                 !game.has_extra_turns() && !game.is_partizan();
  return has_grundy_values && game.state.size() == 1 &&
         game.variables[game.state[0]].type.is_list() && !game.asks_for_length();
}

std::optional<std::vector<Write>> writes_in(const Expr& value, const Expr& list) {
  if (are_same(value, list)) return std::vector<Write>();
  if (value->op == Op::bind) {
    const auto& [slot, named] = value->clauses[0];
    return writes_in(replaced(value->operands[0], *slot, named->operands[0]), list);
  }
  if (value->op != Op::with_item) return std::nullopt;
  Write write{{value->operands[1]}, value->operands[2]};
  if (write.mark->op == Op::bind) {
    const auto& [slot, named] = write.mark->clauses[0];
    write.mark = replaced(write.mark->operands[0], *slot, named->operands[0]);
  }
  if (write.mark->op == Op::with_item &&
      are_same(write.mark->operands[0], make(Op::element, {value->operands[0], write.place[0]})))
    write = {{write.place[0], write.mark->operands[1]}, write.mark->operands[2]};
  auto writes = writes_in(value->operands[0], list);
  if (!writes) return std::nullopt;
  writes->push_back(std::move(write));
  return writes;
}

Expr new_state_variable(Game& game, std::string name) {
  Expr variable = new_variable(game, std::move(name));
  game.variables.back().role = rules::Role::state;
  return variable;
}

bool convert_variable(Representation& changed, std::size_t index, std::span<const Expr> variables,
                      const Conversion& of_asked, const Conversion& of_move,
                      rules::Budget& budget) {
  Game& game = changed.game;
  bool succeeds = true;
  const auto converting = [&](const Conversion& convert) {
    return [&](const Expr& part, const Bounds& there) {
      const auto converted = succeeds ? convert(part->operands[index], there) : std::nullopt;
      succeeds = converted.has_value();
      if (!converted) return part;
      std::vector<Expr> values = part->operands;
      values.insert(values.erase(values.begin() + static_cast<std::ptrdiff_t>(index)),
                    converted->begin(), converted->end());
      return make(Op::part, std::move(values), part->where);
    };
  };
  rewrite_asked_parts(game, Bounds(game, budget), converting(of_asked));
  const Bounds in_play = past_endings(game, changed.bounds(budget));
  for (MoveRule& move : game.moves) {
    Bounds inside = in_play;
    inside.enter(move.clauses);
    move.position = with_parts(move.position, inside, converting(of_move));
  }
  game.variables[game.state[index]].role = rules::Role::loop;
  auto place = game.state.erase(game.state.begin() + static_cast<std::ptrdiff_t>(index));
  for (const Expr& variable : variables) place = game.state.insert(place, variable->slot) + 1;
  return succeeds;
}

void write_out(Representation& changed, std::size_t slot, const Expr& meaning,
               rules::Budget& budget) {
  for_each_use_of_state(changed, [&](Expr& each) { each = replaced(each, slot, meaning); });
  simplify_play(changed.game, changed.bounds(budget));
}

Expr only_asked_value(const Representation& from, std::size_t index, rules::Budget& budget) {
  Expr found;
  bool is_only = true;
  for_each_asked_part(from.game, Bounds(from.game, budget), [&](const Expr& part, const Bounds&) {
    const Expr& value = part->operands[index];
    is_only = is_only && from.game.is_fixed(value) && (!found || are_same(found, value));
    found = value;
  });
  return is_only ? found : nullptr;
}

void splice(Encoding& part, std::size_t index, std::span<const rules::Word> words) {
  part.state.insert(part.state.erase(part.state.begin() + static_cast<std::ptrdiff_t>(index)),
                    words.begin(), words.end());
}

Expr total_of(const Expr& list, Game& game) {
  const Expr item = new_variable(game, "item", list->type.item());
  return fold(Op::sum, item, {{item->slot, list}});
}

Expr sum_of_items(const Expr& list, const Expr& total) {
  const auto& operands = list->operands;
  if (are_same(list, total->clauses[0].expression)) return total;
  if (list->op == Op::members) {
    Expr sum = number(0);
    for (const Expr& item : operands) sum = plus(sum, item);
    return sum;
  }
  const Op op = list->op;
  if (op != Op::sorted && op != Op::without && op != Op::with_item && op != Op::join)
    return nullptr;
  Expr sum = sum_of_items(operands[0], total);
  if (!sum || op == Op::sorted) return sum;
  if (op == Op::join) {
    const Expr rest = sum_of_items(operands[1], total);
    return rest ? plus(sum, rest) : nullptr;
  }
  if (op == Op::with_item)
    return plus(minus(sum, make(Op::element, {operands[0], operands[1]})), operands[2]);
  for (const Expr& place : std::span(operands).subspan(1))
    sum = minus(sum, make(Op::element, {operands[0], place}));
  return sum;
}

void gather_state(Representation& changed) {
  Game& game = changed.game;
  std::map<std::size_t, Expr> moved;
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    const std::size_t old = std::exchange(game.state[index], game.variables.size());
    game.variables.push_back(rules::Variable(game.variables[old]));
    game.variables.back().index = index;
    game.variables[old].role = rules::Role::loop;
    moved[old] = game.variable_at(game.state[index]);
    std::ranges::replace(changed.masks, old, game.state[index]);
  }
  for_each_use_of_state(changed, [&](Expr& each) {
    each = substitute(
        each, [&](std::size_t slot) { return moved.contains(slot) ? moved[slot] : nullptr; });
  });
}

}  // namespace referee::analysis
