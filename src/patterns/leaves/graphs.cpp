// Leaves from the graph that the rules speak of.

#include <fmt/format.h>

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/leaves/leaves.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

struct StepPiece {
  const char* pattern;
  int cost;
};

// A vertex's value is its children's, each changed, then combined, then changed again.
constexpr auto kOfEachChild =
    std::to_array<StepPiece>({{"$below", 0}, {"[$g + 1 for $g in $below]", 1}});
constexpr auto kOfAllChildren = std::to_array<StepPiece>({{"sum({})", 1},
                                                          {"xor({})", 1},
                                                          {"max({} + [0])", 1},
                                                          {"mex({})", 2},
                                                          {"count($g == 0 for $g in {})", 2}});
constexpr auto kOfVertex = std::to_array<StepPiece>(
    {{"{}", 0}, {"{} + 1", 1}, {"{} == 0 ? 1 : 0", 2}, {"min({}, 1)", 2}, {"{} xor 1", 2}});

/// The first call on a graph whose edges are read.
rules::Expr call_on_graph(const rules::Game& game) {
  rules::Expr found;
  const auto look_in = [&](const rules::Expr& expression) {
    std::ignore =
        found || any_node(expression, [&](const rules::Expr& node) {
          const bool is_on_graph = node->form == rules::Form::call &&
                                   node->builtin->cpp->index != nullptr &&
                                   node->operands.size() > 2;
          if (is_on_graph && game.is_fixed(node->operands[0]) && game.is_fixed(node->operands[1]))
            found = node;
          return found != nullptr;
        });
  };
  std::ranges::for_each(game.promises, look_in);
  rules::Game copy = game;
  analysis::for_each_expression(copy, look_in);
  return found;
}

void add_climbs(const std::string& edges, const std::string& root, int cost,
                std::vector<Leaf>& leaves) {
  for (const StepPiece& each : kOfEachChild) {
    for (const StepPiece& all : kOfAllChildren) {
      for (const StepPiece& own : kOfVertex) {
        const std::string step = fmt::format(fmt::runtime(own.pattern),
                                             fmt::format(fmt::runtime(all.pattern), each.pattern));
        leaves.push_back(
            {fmt::format("climb({} for $below in children({}, {}))", step, edges, root),
             cost + each.cost + all.cost + own.cost});
      }
    }
  }
}

}  // namespace

std::vector<Leaf> leaves_of_graphs(const Question& question) {
  const rules::Game& game = question.game();
  const rules::Expr call = call_on_graph(game);
  if (!call || !is_list_variable(call->operands[0])) return {};
  const rules::Input& ends = game.input_at(call->operands[0]->slot);
  if (!ends.low) return {};
  const std::string edges =
      fmt::format("{}, {}", to_text(call->operands[0], game), to_text(call->operands[1], game));
  const rules::Expr last =
      contains(ends.high, rules::Op::current) || call->operands[1]->op != rules::Op::range
          ? ends.high
          : call->operands[1]->operands[1];
  const std::string vertices = to_text(analysis::range(ends.low, last), game);

  // The vertices that the rules single out, the likeliest first.
  std::vector<std::string> marked;
  for (const Question::Variable& variable : question.variables()) {
    const bool is_vertex =
        game.is_state(variable.slot) || are_same(game.input_at(variable.slot).high, last);
    if (variable.type == rules::Type::integer && is_vertex) marked.push_back(variable.name);
  }
  marked.insert(marked.end(), {to_text(ends.low, game), to_text(last, game)});

  std::vector<Leaf> leaves{
      {fmt::format("[len(neighbors({}, $v)) for $v in {}]", edges, vertices), 2}};
  for (const std::string& vertex : marked) {
    leaves.push_back({fmt::format("len(neighbors({}, {}))", edges, vertex), 3});
    leaves.push_back({fmt::format("len(component({}, {}))", edges, vertex), 4});
    leaves.push_back(
        {fmt::format("[distance({}, {}, $v) for $v in {}]", edges, vertex, vertices), 2});
  }
  // Which of two vertices is nearer decides most races.
  leaves.push_back({fmt::format("[distance({0}, {1}, $v) - distance({0}, {2}, $v) for $v in {3}]",
                                edges, marked[0], marked[1], vertices),
                    2});
  const auto is_tree = [](const rules::Expr& node) {
    return node->written_as && node->written_as->name == "is_tree";
  };
  if (std::ranges::any_of(game.promises,
                          [&](const rules::Expr& promise) { return any_node(promise, is_tree); }))
    add_climbs(edges, marked.front(), 3, leaves);
  return leaves;
}

}  // namespace referee::patterns
