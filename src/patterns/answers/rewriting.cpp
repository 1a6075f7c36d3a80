#include "patterns/answers/rewriting.hpp"

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/wording/tidy_lists.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

Expr text_literal(std::string_view text) {
  std::vector<Expr> characters;
  for (const char each : text)
    characters.push_back(
        make({.type = rules::Type::character, .value = static_cast<unsigned char>(each)}));
  return make({.op = Op::members, .type = rules::Type::text, .operands = std::move(characters)});
}

class FormulaWriter {
 public:
  FormulaWriter(std::span<const Finding> findings, Trust trust, rules::Game& game)
      : findings_(findings), trust_(trust), game_(game) {}

  Expr of(const Expr& node) {
    if (!node->asks) return node;
    const Asking asking{
        node,
        is_question(node->op) && !node->operands.empty() ? node->operands[0] : game_.start,
        {},
        node};
    for (const Finding& each : findings_) {
      if (each.aim.subject == Subject::item && is_trusted(each, trust_) &&
          are_same(each.aim.about, node))
        return guarded(each, nullptr, each.formula, node);
    }
    rules::Expression copy = *node;
    copy.written_as = nullptr;
    for (Expr& operand : copy.operands) operand = of(operand);
    for (rules::Clause& clause : copy.clauses) clause.expression = of(clause.expression);
    Expr inner = make(std::move(copy));
    if (!is_question(node->op)) return inner;
    const Finding* finding = finding_for({node, asking.position}, findings_, trust_);
    const Expr position = game_.position_in(inner);
    return finding == nullptr
               ? inner
               : guarded(*finding, position, answer_to(*node, *finding, position), inner);
  }

  static bool is_trusted(const Finding& finding, Trust trust) {
    return finding.is_usable() && (finding.proof || trust == Trust::checked);
  }

 private:
  [[nodiscard]] Expr in_part(const Expr& formula, const Expr& part) const {
    return analysis::in_part(formula, analysis::with_lists_sorted(part, game_), game_);
  }

  /// The xor of a number over a position's parts, or whether a condition holds for all of them.
  [[nodiscard]] Expr over_parts(const Expr& formula, const Expr& position) const {
    const bool is_condition = formula->type == rules::Type::condition;
    const Expr neutral = is_condition ? rules::truth(true) : number(0);
    const std::vector<Expr>& operands = position->operands;
    if (position->op == Op::part) return in_part(formula, position);
    if (position->op == Op::choose)
      return make(Op::choose, {operands[0], over_parts(formula, operands[1]),
                               over_parts(formula, operands[2])});
    if (position->op == Op::side_by_side) {
      Expr all;
      for (const Expr& each : operands)
        all = all ? make(is_condition ? Op::logical_and : Op::bit_xor,
                         {all, over_parts(formula, each)})
                  : over_parts(formula, each);
      return all ? all : neutral;
    }
    Expr each = over_parts(formula, operands[0]);
    std::vector<rules::Clause> clauses = position->clauses;
    if (const Expr copies = analysis::repeating_range(position)) {
      const Expr count =
          analysis::plus(analysis::minus(copies->operands[1], copies->operands[0]), 1);
      const Expr is_odd =
          is_condition ? nullptr : analysis::equal(make(Op::modulo, {count, number(2)}), number(1));
      each = make(Op::choose,
                  {analysis::both(make(Op::greater, {count, number(0)}), is_odd), each, neutral});
      for (clauses.pop_back(); !clauses.empty() && !clauses.back().slot; clauses.pop_back())
        each = make(Op::choose, {clauses.back().expression, each, neutral});
    }
    return clauses.empty()
               ? each
               : analysis::fold(is_condition ? Op::all : Op::xor_all, each, std::move(clauses));
  }

  [[nodiscard]] Expr at(const Finding& finding, const Expr& formula, const Expr& position) const {
    return finding.aim.names_state() ? over_parts(formula, position) : formula;
  }

  Expr guarded(const Finding& finding, const Expr& position, const Expr& answer,
               const Expr& question) {
    const auto made_quick = [&](const Expr& expression) {
      if (!finding.aim.names_state()) return expression;
      Expr plain = expression;
      for (Expr before; before != plain;) {
        before = plain;
        plain =
            rewritten(plain, [&](const Expr& node) { return without_needless_lists(node, game_); });
      }
      return with_running_folds(plain, game_);
    };
    if (trust_ == Trust::checked) return made_quick(answer);
    return make(Op::choose, {made_quick(at(finding, finding.proof->domain, position)),
                             made_quick(answer), question});
  }

  Expr word_for(rules::Outcome outcome) {
    std::string_view word = game_.answer_for(outcome);
    Expr text = text_literal(word.substr(0, word.find(rules::kCaseMark)));
    for (std::size_t mark = 0; (mark = word.find(rules::kCaseMark)) != std::string_view::npos;) {
      if (!game_.case_slot) {
        game_.case_slot = analysis::new_variable(game_, "case")->slot;
        game_.variables.back().role = rules::Role::case_number;
      }
      word.remove_prefix(mark + rules::kCaseMark.size());
      const Expr digits = make({.op = Op::other,
                                .operands = {rules::variable(*game_.case_slot)},
                                .builtin = builtins_named("str", rules::Style::call).front()});
      text = make(Op::join, {make(Op::join, {text, digits}),
                             text_literal(word.substr(0, word.find(rules::kCaseMark)))});
    }
    return text;
  }

  Expr answer_to(const rules::Expression& question, const Finding& finding, const Expr& position) {
    const Subject subject = finding.aim.subject;
    Expr given = at(finding, finding.formula, position);
    if (question.op == Op::value || question.op == Op::grundy || question.op == Op::moves_left)
      return given;
    const bool opener_moves = question.value == 0;
    const bool can_draw = subject == Subject::outcome || subject == Subject::value;
    const bool wants_more = subject != Subject::value || game_.objective->maximizes == opener_moves;
    const Expr loses = subject == Subject::losing ? given
                                                  : make(!can_draw    ? Op::equal
                                                         : wants_more ? Op::less
                                                                      : Op::greater,
                                                         {given, number(0)});
    const Expr wins = can_draw ? make(wants_more ? Op::greater : Op::less, {given, number(0)})
                               : analysis::negation(loses);
    const Expr draws = can_draw ? analysis::equal(given, number(0)) : rules::truth(false);
    if (question.op != Op::answer)
      return question.op == Op::wins ? wins : question.op == Op::loses ? loses : draws;
    const Expr if_lost = word_for(opener_moves ? rules::Outcome::loss : rules::Outcome::win);
    const Expr if_won = word_for(opener_moves ? rules::Outcome::win : rules::Outcome::loss);
    return make(
        Op::choose,
        {loses, if_lost,
         can_draw ? make(Op::choose, {wins, if_won, word_for(rules::Outcome::draw)}) : if_won});
  }

  std::span<const Finding> findings_;
  Trust trust_;
  rules::Game& game_;
};

}  // namespace

const Finding* finding_for(const Asking& asking, std::span<const Finding> findings, Trust trust) {
  const auto found = std::ranges::find_if(findings, [&](const Finding& each) {
    return FormulaWriter::is_trusted(each, trust) && asking.position &&
           would_answer(each.aim, asking, *each.game);
  });
  return found == findings.end() ? nullptr : &*found;
}

Expr with_formulas(const Expr& expression, std::span<const Finding> findings, Trust trust,
                   rules::Game& game) {
  return FormulaWriter(findings, trust, game).of(expression);
}

rules::Game answered_by(std::span<const Finding> findings, Trust trust) {
  rules::Game game = *findings.back().game;
  std::vector<rules::OutputLine> outputs = game.outputs;
  if (outputs.empty()) outputs.push_back({{askings_of(game).front().question}});
  for (auto& [items, clauses] : outputs) {
    for (Expr& item : items) item = with_formulas(item, findings, trust, game);
    for (rules::Clause& clause : clauses)
      clause.expression = with_formulas(clause.expression, findings, trust, game);
  }
  game.outputs = std::move(outputs);
  return game;
}

}  // namespace referee::patterns
