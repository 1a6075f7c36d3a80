#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "format/generating/case_builder.hpp"
#include "format/generating/random.hpp"

// The valid cases that a format suggests by itself. They know nothing of answers.
namespace referee::format {

/// The first `count` cases in order of size, which adds up the values and how many there are.
/// It gives fewer once `has_time` is false.
[[nodiscard]] std::vector<Case> smallest_cases(const InputFormat& format, std::size_t count,
                                               const std::function<bool()>& has_time = {});

/// Every field at one of its limits, in each combination.
[[nodiscard]] std::vector<Case> corner_cases(const InputFormat& format, const Reach& reach);

/// One field at a time beside a limit or a power of two or ten; the likeliest to bite come first.
[[nodiscard]] std::vector<Case> edge_cases(const InputFormat& format, const Reach& reach,
                                           Random& random);

/// Values of any magnitude, often related to each other, and lists of mixed shape.
[[nodiscard]] std::optional<Case> random_case(const InputFormat& format, const Reach& reach,
                                              Random& random);

/// At most `count` of them. Where the cases of a file share values, these fit into two files.
[[nodiscard]] std::vector<Case> random_cases(const InputFormat& format, const Reach& reach,
                                             std::size_t count, Random& random);

/// Whether the two agree on the values that a file gives once for all its cases.
[[nodiscard]] bool can_share_file(const InputFormat& format, const Case& one, const Case& other);
/// The nearest case to `moved` that can share a file with `model`.
[[nodiscard]] std::optional<Case> with_shared_values(const InputFormat& format, const Case& moved,
                                                     const Case& model);

/// Every field at its upper limit, or as near as the later fields allow.
[[nodiscard]] std::optional<Case> largest_case(const InputFormat& format, const Reach& reach);

/// The same, but its lists may break their promises. It is for measuring, and is found more surely.
[[nodiscard]] std::optional<Case> largest_outline(const InputFormat& format, const Reach& reach);

/// A case of the largest size with large values. Its lists take the shapes in turn by `variety`,
/// descending and random first.
[[nodiscard]] std::optional<Case> heavy_case(const InputFormat& format, const Reach& reach,
                                             std::size_t variety, Random& random);

/// A case that differs from this one by a random edit or two, and by what the promises then need.
/// The values that a file shares are not edited.
[[nodiscard]] std::optional<Case> nearby_case(const InputFormat& format, const Case& from,
                                              const Reach& reach, Random& random);

/// Makes the case smaller for as long as `keeps` accepts smaller ones and `goes_on` allows. The
/// last case that was accepted is the smallest.
void offer_smaller_cases(const InputFormat& format, const Case& start,
                         const std::function<bool(const Case&)>& keeps,
                         const std::function<bool()>& goes_on);

}  // namespace referee::format
