#include "patterns/answers/formula_solver.hpp"

#include <algorithm>
#include <utility>

namespace referee::patterns {

using rules::Expr;
using rules::Op;
using rules::Outcome;

/// The game as one kind of trust answers it.
struct FormulaSolver::Trusting {
  rules::Game game;
  const Finding* of_opening = nullptr;
  Expr at_opening;  // what that finding's formula gives
  std::optional<search::Report> report;
  std::optional<std::vector<Expr>> gaps;
};

struct FormulaSolver::Compiled {
  const Finding& finding;
  PointFunction formula;
  PointFunction domain;
  PointFunction is_meant;
  rules::Evaluator reader;
  std::vector<Expr> terms;
  std::vector<Expr> differences;

  Compiled(const Finding& found, rules::Budget& budget)
      : finding(found),
        formula(*found.game, found.formula, budget),
        domain(*found.game, found.proof ? found.proof->domain : rules::truth(false), budget),
        is_meant(*found.game, found.parts_meant ? found.parts_meant : rules::truth(true), budget),
        reader(*found.game, budget) {
    const auto is_closed = [&](const Expr& node) {
      return std::ranges::none_of(node->free_slots, [&](std::size_t slot) {
        return found.game->variables[slot].role == rules::Role::loop;
      });
    };
    std::ignore = any_node(found.formula, [&](const Expr& node) {
      if (node->type == rules::Type::integer && node->op != Op::from_end && is_closed(node))
        terms.push_back(node);
      if (is_comparison(node->op) && node->operands[0]->type.is_number() && is_closed(node))
        differences.push_back(make(Op::subtract, node->operands));
      return false;
    });
  }
};

FormulaSolver::FormulaSolver(Findings findings, search::Engine& engine, rules::Budget& budget)
    : findings_(std::move(findings)),
      engine_(engine),
      budget_(budget),
      openings_(engine.game(), budget) {
  for (const Finding& each : findings_) {
    const bool is_of_positions =
        each.aim.subject != Subject::item && each.aim.subject != Subject::length && !each.aim.about;
    if (each.is_usable() && is_of_positions)
      compiled_.push_back(std::make_unique<Compiled>(each, budget));
  }
}

FormulaSolver::~FormulaSolver() = default;

FormulaSolver::Trusting& FormulaSolver::trusting(Trust trust) {
  std::unique_ptr<Trusting>& made = trusting_[static_cast<std::size_t>(trust)];
  if (made) return *made;
  made = std::make_unique<Trusting>(answered_by(findings_, trust));
  rules::Game& game = made->game;
  made->of_opening = finding_for({make(Op::wins, {}), game.start}, findings_, trust);
  if (made->of_opening != nullptr) {
    const auto asked = [&](Op op) {
      return with_formulas(make(op, {}), {made->of_opening, 1}, trust, game);
    };
    const auto choice = [](const Expr& test, int if_so, const Expr& if_not) {
      return make(Op::choose, {test, rules::number(if_so), if_not});
    };
    const Subject subject = made->of_opening->aim.subject;
    made->at_opening =
        subject == Subject::grundy  ? asked(Op::grundy)
        : subject == Subject::value ? asked(Op::value)
        : subject == Subject::losing
            ? choice(asked(Op::loses), 1, rules::number(0))
            : choice(asked(Op::wins), 1, choice(asked(Op::loses), -1, rules::number(0)));
  }
  made->report.emplace(engine_, budget_, &game);
  return *made;
}

std::optional<std::string> FormulaSolver::output(const format::Case& asked, Trust trust,
                                                 bool may_search) {
  search::Report& report = *trusting(trust).report;
  report.may_search = may_search;
  try {
    return unless_faulty([&] { return std::optional(report.lines(asked)); });
  } catch (const search::Report::NeedsSearch&) {
    return std::nullopt;
  }
}

FormulaSolver::Answer FormulaSolver::answer_from(const Finding& finding, Int128 given,
                                                 rules::Player mover) const {
  const Subject subject = finding.aim.subject;
  Answer answer{.finding = &finding};
  if (subject == Subject::grundy) answer.grundy = given;
  if (subject == Subject::value) answer.value = given;
  answer.outcome = subject == Subject::value ? engine_.game().objective->outcome_of(given, mover)
                   : subject == Subject::outcome                  ? (given > 0   ? Outcome::win
                                                                     : given < 0 ? Outcome::loss
                                                                                 : Outcome::draw)
                   : (given == 0) == (subject == Subject::grundy) ? Outcome::loss
                                                                  : Outcome::win;
  return answer;
}

std::optional<FormulaSolver::Answer> FormulaSolver::at_opening(const format::Case& asked,
                                                               Trust trust) {
  Trusting& own = trusting(trust);
  if (own.of_opening == nullptr) return std::nullopt;
  own.report->may_search = false;
  try {
    return unless_faulty([&] {
      Answer answer = answer_from(*own.of_opening, own.report->value_of(own.at_opening, asked),
                                  rules::Player::first);
      answer.is_proved = trust == Trust::proved;
      return std::optional(answer);
    });
  } catch (const search::Report::NeedsSearch&) {
    return std::nullopt;
  }
}

std::optional<FormulaSolver::Answer> FormulaSolver::by_finding(Compiled& compiled,
                                                               const format::Case& asked,
                                                               const Parts& parts, Trust trust) {
  const Aim& aim = compiled.finding.aim;
  const auto value_at = [&](const format::Case& inputs, const State& part) {
    return (trust == Trust::checked ? compiled.is_meant : compiled.domain).try_at(inputs, part) == 1
               ? compiled.formula.try_at(inputs, part)
               : std::nullopt;
  };
  std::optional<Int128> given;
  if (aim.subject == Subject::grundy) {
    given = 0;
    for (std::size_t index = 0; given && index < parts.states.size(); ++index) {
      const std::optional<Int128> own = value_at(asked, parts.states[index]);
      given =
          own ? std::optional(*given ^ (parts.counts[index] % 2 == 0 ? 0 : *own)) : std::nullopt;
    }
  } else if (aim.is_of_any_part) {
    if (parts.is_one() && compiled.finding.parts_meant) given = value_at(asked, parts.states[0]);
  } else if (const std::optional<format::Case> opening = openings_.case_for(asked, parts)) {
    // A guess has been tested only within the limits.
    if (trust == Trust::proved || openings_.is_valid(*opening) || !openings_.is_valid(asked))
      given = value_at(*opening, {});
  }
  return given ? std::optional(answer_from(compiled.finding, *given, aim.mover)) : std::nullopt;
}

std::optional<FormulaSolver::Answer> FormulaSolver::at(const format::Case& asked,
                                                       const Parts& parts, rules::Player mover,
                                                       Trust trust) {
  const rules::Game& game = engine_.game();
  for (const std::unique_ptr<Compiled>& each : compiled_) {
    const Finding& finding = each->finding;
    const bool is_turned = mover != finding.aim.mover && game.objective;
    if ((mover != finding.aim.mover && game.is_partizan()) ||
        (is_turned && !game.objective->is_difference_of_scores()))
      continue;
    std::optional<Answer> answer = by_finding(*each, asked, parts, trust);
    if (!answer) continue;
    if (is_turned && answer->value) answer->value = -*answer->value;
    answer->is_proved = trust == Trust::proved;
    return answer;
  }
  return std::nullopt;
}

void FormulaSolver::read_at(Compiled& compiled, const format::Case& asked, const Parts& parts,
                            const std::function<void()>& read) {
  if (parts.states.empty()) return;
  const bool names_state = compiled.finding.aim.names_state();
  const std::optional<format::Case> opening =
      names_state ? std::nullopt : openings_.case_for(asked, parts);
  if (!names_state && !opening) return;
  compiled.reader.bind(names_state ? asked : *opening);
  if (names_state) load_state(parts.states.front(), compiled.reader);
  read();
}

FormulaSolver::Readings FormulaSolver::readings_at(const format::Case& asked, const Parts& parts) {
  Readings readings;
  if (compiled_.empty()) return readings;
  Compiled& compiled = *compiled_.front();
  const auto value_of = [&](const Expr& term) {
    return unless_faulty([&] { return compiled.reader.value(term); });
  };
  read_at(compiled, asked, parts, [&] {
    std::ranges::transform(compiled.terms, std::back_inserter(readings.terms), value_of);
    std::ranges::transform(compiled.differences, std::back_inserter(readings.differences),
                           value_of);
  });
  return readings;
}

std::vector<std::pair<Expr, Int128>> FormulaSolver::sides_at(const Answer& answer,
                                                             const format::Case& asked,
                                                             const Parts& parts) {
  std::vector<std::pair<Expr, Int128>> sides;
  const auto found =
      std::ranges::find(compiled_, answer.finding, [](const auto& each) { return &each->finding; });
  if (found == compiled_.end() || (answer.finding->aim.names_state() && !parts.is_one()))
    return sides;
  Compiled& compiled = **found;
  const auto add = [&](const Expr& side) {
    const auto is_same = [&](const auto& earlier) { return are_same(earlier.first, side); };
    if (side->form == rules::Form::literal || side->op == Op::variable ||
        std::ranges::any_of(sides, is_same))
      return;
    if (const auto value =
            unless_faulty([&] { return std::optional(compiled.reader.value(side)); }))
      sides.emplace_back(side, *value);
  };
  read_at(compiled, asked, parts, [&] {
    for (const Expr& difference : compiled.differences)
      std::ranges::for_each(difference->operands, add);
  });
  return sides;
}

std::vector<std::optional<Int128>> FormulaSolver::gaps_at(const format::Case& asked) {
  Trusting& own = trusting(Trust::checked);
  const auto add_gap = [&](const Expr& node) {
    if (!is_comparison(node->op) || node->operands[0]->type != rules::Type::integer ||
        !own.game.is_fixed(node))
      return false;
    const Expr gap = make(Op::subtract, node->operands);
    if (std::ranges::none_of(*own.gaps, [&](const Expr& each) { return are_same(each, gap); }))
      own.gaps->push_back(gap);
    return false;
  };
  if (!own.gaps) {
    own.gaps.emplace();
    for (const rules::OutputLine& line : own.game.outputs) {
      for (const Expr& item : line.items) std::ignore = any_node(item, add_gap);
    }
  }
  std::vector<std::optional<Int128>> gaps;
  gaps.reserve(own.gaps->size());
  for (const Expr& gap : *own.gaps)
    gaps.push_back(unless_faulty([&] { return std::optional(own.report->value_of(gap, asked)); }));
  return gaps;
}

}  // namespace referee::patterns
