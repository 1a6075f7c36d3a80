#include "rules/evaluator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rules/builtins/rows.hpp"
#include "rules/printer.hpp"

namespace referee::rules {
namespace {

Word take_branch(const Code& code, Evaluator& evaluator) {
  return evaluator.value(*code.operands[evaluator.holds(*code.left) ? 1 : 2]);
}

Word list_operands(const Code& code, Evaluator& evaluator) {
  const std::span<Word> items = evaluator.arena().allocate(code.operands.size());
  for (std::size_t index = 0; index < items.size(); ++index)
    items[index] = evaluator.value(*code.operands[index]);
  return packed(items);
}

Word load_input(const Code& code, Evaluator& evaluator) {
  return to_word(evaluator.input(code.source->slot), evaluator.arena());
}

bool meets(const Need& need, Int128 value) {
  return need.kind == Need::Kind::at_least ? value >= need.least
                                           : need.kind == Need::Kind::nothing || value != 0;
}

/// The code's source is the call, and its `left` the operand.
template <std::size_t kOperand>
Word within_domain(const Code& code, Evaluator& evaluator) {
  const Int128 value = evaluator.value(*code.left);
  const Need& need = code.source->builtin->domain[kOperand];
  if (meets(need, value)) [[likely]]
    return value;
  if (need.kind == Need::Kind::not_zero) evaluator.fail(code, "division by zero");
  evaluator.fail(code,
                 fmt::format("{} must be at least {}, but is {}", need.subject, need.least, value));
}

bool is_worth_keeping(const Expression& node) {
  switch (node.form) {
    case Form::literal:
    case Form::choice:
      return false;
    case Form::variable:
      return node.type.is_list();
    case Form::call:
      return node.builtin->cost != builtins::one_step;
    case Form::fold:
      return true;
    case Form::constructor:
      break;
  }
  return node.op == Op::members;
}

}  // namespace

Evaluator::Evaluator(const Game& game, Budget& budget, const SourceText* source)
    : game_(game),
      budget_(budget),
      source_(source != nullptr ? *source : game.source),
      primes_(budget),
      arena_(budget),
      case_arena_(budget),
      slots_(game.variables.size() + 1),
      first_state_slot_(game.state.empty() ? 0 : game.state.front()),
      first_to_move_(&slots_[game.turn_slot.value_or(game.variables.size())]) {}

void Evaluator::forget_case() {
  ++case_count_;
  arena_.clear();
  case_arena_.clear();
}

void Evaluator::bind(const Case& inputs) {
  inputs_ = &inputs;
  shows_state_ = false;
  forget_case();
  for (std::size_t field = 0; field < inputs.values.size(); ++field) {
    if (const auto* integer = std::get_if<Int128>(&inputs.values[field]))
      slots_[game_.inputs[field].slot] = *integer;
  }
  if (game_.case_slot) slots_[*game_.case_slot] = inputs.number;
}

void Evaluator::set(std::size_t slot, Int128 value) {
  slots_[slot] = value;
  forget_case();
}

std::vector<Interval> Evaluator::intervals() const {
  std::vector<Interval> intervals(game_.variables.size());
  for (std::size_t slot = 0; slot < intervals.size(); ++slot) {
    const Variable& variable = game_.variables[slot];
    if (!variable.type.is_list()) intervals[slot] = {slots_[slot], slots_[slot]};
    if (variable.role != Role::input || variable.type != Type::integers) continue;
    // Any bounds hold for no values.
    intervals[slot] = length_of(input(slot)) == 0 ? Interval{0, 0} : hull_of(input(slot));
  }
  return intervals;
}

Word Evaluator::run_once(const Code& code, Evaluator& evaluator) {
  if (code.kept_for != evaluator.case_count_) {
    const Arena::Mark mark = evaluator.arena_.mark();
    code.kept =
        copied(code.first_run(code, evaluator), code.source->type.depth, evaluator.case_arena_);
    code.kept_for = evaluator.case_count_;
    evaluator.arena_.release(mark);
  }
  return code.kept;
}

const Code* Evaluator::guarded(const Code* operand, const Expr& call, std::size_t index) {
  if (call->form != Form::call || index >= call->builtin->domain.size()) return operand;
  const Need& need = call->builtin->domain[index];
  if (need.kind == Need::Kind::nothing ||
      (operand->op == Op::number && meets(need, *operand->place)))
    return operand;
  return &codes_.emplace_back(Code{
      .run = index == 0 ? within_domain<0> : within_domain<1>, .left = operand, .source = call});
}

void Evaluator::choose_operation(Code& code) {
  const Expression& node = *code.source;
  switch (node.form) {
    case Form::literal:
      code.place = &node.value;
      return;
    case Form::variable:
      if (code.is_fixed && node.type.is_list()) {
        code.run = load_input;
      } else {
        code.place = &slots_[node.slot];
      }
      return;
    case Form::choice:
      code.run = take_branch;
      return;
    case Form::constructor:
      // A position has no value of its own: PositionMaker takes it apart.
      code.run = node.op == Op::members ? list_operands : nullptr;
      return;
    case Form::call:
    case Form::fold:
      break;
  }
  code.run = node.builtin->run;
  // Factoring once is cheaper than at each loop. The other walks may be too long to keep.
  code.walk = code.is_fixed && node.op == Op::divisors ? nullptr : node.builtin->walk;
  if ((node.op == Op::add || node.op == Op::subtract) && code.left->op == Op::variable &&
      code.right->op == Op::number && *code.right->place != kInt128Min) {
    code.place = code.left->place;
    code.offset = node.op == Op::add ? *code.right->place : -*code.right->place;
  }
  const auto is_leaf = [](const Code* operand) {
    return operand->op == Op::variable || operand->op == Op::number;
  };
  if ((node.op == Op::greater || node.op == Op::less) &&
      std::ranges::all_of(code.operands, is_leaf)) {
    code.above = (node.op == Op::greater ? code.left : code.right)->place;
    code.below = (node.op == Op::greater ? code.right : code.left)->place;
  }
}

const Code& Evaluator::compile(const Expr& expression) {
  if (const auto known = compiled_.find(expression.get()); known != compiled_.end())
    return *known->second;
  Code code{.op = expression->op,
            .is_fixed = game_.is_fixed(expression) && !contains(expression, Op::current),
            .clauses = compile(expression->clauses),
            .source = expression};
  for (const Expr& operand : expression->operands) {
    code.operands.push_back(guarded(&compile(operand), expression, code.operands.size()));
    if (code.operands.size() == 1 || !expression->type.is_list())
      code.item_depth = std::max(code.item_depth, operand->type.item().depth);
  }
  if (!code.operands.empty()) code.left = code.operands[0];
  if (code.operands.size() > 1) code.right = code.operands[1];
  code.is_ascending = expression->op == Op::variable
                          ? game_.variables[expression->slot].is_sorted
                          : expression->form == Form::call && expression->builtin->keeps_order &&
                                code.left->is_ascending;
  choose_operation(code);
  if (code.is_fixed && is_worth_keeping(*expression))
    code.first_run = std::exchange(code.run, run_once);
  return *(compiled_[expression.get()] = &codes_.emplace_back(std::move(code)));
}

std::vector<ClauseCode> Evaluator::compile(std::span<const Clause> clauses) {
  std::vector<ClauseCode> codes;
  for (const auto& [slot, expression] : clauses)
    codes.push_back({slot ? &slots_[*slot] : nullptr, &compile(expression)});
  return codes;
}

std::string Evaluator::describe_values(const Expr& failed) const {
  std::vector<std::string> values;
  for (std::size_t slot = 0; slot < game_.variables.size(); ++slot) {
    const auto& [name, role, index, type, is_sorted, is_signed] = game_.variables[slot];
    const bool is_used = depends_on(failed, slot);
    if (role == Role::state ? !shows_state_ : !is_used || (role == Role::input && type.is_list()))
      continue;
    values.push_back(fmt::format("{} = {}", name, brief_text(slots_[slot], type)));
  }
  return values.empty() ? "" : fmt::format(" at {}", fmt::join(values, ", "));
}

void Evaluator::fail(const Code& at, const std::string& cause) const {
  const std::string values = describe_values(at.source);
  const bool drops_comma = values.empty() && cause.ends_with(',');
  source_.fail(at.source->where, cause.substr(0, cause.size() - (drops_comma ? 1 : 0)) + values);
}

void Evaluator::overflow(const Code& at) const {
  const text::Position where = at.source->where;
  throw TooLarge(source_.name, where,
                 source_.with_caret(where, "a value is too large to hold (the limit is 128 bits)" +
                                               describe_values(at.source)));
}

void Evaluator::give_up(const Code& at, const std::string& cause) const {
  throw OutOfBudget(source_.name, at.source->where,
                    source_.with_caret(at.source->where, "no answer: " + cause));
}

}  // namespace referee::rules
