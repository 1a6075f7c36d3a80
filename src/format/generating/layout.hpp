#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "format/input_format.hpp"

// What a format's fields are to a generator, which chooses nothing but integers.
namespace referee::format {

/// The values allowed at one place. Both ends are included.
struct Allowed {
  Int128 low = 0;
  Int128 high = 0;

  [[nodiscard]] Int128 nearest(Int128 value) const { return std::clamp(value, low, high); }
  [[nodiscard]] Int128 simplest() const { return nearest(0); }
  [[nodiscard]] bool has(Int128 value) const { return low <= value && value <= high; }
};

/// Whether its items are chosen by their ranks from 0, as characters, words and members are.
[[nodiscard]] inline bool is_ranked(const Field& field) {
  return field.members || field.item != rules::Type::integer;
}

/// The items that a field may hold, each known by a code: its rank, or else the integer itself.
class Items {
 public:
  /// None, so that `codes()` is empty.
  Items() = default;
  Items(const Field& field, const Case& so_far);

  [[nodiscard]] Allowed codes() const { return codes_; }
  [[nodiscard]] Value item(Int128 code) const;
  [[nodiscard]] Int128 code_of(const Value& item) const;

 private:
  Allowed codes_{1, 0};
  std::optional<Value> ranked_;
};

/// Whether the field gives a length or a width, or is one list with a free length of its own.
[[nodiscard]] bool is_size(const InputFormat& format, std::size_t field);
/// The last field of that kind on which the number of this one's rows depends.
[[nodiscard]] std::optional<std::size_t> size_of(const InputFormat& format, std::size_t field);

/// Whether the field holds integers whose upper limit follows that size, as vertices do.
[[nodiscard]] bool is_label(const InputFormat& format, std::size_t field, std::size_t size);

/// The first field of this one's line, if the line is repeated.
[[nodiscard]] std::optional<std::size_t> start_of_repeated_line(const InputFormat& format,
                                                                std::size_t field);
/// Whether its limits can differ from one repeat of its line to the next.
[[nodiscard]] bool varies_by_line(const InputFormat& format, std::size_t field);
/// Whether it has a list on each repeat of its line, and their lengths can differ.
[[nodiscard]] bool is_ragged(const InputFormat& format, std::size_t field);
/// The field before it on its line that gives those lengths, if one does.
[[nodiscard]] std::optional<std::size_t> counter_of(const InputFormat& format, std::size_t field);

}  // namespace referee::format
