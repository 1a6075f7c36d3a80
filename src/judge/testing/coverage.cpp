#include "judge/testing/coverage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <ranges>

#include "format/generating/cases.hpp"

namespace referee::judge {
namespace {

Int128 largest_in(const format::Value& value) {
  Int128 largest = kInt128Min;
  if (const auto* integer = std::get_if<Int128>(&value)) return *integer;
  if (const auto* rows = std::get_if<format::Rows>(&value)) {
    for (const format::Value& row : rows->items) largest = std::max(largest, largest_in(row));
  } else if (const auto* list = std::get_if<format::IntegerList>(&value)) {
    for (std::size_t index = 0; index < list->size(); ++index)
      largest = std::max(largest, (*list)[index]);
  }
  return largest;
}

/// Such as a vertex, which goes as far as the count of vertices does.
bool follows_a_size(const format::InputFormat& format, std::size_t field) {
  return !format.fields[field].is_integer() &&
         std::ranges::any_of(std::views::iota(std::size_t{0}, field),
                             [&](std::size_t size) { return is_label(format, field, size); });
}

}  // namespace

Int128 Coverage::Measure::of(const format::Case& measured, const format::Field& declared) const {
  const format::Value& value = measured.values[field];
  if (!is_length) return largest_in(value);
  if (!declared.is_repeated) return length_of(value);
  std::size_t longest = 0;
  for (const format::Value& row : std::get<format::Rows>(value).items)
    longest = std::max(longest, length_of(row));
  return longest;
}

Coverage::Coverage(const format::InputFormat& format) : format_(format) {
  for (std::size_t field = 0; field < format.fields.size(); ++field) {
    if (format.fields[field].shortest) measures_.push_back({field, true});
    if (format.fields[field].item == rules::Type::integer && !follows_a_size(format, field))
      measures_.push_back({field, false});
  }
  const std::optional<format::Case> limits = largest_outline(format, {});
  for (Measure& measure : measures_) {
    const format::Field& field = format.fields[measure.field];
    if (limits) measure.limit = measure.of(*limits, field);
    // The rows of the largest case are many, and so they are short.
    if (measure.is_length && field.is_repeated && field.width.is_constant())
      measure.limit = field.width.in({});
  }
}

Coverage Coverage::with(std::span<const Test> tests) const {
  Coverage wider = *this;
  for (const Test& test : tests) {
    for (const Solved& solved : test.cases) {
      for (Measure& measure : wider.measures_) {
        measure.largest =
            std::max(measure.largest, measure.of(solved.asked, format_.fields[measure.field]));
      }
    }
  }
  return wider;
}

bool Coverage::goes_past(const Coverage& other) const {
  return !std::ranges::equal(measures_, other.measures_, std::less_equal{}, &Measure::largest,
                             &Measure::largest);
}

std::string Coverage::shortfall() const {
  std::vector<std::string> parts;
  for (const auto& [index, is_length, limit, largest] : measures_) {
    if (largest == kInt128Min || largest >= limit) continue;
    const format::Field& field = format_.fields[index];
    const std::string length = fmt::format("len({}{})", field.name, field.is_repeated ? "[i]" : "");
    parts.push_back(fmt::format("{} up to {} of {}", is_length ? length : field.name, largest,
                                (is_length ? field.items_on_line() : field.limits.high).text()));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

bool Coverage::falls_far_short() const {
  return std::ranges::any_of(measures_, [](const Measure& measure) {
    return measure.largest != kInt128Min &&
           measure.largest < std::min(measure.limit, measure.limit / 2);
  });
}

}  // namespace referee::judge
