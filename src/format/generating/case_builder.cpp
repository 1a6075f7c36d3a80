#include "format/generating/case_builder.hpp"

#include <array>
#include <numeric>
#include <utility>

#include "format/generating/random.hpp"

namespace referee::format {
namespace {

// Sums and differences of generated values then stay inside 128 bits.
constexpr Int128 kLargestGenerated = kInt128Max / 4;

/// The choices so far allow no case.
struct DeadEnd {};

Allowed narrowed(Allowed allowed, Int128 span) {
  const Int128 simplest = allowed.simplest();
  span = std::min(span, kLargestGenerated);
  if (simplest > kLargestGenerated || simplest < -kLargestGenerated) return {simplest, simplest};
  return {std::max(allowed.low, simplest - span), std::min(allowed.high, simplest + span)};
}

/// The places of the values from least to greatest, and equal ones from first to last.
std::vector<std::uint32_t> sorted_places(const std::vector<Int128>& values) {
  std::vector<std::uint32_t> places(values.size());
  std::iota(places.begin(), places.end(), 0);
  if (std::ranges::is_sorted(values)) return places;
  // A radix sort, as comparing would take most of the time that a long list does.
  constexpr int kDigitBits = 11;
  const auto [least, greatest] = std::ranges::minmax(values);
  std::vector<std::uint32_t> moved(places.size());
  std::vector<std::uint16_t> digits(places.size());
  for (int shift = 0; shift < 128 && (greatest - least) >> shift != 0; shift += kDigitBits) {
    std::array<std::uint32_t, (1 << kDigitBits)> starts{};
    for (std::size_t place = 0; place < values.size(); ++place) {
      digits[place] =
          static_cast<std::uint16_t>((values[place] - least) >> shift & (starts.size() - 1));
      ++starts[digits[place]];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
    for (const std::uint32_t place : places) moved[starts[digits[place]]++] = place;
    places.swap(moved);
  }
  return places;
}

void move_apart(std::vector<Int128>& values, Allowed allowed) {
  if (allowed.high - allowed.low + 1 < std::ssize(values)) throw DeadEnd();
  Int128 least = allowed.low;
  Int128 most = allowed.high - std::ssize(values) + 1;
  for (const std::uint32_t place : sorted_places(values)) {
    values[place] = std::clamp(values[place], least, most++);
    least = values[place] + 1;
  }
}

class CaseBuilder {
 public:
  CaseBuilder(const InputFormat& format, const Reach& reach, Choices& choices)
      : format_(format), reach_(reach), choices_(choices), sums_(format.fields.size()) {
    built_.values.resize(format.fields.size());
  }

  Case build() {
    std::size_t first = 0;
    for (const Line& line : format_.lines) {
      const std::size_t end = first + line.field_count;
      if (line.repeats) {
        add_repeated_line(first, end, checked_size(line.repeats->in(built_)));
      } else {
        for (std::size_t field = first; field < end; ++field) add_field(field);
      }
      if (first == 0 && format_.framing == Framing::until_zero && starts_with_zeros(end))
        throw DeadEnd();
      first = end;
    }
    return std::move(built_);
  }

 private:
  static std::size_t checked_size(Int128 size) {
    if (size < 0 || size > kMostGeneratedValues) throw DeadEnd();
    return static_cast<std::size_t>(size);
  }

  bool starts_with_zeros(std::size_t end) const {
    for (std::size_t field = 0; field < end; ++field) {
      if (format_.fields[field].is_integer() && built_.integer(field) != 0) return false;
    }
    return true;
  }

  Allowed limits_of(std::size_t field) const {
    const Range& limits = format_.fields[field].limits;
    const Allowed allowed{limits.low.in(built_), limits.high.in(built_)};
    if (allowed.low > allowed.high) throw DeadEnd();
    return reach_.spans.empty() ? narrowed(allowed, kLargestGenerated)
                                : narrowed(allowed, reach_.spans[field]);
  }

  /// Leaves room in the field's total for `later` more values.
  Allowed within_total(std::size_t field, Allowed allowed, std::size_t later) const {
    const std::optional<Int128>& total = format_.fields[field].total;
    if (!total) return allowed;
    Int128 room = 0;
    if (__builtin_mul_overflow(std::max<Int128>(allowed.low, 0), later, &room) ||
        __builtin_sub_overflow(*total - sums_[field], room, &room) || room < allowed.low) {
      throw DeadEnd();
    }
    return {allowed.low, std::min(allowed.high, room)};
  }

  Int128 next_element(const Place& place, Allowed limits) {
    const Allowed allowed = within_total(place.field, limits, place.count() - place.index() - 1);
    const Int128 value = allowed.nearest(choices_.element(place, allowed));
    if (format_.fields[place.field].total) sums_[place.field] += std::max<Int128>(value, 0);
    return value;
  }

  void add_repeated_line(std::size_t first, std::size_t end, std::size_t rows) {
    for (std::size_t field = first; field < end; ++field) built_.values[field] = IntegerList();
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t field = first; field < end; ++field) {
        const Int128 value = next_element({field, row, 0, rows}, limits_of(field));
        std::get<IntegerList>(built_.values[field]).push_back(value);
      }
    }
  }

  Int128 choose(std::size_t field, Allowed allowed) {
    if (is_size(format_, field)) allowed = narrowed(allowed, reach_.size);
    return allowed.nearest(choices_.integer(field, allowed));
  }

  void add_field(std::size_t index) {
    const Field& field = format_.fields[index];
    if (field.is_integer()) {
      built_.values[index] = choose(index, within_total(index, limits_of(index), 0));
      return;
    }
    Int128 rows = field.length.in(built_);
    if (field.shape == Shape::rest) rows = choose(index, {1, rows});
    Place place{.field = index, .rows = checked_size(rows)};
    if (field.has_width()) place.columns = checked_size(field.width.in(built_));
    checked_size(place.count());
    if (field.shape == Shape::sheet) {
      built_.values[index] = sheet(field.cells, place);
    } else {
      built_.values[index] = list(field, place);
    }
  }

  IntegerList list(const Field& field, Place place) {
    IntegerList values;
    if (place.count() == 0) return values;
    const Allowed limits = limits_of(place.field);
    std::vector<Int128> wanted;
    if (field.promise == Promise::distinct) wanted.reserve(place.count());
    for (; place.row < place.rows; ++place.row) {
      for (place.column = 0; place.column < place.columns; ++place.column) {
        if (field.promise == Promise::distinct) {
          wanted.push_back(choices_.element(place, limits));
        } else {
          values.push_back(next_element(place, limits));
        }
      }
    }
    move_apart(wanted, limits);
    for (const Int128 value : wanted) values.push_back(value);
    return values;
  }

  std::string sheet(const Cells& cells, Place place) {
    const Allowed colours{0, cells.colours() - 1};
    std::string characters;
    for (; place.row < place.rows; ++place.row) {
      for (place.column = 0; place.column < place.columns;) {
        Int128 packed = 0;
        Int128 worth = 1;
        for (std::size_t cell = 0; cell < cells.per_character; ++cell, ++place.column) {
          packed += worth * colours.nearest(choices_.element(place, colours));
          worth *= cells.colours();
        }
        characters += cells.alphabet[static_cast<std::size_t>(packed)];
      }
    }
    return characters;
  }

  const InputFormat& format_;
  const Reach& reach_;
  Choices& choices_;
  std::vector<Int128> sums_;
  Case built_;
};

}  // namespace

std::optional<Case> build_case(const InputFormat& format, const Reach& reach, Choices& choices) {
  try {
    return CaseBuilder(format, reach, choices).build();
  } catch (const DeadEnd&) {
    return std::nullopt;
  } catch (const text::Error&) {
    // A limit has no value here, so --strict would refuse the case too.
    return std::nullopt;
  }
}

bool is_size(const InputFormat& format, std::size_t field) {
  if (!format.fields[field].is_integer()) return format.fields[field].shape == Shape::rest;
  return std::ranges::any_of(format.fields, [&](const Field& sized) {
    return sized.length.uses(field) || sized.width.uses(field);
  });
}

std::size_t value_count(const Case& counted) {
  return std::accumulate(counted.values.begin(), counted.values.end(), std::size_t{0},
                         [](std::size_t count, const Value& value) {
                           if (const auto* list = std::get_if<IntegerList>(&value))
                             return count + list->size();
                           const auto* sheet = std::get_if<std::string>(&value);
                           return count + (sheet != nullptr ? sheet->size() : 1);
                         });
}

std::uint64_t fingerprint(const Case& hashed) {
  std::uint64_t hash = 0;
  const auto mix = [&](Int128 value) {
    hash = Random(hash ^ static_cast<std::uint64_t>(value)).bits() +
           static_cast<std::uint64_t>(value >> 64);
  };
  for (const Value& value : hashed.values) {
    if (const auto* list = std::get_if<IntegerList>(&value)) {
      for (std::size_t index = 0; index < list->size(); ++index) mix((*list)[index]);
    } else if (const auto* sheet = std::get_if<std::string>(&value)) {
      for (const char character : *sheet) mix(character);
    } else {
      mix(std::get<Int128>(value));
    }
  }
  return hash;
}

}  // namespace referee::format
