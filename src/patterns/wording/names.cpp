// Names for loops, and for terms that a formula repeats.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/terms.hpp"
#include "patterns/wording/tidy_lists.hpp"
#include "patterns/wording/wording.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

// A shorter term reads as well as its name.
constexpr std::size_t kShortestNamed = 14;

std::string first_free(std::span<const char* const> wanted, const std::set<std::string>& taken) {
  for (const char* name : wanted) {
    if (!taken.contains(name)) return name;
  }
  int suffix = 2;
  while (taken.contains(fmt::format("{}{}", wanted.front(), suffix))) ++suffix;
  return fmt::format("{}{}", wanted.front(), suffix);
}

std::set<std::string> names_of_variables(const rules::Game& game) {
  std::set<std::string> names;
  for (const rules::Variable& each : game.variables) {
    if (each.role == rules::Role::input || each.role == rules::Role::state) names.insert(each.name);
  }
  return names;
}

std::vector<const char*> names_for_loop(const Expr& fold, const rules::Clause& loop) {
  const rules::Type item = loop.expression->type.item();
  if (loop.expression->op == Op::carried)
    return {fold->op == Op::scan ? "s" : "below", "t", "last"};
  if (item.is_list()) return {is_named(loop.expression, "runs") ? "run" : "row", "r"};
  if (item == rules::Type::character) return {"c", "d", "e"};
  return loop.expression->op == Op::range ? std::vector{"i", "j", "k"}
                                          : std::vector{"x", "y", "z", "v"};
}

std::vector<const char*> names_for_term(const Expr& term) {
  if (term->op == Op::sorted) return {"ordered"};
  if (is_named(term, "reversed") && term->operands[0]->op == Op::sorted) return {"descending"};
  if (term->type.is_list()) return {"items", "others"};
  if (term->op == Op::count || term->op == Op::length) return {"amount", "number"};
  if (term->op == Op::sum) return {"total"};
  if (term->op == Op::abs) return {"gap"};
  if (is_named(term, "min") || is_named(term, "max"))
    return {is_named(term, "min") ? "least" : "most"};
  return {"t", "u", "w"};
}

/// The longest term that is written twice, or is a list that a loop picks from. Null if none is.
Expr term_to_name(std::span<const Expr> roots, const rules::Game& game, std::size_t first_name) {
  std::map<std::string, std::pair<int, Expr>> counts;
  const auto count = [&](const Expr& node, int times) {
    const bool is_closed = std::ranges::none_of(node->free_slots, [&](std::size_t slot) {
      return slot < first_name && game.variables[slot].role == rules::Role::loop;
    });
    if (!is_closed || node->free_slots.empty() || node->size == 1 || node->op == Op::range ||
        node->op == Op::carried)
      return;
    auto& [seen, term] = counts[to_text(node, game)];
    seen += times;
    term = node;
  };
  for (const Expr& root : roots) {
    std::ignore = any_node(root, [&](const Expr& node) {
      if (node != root) count(node, 1);
      // `indices` does not write these out.
      if (list_indexed_by(*node))
        count(node->operands[1], -1), count(node->operands[1]->operands[0], -1);
      if (node->op == Op::element && node->operands[0]->op == Op::collect)
        count(node->operands[0], 1);
      return false;
    });
  }
  Expr longest;
  std::size_t length = 0;
  for (const auto& [text, found] : counts) {
    const bool is_worth_it =
        found.first > 1 &&
        ((found.second->type.is_list() && text.size() > kShortestNamed / 2) ||
         text.size() * static_cast<std::size_t>(found.first - 1) >= kShortestNamed);
    if (is_worth_it && text.size() > length)
      std::tie(longest, length) = std::pair(found.second, text.size());
  }
  return longest;
}

}  // namespace

void name_loops(const Expr& formula, rules::Game& game) {
  const std::set<std::string> global = names_of_variables(game);
  std::ignore = any_node(formula, [&](const Expr& fold) {
    std::set<std::string> taken = global;
    for (const std::size_t slot : fold->free_slots) taken.insert(game.name_of(slot));
    for (const rules::Clause& loop : fold->clauses) {
      if (!loop.slot) continue;
      const bool is_plain_fold = fold->clauses.size() == 1 && fold->op != Op::collect &&
                                 fold->op != Op::count && fold->op != Op::climb &&
                                 fold->operands[0]->op == Op::variable &&
                                 fold->operands[0]->slot == loop.slot;
      taken.insert(game.variables[*loop.slot].name =
                       is_plain_fold ? std::string(rules::kUnnamedItem)
                                     : first_free(names_for_loop(fold, loop), taken));
    }
    return false;
  });
}

std::string NamedFormula::in_one_line() const {
  std::string line;
  for (const auto& [name, meaning] : lets) line += fmt::format("let {} = {}; ", name, meaning);
  return line + text;
}

rules::Expr restated(const rules::Expr& formula, rules::Game& from, rules::Type type,
                     rules::Game& to) {
  const rules::Expr tidy = tidied(formula, from);
  name_loops(tidy, from);
  return parse_expression(to, {"<formula>", to_text(tidy, from)}, type, rules::Vocabulary::opening);
}

NamedFormula with_names(const Expr& formula, const rules::Game& original) {
  rules::Game game = original;
  std::set<std::string> taken = names_of_variables(game);
  std::ignore = any_node(formula, [&](const Expr& node) {
    for (const rules::Clause& loop : node->clauses)
      taken.insert(loop.slot ? game.name_of(*loop.slot) : "");
    return false;
  });
  // The formula, and then each named term. Their names take the slots from here on.
  const std::size_t first_name = game.variables.size();
  std::vector<Expr> roots{formula};
  std::vector<std::string> names{""};
  while (const Expr term = term_to_name(roots, game, first_name)) {
    const std::string text = to_text(term, game);
    taken.insert(names.emplace_back(first_free(names_for_term(term), taken)));
    const Expr name = analysis::new_variable(game, names.back(), term->type);
    for (Expr& root : roots)
      root = rewritten(root, [&](const Expr& node) {
        return node->size == term->size && to_text(node, game) == text ? name : node;
      });
    roots.push_back(term);
  }
  NamedFormula named{{}, to_text(roots[0], game), in_words(roots[0], game)};
  std::set<std::size_t> written;
  const std::function<void(const Expr&)> write_lets_of = [&](const Expr& user) {
    for (const std::size_t slot : user->free_slots) {
      if (slot < first_name || !written.insert(slot).second) continue;
      write_lets_of(roots[slot - first_name + 1]);
      named.lets.emplace_back(game.name_of(slot), to_text(roots[slot - first_name + 1], game));
    }
  };
  write_lets_of(roots[0]);
  for (std::size_t index = 1; index < roots.size(); ++index)
    named.words += fmt::format("{} {} is {}", index == 1 ? ", where" : ", and", names[index],
                               in_words(roots[index], game));
  return named;
}

}  // namespace referee::patterns
