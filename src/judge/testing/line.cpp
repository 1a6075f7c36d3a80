#include "judge/testing/line.hpp"

namespace referee::judge {
namespace {

constexpr std::size_t kMostValuesToVary = 64;

std::vector<std::size_t> free_fields(const format::InputFormat& format) {
  std::vector<std::size_t> fields;
  for (std::size_t field = shared_fields(format); field < format.fields.size(); ++field) {
    const format::Field& declared = format.fields[field];
    if (declared.shape != format::Shape::sheet && declared.promise != format::Promise::distinct &&
        !(declared.is_integer() && is_size(format, field)))
      fields.push_back(field);
  }
  return fields;
}

}  // namespace

std::vector<Coordinate> coordinates_of(const format::InputFormat& format, const format::Case& of) {
  std::vector<Coordinate> coordinates;
  if (format::value_count(of) > kMostValuesToVary) return coordinates;
  const format::Draft draft = draft_of(format, of);
  for (const std::size_t field : free_fields(format)) {
    for (std::size_t index = 0; index < draft[field].values.size(); ++index)
      coordinates.push_back({field, index});
  }
  return coordinates;
}

std::optional<Coordinate> any_coordinate(const Hunt& hunt, const format::Case& of) {
  const std::vector<std::size_t> fields = free_fields(hunt.oracle.format());
  if (fields.empty()) return std::nullopt;
  const std::size_t field = hunt.random.pick(fields);
  const std::size_t count = draft_of(hunt.oracle.format(), of)[field].values.size();
  if (count == 0) return std::nullopt;
  const std::size_t way = hunt.random.below(6);
  return Coordinate{field, way == 0 ? 0 : way == 1 ? count - 1 : hunt.random.below(count)};
}

std::optional<format::Case> Line::at(Int128 value) {
  draft_[along_.field].values[along_.index] = value;
  std::optional<format::Case> point = case_from(hunt_.oracle.format(), draft_, hunt_.reach);
  // Mending a promise may have cut the list short.
  if (point && along_.index >= table_in(*point).values.size()) point.reset();
  return point;
}

}  // namespace referee::judge
