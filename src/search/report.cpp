#include "search/report.hpp"

#include <fmt/format.h>

#include "rules/printer.hpp"

namespace referee::search {

using rules::Op;
using rules::Outcome;

namespace {

rules::Player mover_in(const rules::Code& question) {
  return question.source->value != 0 ? rules::Player::second : rules::Player::first;
}

}  // namespace

Report::Report(Engine& engine, rules::Budget& budget, const rules::Game* game)
    : engine_(engine),
      game_(game != nullptr ? *game : engine.game()),
      evaluator_(game_, budget),
      positions_(evaluator_) {
  evaluator_.set_oracle([this](const rules::Code& question) {
    if (!may_search) throw NeedsSearch();
    const rules::Word given = answer(question);
    if (on_question) {
      std::string text;
      bool is_first = true;
      append_printed(given, question.source->type, text, is_first, evaluator_.budget());
      on_question(question.source, position_in(question), text);
    }
    return given;
  });
}

std::string Report::word_for(Outcome for_opener) const {
  return rules::with_case_number(game_.answer_for(for_opener), case_number_);
}

const Position& Report::position_in(const rules::Code& question) {
  const rules::Player mover = mover_in(question);
  if (question.left == nullptr) {
    if (!opening_) opening_ = engine_.opening();
    opening_->mover = mover;
    return *opening_;
  }
  // The position may hold questions of its own.
  rules::Sum parts = std::move(asked_.parts);
  positions_.existing(*question.left, "a question about the position", parts);
  asked_ = {std::move(parts), mover};
  return asked_;
}

bool Report::recall(Topic topic, const rules::Code& question, Int128& known) {
  const rules::Code* const part = question.left;
  if (part == nullptr || part->op != Op::part || part->source->asks || !engine_.can_recall())
    return false;
  asked_part_.resize(part->operands.size());
  for (std::size_t index = 0; index < asked_part_.size(); ++index)
    asked_part_[index] = evaluator_.value(*part->operands[index]);
  return engine_.recall(topic, asked_part_, mover_in(question), known);
}

rules::Word Report::answer(const rules::Code& question) {
  evaluator_.budget().spend(16);
  const bool is_opening = question.left == nullptr;
  const rules::Player mover = mover_in(question);
  Int128 known = 0;
  const auto position = [&]() -> const Position& { return position_in(question); };
  const auto outcome = [&] {
    if (recall(Topic::outcome, question, known)) return static_cast<Outcome>(known);
    if (!is_opening || mover == rules::Player::second) return engine_.outcome(position());
    if (!known_opening_outcome_) known_opening_outcome_ = engine_.outcome(position());
    return *known_opening_outcome_;
  };
  if (question.op == Op::value)
    return recall(Topic::value, question, known) ? known : engine_.value(position());
  if (question.op == Op::moves_left) {
    if (recall(Topic::length, question, known)) return known;
    const std::optional<std::uint64_t> length = engine_.length(position());
    return length ? Int128{*length} : -1;
  }
  if (question.op == Op::grundy) {
    if (recall(Topic::grundy, question, known) && known >= 0) return known;
    const std::optional<std::uint32_t> value = engine_.grundy_value(position().parts);
    if (!value)
      evaluator_.fail(question,
                      "this position has no Grundy value, which needs normal play that ends,");
    return *value;
  }
  if (question.op == Op::answer)
    return to_word(word_for(mover == rules::Player::first ? outcome() : reversed(outcome())),
                   evaluator_.arena());
  return outcome() == (question.op == Op::wins    ? Outcome::win
                       : question.op == Op::loses ? Outcome::loss
                                                  : Outcome::draw);
}

void Report::print(const rules::Expr& item, std::string& text, bool& is_first) {
  const rules::Code& code = evaluator_.compile(item);
  if (item->op != Op::collect || !item->asks)
    return append_printed(evaluator_.value(code), item->type, text, is_first, evaluator_.budget());
  // A list of answers can be as long as a table, so it is not kept.
  const bool is_text = item->type == rules::Type::text;
  if (is_text && !std::exchange(is_first, false)) text += ' ';
  evaluator_.for_each(code.clauses, [&] {
    const rules::Word each = evaluator_.value(*code.left);
    if (is_text) {
      text += static_cast<char>(each);
    } else {
      append_printed(each, item->type.item(), text, is_first, evaluator_.budget());
    }
    return true;
  });
}

void Report::bind(const format::Case& asked) {
  evaluator_.bind(asked);
  positions_.use_store(engine_.parts());
  opening_.reset();
  known_opening_outcome_.reset();
}

Int128 Report::value_of(const rules::Expr& item, const format::Case& asked) {
  bind(asked);
  return evaluator_.value(item);
}

std::string Report::lines(const format::Case& asked) {
  case_number_ = asked.number;
  if (game_.outputs.empty()) {
    const bool prints_value = game_.objective && !game_.has_print;
    return (prints_value ? fmt::to_string(engine_.value(engine_.opening()))
                         : word_for(engine_.outcome(engine_.opening()))) +
           '\n';
  }
  bind(asked);
  std::string text;
  for (const auto& [items, clauses] : game_.outputs) {
    evaluator_.for_each(evaluator_.compile(clauses), [&, &printed = items] {
      bool is_first = true;
      for (const rules::Expr& item : printed) print(item, text, is_first);
      text += '\n';
      return true;
    });
  }
  return text;
}

}  // namespace referee::search
