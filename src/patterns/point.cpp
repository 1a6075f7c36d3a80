#include "patterns/point.hpp"

#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

void add_size(const rules::Value& value, std::pair<std::size_t, double>& size) {
  if (const auto* number = std::get_if<Int128>(&value)) {
    size.second += static_cast<double>(rules::magnitude(*number));
    return;
  }
  size.first += length_of(value);
  for (std::size_t index = 0; index < length_of(value); ++index)
    add_size(item_of(value, index), size);
}

}  // namespace

std::pair<std::size_t, double> size_of(const Point& point) {
  std::pair<std::size_t, double> size;
  for (const State* values : {&point.inputs.values, &point.part}) {
    for (const rules::Value& value : *values) add_size(value, size);
  }
  return size;
}

void load_state(const State& state, rules::Evaluator& evaluator) {
  if (state.empty()) return;
  evaluator.arena().clear();
  rules::Word* slot = evaluator.state();
  for (const rules::Value& value : state) *slot++ = to_word(value, evaluator.arena());
}

Int128 PointFunction::at(const rules::Case& inputs, const State& part) {
  evaluator_.bind(inputs);
  load_state(part, evaluator_);
  evaluator_.budget().spend(4 + code_.source->size);
  const Int128 value = evaluator_.value(code_);
  return !gives_sign_ ? value : value > 0 ? 1 : value < 0 ? -1 : 0;
}

std::optional<Int128> PointFunction::try_at(const rules::Case& inputs, const State& part) {
  return unless_faulty([&] { return std::optional(at(inputs, part)); });
}

}  // namespace referee::patterns
