#include "format/reading/field_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "format/reading/integer_reader.hpp"
#include "text/display.hpp"

namespace referee::format {
namespace {

void add_characters(const Value& words, CharacterSet& characters) {
  if (const auto* rows = std::get_if<Rows>(&words)) {
    for (const Value& word : rows->items) add_characters(word, characters);
  } else if (const auto* word = std::get_if<std::string>(&words)) {
    for (const char each : *word) characters.set(static_cast<unsigned char>(each));
  }
}

}  // namespace

FieldLimits::FieldLimits(const InputFormat& format, Tokens& tokens, bool strict)
    : format_(format), tokens_(tokens), strict_(strict) {
  for (const Line& line : format.lines) {
    const std::size_t first = states_.size();
    for (std::size_t index = first; index < first + line.field_count; ++index) {
      const Field& field = format.fields[index];
      states_.push_back({.limits = {.field = field,
                                    .text = field.limits_text(),
                                    .is_fixed = !field.limits_use_any(0, index)},
                         .varies_by_line = field.limits_use_any(first, index)});
    }
  }
}

Int128 FieldLimits::value_of(const Quantity& quantity, const Case& so_far) {
  const bool is_bound = quantity.is_constant() || std::exchange(is_case_bound_, true);
  return is_bound ? quantity.on_next_line(so_far) : quantity.in(so_far);
}

void FieldLimits::settle(std::size_t field, const Case& so_far) {
  const Field& declared = format_.fields[field];
  ItemLimits& limits = states_[field].limits;
  limits.characters.reset();
  if (declared.members) {
    const bool is_bound = std::exchange(is_case_bound_, !limits.is_fixed) && !limits.is_fixed;
    limits.members = (is_bound ? declared.members->on_next_line : declared.members->in)(so_far);
    add_characters(limits.members, limits.characters);
    limits.field.limits = {Quantity(kInt128Min, ""), Quantity(kInt128Max, "")};
  } else {
    const Int128 low = value_of(declared.limits.low, so_far);
    const Int128 high = value_of(declared.limits.high, so_far);
    limits.field.limits = {Quantity(low, ""), Quantity(high, "")};
    for (Int128 code = low; declared.item == rules::Type::character && code <= high; ++code)
      limits.characters.set(static_cast<unsigned char>(code));
  }
  states_[field].is_current = true;
}

void FieldLimits::require_length(std::size_t field, std::size_t length, const Case& so_far,
                                 text::Position where) {
  const Field& declared = format_.fields[field];
  if (!strict_ || !declared.shortest) return;
  const Int128 least = value_of(*declared.shortest, so_far);
  const Int128 most = value_of(declared.items_on_line(), so_far);
  if (length >= least && length <= most) return;
  tokens_.fail(where, fmt::format("{} of length {}", declared.name, length),
               describe_limits("a length", least, most));
}

void FieldLimits::require_member(const ItemLimits& limits, const Value& item,
                                 text::Position where) const {
  const auto places = std::views::iota(std::size_t{0}, length_of(limits.members));
  if (std::ranges::binary_search(places, item, is_item_before,
                                 [&](std::size_t place) { return item_of(limits.members, place); }))
    return;
  const auto* word = std::get_if<std::string>(&item);
  tokens_.fail(where, text::quote(word != nullptr ? *word : fmt::to_string(std::get<Int128>(item))),
               fmt::format("{} in {} (the judge's limits)", limits.field.name, limits.text));
}

void FieldLimits::require_word(const ItemLimits& limits, const std::string& word,
                               text::Position where) const {
  if (!strict_ && !limits.is_fixed) return;
  if (limits.field.item == rules::Type::text) return require_member(limits, word, where);
  for (const char each : word) {
    if (!limits.characters[static_cast<unsigned char>(each)]) {
      tokens_.fail(where, text::quote({&each, 1}),
                   fmt::format("a character of {} in {} (the judge's limits)", limits.field.name,
                               limits.text));
    }
    ++where.column;
  }
}

}  // namespace referee::format
