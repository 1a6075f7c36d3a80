#include "judge/export/move_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "analysis/context.hpp"

namespace referee::judge::exporting {
namespace {

using analysis::Bounds;
using rules::Change;
using rules::Expr;
using rules::is_number;
using rules::Op;

/// A move to one part, as what it does to each variable that it changes.
std::vector<Change> changes_in(const Expr& part, const rules::Game& game) {
  constexpr std::array kSigns{std::pair{Op::subtract, "-="}, std::pair{Op::add, "+="},
                              std::pair{Op::multiply, "*="}, std::pair{Op::divide, "/="},
                              std::pair{Op::join, "+="}};
  std::vector<Change> changes;
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    const Expr target = game.variable_at(game.state[index]);
    const Expr& value = part->operands[index];
    if (are_same(value, target)) continue;
    const auto sign = std::ranges::find(kSigns, value->op, [](auto each) { return each.first; });
    const bool is_relative = sign != kSigns.end() && are_same(value->operands[0], target);
    changes.push_back(is_relative ? Change{target, sign->second, value->operands[1]}
                                  : Change{target, "=", value});
  }
  return changes;
}

class MoveWriter {
 public:
  explicit MoveWriter(Formulas& formulas)
      : formulas_(formulas),
        game_(formulas.game()),
        in_play_(past_endings(game_, Bounds(game_, budget_))) {}

  std::string blocks() {
    const Markup& markup = formulas_.markup();
    if (game_.moves.empty()) return markup.paragraph("There are no moves.");
    std::vector<std::string> moves;
    moves.reserve(game_.moves.size());
    for (const rules::MoveRule& move : game_.moves) moves.push_back(move_text(move));
    const std::string picks =
        game_.has_sums() ? fmt::format("picks one {} and ", formulas_.part_noun()) : "";
    std::string closing = signs_text();
    if (needs_old_values_) closing += " A move's formulas all use the values from before it.";
    if (needs_order_) closing += " Its changes are made in order.";
    if (closing.starts_with(' ')) closing.erase(0, 1);
    return markup.paragraph(
               fmt::format("On their turn, a player {}does {}:", picks,
                           moves.size() == 1 ? "the following" : "exactly one of the following")) +
           markup.list(moves) + markup.paragraph(closing);
  }

 private:
  std::string move_text(const rules::MoveRule& move) {
    Bounds there = in_play_;
    there.enter(move.clauses);
    note_signs(move.position, there);
    std::string words = formulas_.of_choices(move.clauses);
    words += result_text(move, there) + ".";
    if (move.score) words += score_text(move.score);
    if (move.again) words += " The same player moves again.";
    if (!move.only_for) return capitalised(words);
    return fmt::format("Only the {} player may do this: {}", name_of(*move.only_for), words);
  }

  std::string score_text(const Expr& score) {
    if (score->op != Op::choose || !is_number(score->operands[2], 0))
      return fmt::format(" The player scores {}.", formulas_.of(score));
    const std::string condition = formulas_.of(score->operands[0]);
    return fmt::format(" If {}, the player scores {}.", condition,
                       formulas_.of(score->operands[1]));
  }

  std::string result_text(const rules::MoveRule& move, const Bounds& there) {
    const Expr& position = move.position;
    if (move.changes.empty() && position->op != Op::part) {
      const std::string whole = game_.has_sums() ? formulas_.part_noun() : "position";
      if (position->operands.empty()) return "remove the " + whole;
      return fmt::format("replace the {} with {}", whole, formulas_.of(position));
    }
    const std::vector<Change> changes =
        move.changes.empty() ? changes_in(position, game_) : move.changes;
    if (changes.empty()) return "change nothing";
    std::vector<std::string> texts;
    std::vector<std::size_t> changed;
    const auto sees_change = [&](const Expr& value) {
      return uses(value, [&](std::size_t slot) { return std::ranges::count(changed, slot) > 0; });
    };
    for (const Change& change : changes) {
      needs_old_values_ |= sees_change(change.value) || sees_change(change.target);
      Expr variable = change.target;
      while (variable->op != Op::variable) variable = variable->operands[0];
      needs_order_ |= sees_change(variable);
      changed.push_back(variable->slot);
      texts.push_back(change_text(change, there));
    }
    needs_old_values_ |= move.score && sees_change(move.score);
    const bool are_alike = changes.size() == 2 && changes[0].sign == changes[1].sign &&
                           !changes[0].target->type.is_list() && changes[0].sign != "=" &&
                           are_same(changes[0].value, changes[1].value) && changed[0] != changed[1];
    if (!are_alike) return listed_with_and(texts);
    return texts[1].insert(texts[1].find(' '),
                           fmt::format(" both {} and", formulas_.of(changes[0].target)));
  }

  /// Empty unless the new value is the list less some items.
  std::string removal_text(const Change& change, const Bounds& there) {
    const Expr& value = change.value;
    const std::vector<Expr>& operands = value->operands;
    if (operands.empty() || !are_same(operands[0], change.target)) return "";
    const std::string list = formulas_.of(change.target);
    const char* item = change.target->type == rules::Type::text ? "character" : "item";
    if (value->op == Op::without) {
      std::vector<std::string> places;
      for (const Expr& place : std::span(operands).subspan(1)) {
        if (place->op == Op::from_end) return "";
        places.push_back(formulas_.of(place));
      }
      return fmt::format("remove the {}{} at {} {} from {}", item, places.size() > 1 ? "s" : "",
                         places.size() > 1 ? "indices" : "index", listed_with_and(places), list);
    }
    const bool is_first = value->op == Op::tail && is_number(operands[1], 1);
    const bool is_last = value->op == Op::slice && is_number(operands[1], 0) &&
                         operands[2]->op == Op::from_end && operands[2]->value == -1;
    if (!is_first && !is_last) return "";
    return fmt::format("remove the {} {} of {}{}", is_first ? "first" : "last", item, list,
                       there.is_index(change.target, rules::number(0)) ? "" : " (if it has any)");
  }

  std::string change_text(const Change& change, const Bounds& there) {
    const bool is_list = change.target->type.is_list();
    if (change.sign == "=" && is_list) {
      if (std::string removal = removal_text(change, there); !removal.empty()) return removal;
    }
    const std::string target = formulas_.of(change.target);
    if (change.sign == "+=" && change.value->op == Op::members &&
        change.value->operands.size() == 1)
      return fmt::format("append {} to {}", formulas_.of(change.value->operands[0]), target);
    const std::string value = formulas_.of(change.value);
    if (change.sign == "=") return fmt::format("set {} to {}", target, value);
    if (change.sign == "+=" && is_list)
      return fmt::format("append the items of {} to {}", value, target);
    if (change.sign == "+=") return fmt::format("increase {} by {}", target, value);
    if (change.sign == "-=") return fmt::format("decrease {} by {}", target, value);
    if (change.sign == "*=" && is_list)
      return fmt::format("replace {} with {} copies of itself, joined", target, value);
    if (change.sign == "*=") return fmt::format("multiply {} by {}", target, value);
    if (change.sign == "/=") return fmt::format("divide {} by {} (rounding down)", target, value);
    throw std::logic_error("a change has no words");
  }

  void note_signs(const Expr& position, const Bounds& there) {
    there.for_each_part(position, [&](const Expr& part, const Bounds& inside) {
      for (std::size_t index = 0; index < game_.state.size(); ++index) {
        const Expr& value = part->operands[index];
        if (value->type.base == rules::Type::Base::integer &&
            (value->type.is_list() ? inside.of(value).low < 0 : inside.may_be_negative(value)))
          may_go_negative_.insert(game_.state[index]);
      }
    });
  }

  std::string signs_text() {
    std::vector<std::string> bounded;
    std::vector<std::string> free;
    for (const std::size_t slot : may_go_negative_) {
      const rules::Variable& variable = game_.variables[slot];
      (variable.is_signed ? free : bounded)
          .push_back((variable.type.is_list() ? "an item of " : "") + formulas_.of_slot(slot));
    }
    if (bounded.empty()) return "";
    return fmt::format(
        "A move is not allowed if it would make {} negative.{}", fmt::join(bounded, " or "),
        free.empty() ? "" : fmt::format(" It may make {} negative.", fmt::join(free, " or ")));
  }

  Formulas& formulas_;
  const rules::Game& game_;
  rules::Budget budget_;
  Bounds in_play_;
  std::set<std::size_t> may_go_negative_;
  bool needs_old_values_ = false;
  bool needs_order_ = false;
};

}  // namespace

std::string moves_text(Formulas& formulas) {
  return MoveWriter(formulas).blocks();
}

}  // namespace referee::judge::exporting
