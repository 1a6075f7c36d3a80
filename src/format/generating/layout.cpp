#include "format/generating/layout.hpp"

#include <ranges>

namespace referee::format {
namespace {

constexpr char kFirstInWord = '!';
constexpr char kLastInWord = '~';

bool can_stand_in_word(char character) {
  return character >= kFirstInWord && character <= kLastInWord;
}

/// The items that the limits allow and that a reader can tell apart.
Value writable_items(const Field& field, const Case& so_far) {
  if (!field.members) {
    std::string characters;
    const Int128 last = std::min<Int128>(field.limits.high.in(so_far), kLastInWord);
    for (Int128 code = std::max<Int128>(field.limits.low.in(so_far), kFirstInWord); code <= last;)
      characters += static_cast<char>(code++);
    return characters;
  }
  Value members = field.members->in(so_far);
  if (auto* characters = std::get_if<std::string>(&members))
    std::erase_if(*characters, std::not_fn(can_stand_in_word));
  if (auto* words = std::get_if<Rows>(&members)) {
    std::erase_if(words->items, [](const Value& item) {
      const auto& word = std::get<std::string>(item);
      return word.empty() || !std::ranges::all_of(word, can_stand_in_word);
    });
  }
  return members;
}

}  // namespace

Items::Items(const Field& field, const Case& so_far) {
  if (is_ranked(field)) {
    ranked_ = writable_items(field, so_far);
    codes_ = {0, Int128{length_of(*ranked_)} - 1};
  } else {
    codes_ = {field.limits.low.in(so_far), field.limits.high.in(so_far)};
  }
}

Value Items::item(Int128 code) const {
  return ranked_ ? item_of(*ranked_, static_cast<std::size_t>(code)) : Value(code);
}

Int128 Items::code_of(const Value& item) const {
  if (!ranked_) return std::get<Int128>(item);
  const auto ranks = std::views::iota(std::size_t{0}, length_of(*ranked_));
  const auto is_before = [&](std::size_t rank) {
    return is_item_before(item_of(*ranked_, rank), item);
  };
  return std::ranges::partition_point(ranks, is_before) - ranks.begin();
}

bool is_size(const InputFormat& format, std::size_t field) {
  const Field& declared = format.fields[field];
  if (!declared.is_integer())
    return declared.shape == Shape::rest || (declared.shortest && !declared.is_repeated);
  return std::ranges::any_of(format.fields, [&](const Field& sized) {
    return sized.length.uses(field) || sized.width.uses(field);
  });
}

std::optional<std::size_t> size_of(const InputFormat& format, std::size_t field) {
  if (is_size(format, field)) return field;
  for (std::size_t size = field; size-- > 0;) {
    if (format.fields[field].length.uses(size) && is_size(format, size)) return size;
  }
  return std::nullopt;
}

bool is_label(const InputFormat& format, std::size_t field, std::size_t size) {
  const Field& declared = format.fields[field];
  const auto counts = [&](std::size_t later) { return counter_of(format, later) == field; };
  return !is_ranked(declared) && declared.limits.high.uses(size) && is_size(format, size) &&
         !(declared.is_integer() && is_size(format, field)) &&
         std::ranges::none_of(std::views::iota(field, format.fields.size()), counts);
}

std::optional<std::size_t> start_of_repeated_line(const InputFormat& format, std::size_t field) {
  std::size_t first = 0;
  for (const Line& line : format.lines) {
    if (field < first + line.field_count) return line.repeats ? std::optional(first) : std::nullopt;
    first += line.field_count;
  }
  return std::nullopt;
}

bool varies_by_line(const InputFormat& format, std::size_t field) {
  return format.fields[field].limits_use_any(start_of_repeated_line(format, field).value_or(field),
                                             field);
}

bool is_ragged(const InputFormat& format, std::size_t field) {
  const Field& declared = format.fields[field];
  if (!declared.is_repeated || !declared.is_list_on_line) return false;
  return declared.shortest ||
         std::ranges::any_of(std::views::iota(*start_of_repeated_line(format, field), field),
                             [&](std::size_t earlier) { return declared.width.uses(earlier); });
}

std::optional<std::size_t> counter_of(const InputFormat& format, std::size_t field) {
  const Field& declared = format.fields[field];
  if (!declared.is_repeated || declared.shortest) return std::nullopt;
  for (std::size_t earlier = *start_of_repeated_line(format, field); earlier < field; ++earlier) {
    if (declared.width.uses(earlier) && format.fields[earlier].shape == Shape::list) return earlier;
  }
  return std::nullopt;
}

}  // namespace referee::format
