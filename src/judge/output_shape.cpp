#include "judge/output_shape.hpp"

#include <optional>

namespace referee::judge {
namespace {

std::optional<ItemShape> shape_of(const rules::Expr& item, const rules::Game& game) {
  if (item->type == rules::Type::integer) return ItemShape();
  if (item->type == rules::Type::condition) return ItemShape{"true", "false"};
  if (item->op == rules::Op::answer) return ItemShape(game.answers.begin(), game.answers.end());
  if (const std::optional<std::string> text = written_text(*item)) return ItemShape{*text};
  if (item->op != rules::Op::choose) return std::nullopt;
  std::optional<ItemShape> either = shape_of(item->operands[1], game);
  const std::optional<ItemShape> other = shape_of(item->operands[2], game);
  if (!either || !other) return std::nullopt;
  either->insert(either->end(), other->begin(), other->end());
  return either;
}

}  // namespace

std::vector<ItemShape> output_shape(const rules::Game& game) {
  std::vector<ItemShape> shape;
  if (game.prints_only_word()) {
    shape.emplace_back(game.answers.begin(), game.answers.end());
  } else if (game.outputs.empty()) {
    shape.emplace_back();
  }
  for (const auto& [items, clauses] : game.outputs) {
    for (const rules::Expr& item : items) {
      std::optional<ItemShape> own = clauses.empty() ? shape_of(item, game) : std::nullopt;
      if (!own) return {};
      shape.push_back(std::move(*own));
    }
  }
  return shape;
}

}  // namespace referee::judge
