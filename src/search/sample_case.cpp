#include "search/sample_case.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/display.hpp"

namespace referee::search {
namespace {

constexpr Int128 kLongestSampleList = 1'000'000;

/// The length of a list that was set, if the input is that list's length.
std::optional<Int128> implied_length(const rules::Game& game, const Settings& settings,
                                     std::size_t slot) {
  for (const rules::Input& list : game.inputs) {
    const auto set = settings.find(game.name_of(list.slot));
    if (list.length && set != settings.end() && are_same(list.length, rules::variable(slot)))
      return set->second.size();
  }
  return std::nullopt;
}

}  // namespace

void fill_sample_case(rules::Evaluator& evaluator, const Settings& settings, format::Case& sample) {
  const rules::Game& game = evaluator.game();
  for (const rules::Input& input : game.inputs) {
    if (!input.is_numbers())
      throw text::InputError(
          text::quote(game.name_of(input.slot)) +
          " is not a number or a plain list of them, so the case cannot be given with --set");
  }
  sample.values.assign(game.inputs.size(), Int128{0});
  for (std::size_t field = 0; field < game.inputs.size(); ++field) {
    const rules::Input& input = game.inputs[field];
    evaluator.bind(sample);
    const Int128 low = evaluator.value(input.low);
    const Int128 high = std::max(low, evaluator.value(input.high));
    // The least value is often a special case, so samples start just above it.
    const auto small_value = [&](Int128 step) {
      return std::min(std::clamp<Int128>(1, low, high), high - step) + step;
    };
    const auto set = settings.find(game.name_of(input.slot));
    if (!input.length) {
      sample.values[field] =
          set != settings.end()
              ? set->second.front()
              : implied_length(game, settings, input.slot).value_or(small_value(1));
      continue;
    }
    format::IntegerList list;
    const Int128 length = evaluator.value(input.length);
    if (set == settings.end()) {
      if (length > kLongestSampleList)
        throw text::LimitError("a list is too long to fill with sample values; set it");
      for (Int128 index = 0; index < length; ++index) list.push_back(small_value(2 * index + 1));
    } else if (length == set->second.size()) {
      for (const Int128 value : set->second) list.push_back(value);
    } else {
      throw text::InputError(fmt::format("{} is set to {}, but its length is {}",
                                         text::quote(set->first),
                                         text::counted(set->second.size(), "value"), length));
    }
    sample.values[field] = std::move(list);
  }
  evaluator.bind(sample);
}

std::string value_text(const format::Value& value) {
  const auto* list = std::get_if<format::IntegerList>(&value);
  if (list == nullptr) return fmt::to_string(std::get<Int128>(value));
  std::string text;
  for (std::size_t index = 0; index < list->size(); ++index)
    text += fmt::format("{}{}", index > 0 ? "," : "", (*list)[index]);
  return text;
}

}  // namespace referee::search
