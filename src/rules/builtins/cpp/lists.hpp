#pragma once

#include "rules/builtins/cpp/spelling.hpp"

// The C++ of the functions that take lists apart and rearrange them.
namespace referee::rules::cpp {

inline constexpr Cpp kFromEnd{.function = "FromEnd",
                              .definition = R"(// An index that counts back from the end of a list.
struct @ {
long long places;
};
)"};

inline constexpr Cpp kPlace{.function = "place_in",
                            .definition = R"(template <class Integer>
std::size_t @([[maybe_unused]] std::size_t size, Integer index) {
!require(index >= 0 && index < static_cast<long long>(size));
return static_cast<std::size_t>(index);
}

std::size_t @(std::size_t size, FromEnd index) {
return @(size, static_cast<long long>(size) - index.places);
}
)",
                            .needs = &kFromEnd};

inline constexpr Cpp kBound{.function = "bound_in",
                            .definition = R"(template <class Integer>
std::size_t @(std::size_t size, Integer bound) {
!require(bound >= 0);
return bound < static_cast<long long>(size) ? static_cast<std::size_t>(bound) : size;
}

std::size_t @(std::size_t size, FromEnd bound) {
return size - @(size, bound.places);
}
)",
                            .needs = &kFromEnd};

inline constexpr Cpp kItem{.function = "item_at",
                           .definition = R"(template <class List, class Index>
const typename List::value_type& @(const List& items, Index index) {
return items[place_in(items.size(), index)];
}
)",
                           .needs = &kPlace,
                           .gives_reference = true};

inline constexpr Cpp kLastItem{.function = "last_item",
                               .definition = R"(template <class List>
const typename List::value_type& @(const List& items) { return items.back(); }
)",
                               .gives_reference = true};

inline constexpr Cpp kSlice{.function = "slice_of",
                            .definition = R"(template <class List, class First, class End>
List @(const List& items, First first, End end) {
const std::size_t from = bound_in(items.size(), first);
return List(items.begin() + from, items.begin() + std::max(from, bound_in(items.size(), end)));
}
)",
                            .needs = &kBound};

inline constexpr Cpp kTail{.function = "tail_of",
                           .definition = R"(template <class List, class First>
List @(const List& items, First first) {
return List(items.begin() + bound_in(items.size(), first), items.end());
}
)",
                           .needs = &kBound};

inline constexpr Cpp kWithItem{.function = "with_item",
                               .definition = R"(template <class List, class Index>
List @(List items, Index index, const typename List::value_type& item) {
items[place_in(items.size(), index)] = item;
return items;
}
)",
                               .needs = &kPlace};

inline constexpr Cpp kHasLength{.function = "has_length", .definition = R"(template <class List>
bool @([[maybe_unused]] const List& items, [[maybe_unused]] long long length) {
!require(static_cast<long long>(items.size()) == length);
return true;
}
)"};

inline constexpr Cpp kLength{.function = "length_of", .definition = R"(template <class List>
long long @(const List& items) { return static_cast<long long>(items.size()); }
)"};

inline constexpr Cpp kJoin{.function = "joined", .definition = R"(template <class List>
List @(List one, const List& other) {
one.insert(one.end(), other.begin(), other.end());
return one;
}
)"};

inline constexpr Cpp kRepeat{.function = "repeated", .definition = R"(template <class List>
List @(const List& once, $ times) {
List items;
for (; times > 0 && !once.empty(); --times) items.insert(items.end(), once.begin(), once.end());
return items;
}
)"};

inline constexpr Cpp kWithout{.function = "without_items",
                              .definition = R"(template <class List, class... Indices>
List @(List items, Indices... indices) {
std::vector<std::size_t> places{place_in(items.size(), indices)...};
std::sort(places.rbegin(), places.rend());
!require(std::adjacent_find(places.begin(), places.end()) == places.end());
for (const std::size_t place : places) items.erase(items.begin() + place);
return items;
}
)",
                              .needs = &kPlace};

inline constexpr Cpp kSorted{.function = "sorted_items", .definition = R"(template <class List>
List @(List items) {
std::sort(items.begin(), items.end());
return items;
}
)"};

inline constexpr Cpp kUnique{.function = "unique_items", .definition = R"(template <class List>
List @(List items) {
std::sort(items.begin(), items.end());
items.erase(std::unique(items.begin(), items.end()), items.end());
return items;
}
)"};

inline constexpr Cpp kReversed{.function = "reversed_items", .definition = R"(template <class List>
List @(const List& items) { return List(items.rbegin(), items.rend()); }
)"};

inline constexpr Cpp kContains{.function = "is_among",
                               .definition = R"(template <class Wanted, class List>
bool @(const Wanted& wanted, const List& items) {
return std::find(items.begin(), items.end(), wanted) != items.end();
}
)"};

inline constexpr Cpp kListIndex{.function = "ListIndex",
                                .definition = R"(template <class List>
struct @ {
explicit @(const List& list) : items(unique_items(list)), places(items.size() + 1) {
for (std::size_t at = 0; at < list.size(); ++at) places[number_of(list[at])].push_back(at);
}

// The number of items for one that the list does not hold.
std::size_t number_of(const typename List::value_type& item) const {
const auto found = std::lower_bound(items.begin(), items.end(), item);
return found != items.end() && *found == item ? found - items.begin() : items.size();
}

List items;
std::vector<std::vector<long long>> places;
};
)",
                                .needs = &kUnique};

inline constexpr Cpp kWhere{.function = "places_of",
                            .definition = R"(template <class List>
const std::vector<long long>& @(const ListIndex<List>& index, const typename List::value_type& item) {
return index.places[index.number_of(item)];
}
)",
                            .index = &kListIndex,
                            .gives_reference = true};

inline constexpr Cpp kRuns{.function = "runs_of", .definition = R"(template <class List>
std::vector<List> @(const List& items) {
std::vector<List> found;
for (const auto& item : items) {
if (found.empty() || found.back().back() != item) found.emplace_back();
found.back().push_back(item);
}
return found;
}
)"};

inline constexpr Cpp kZip{.function = "zipped", .definition = R"(template <class List>
std::vector<List> @(const List& one, const List& other) {
std::vector<List> pairs;
for (std::size_t at = 0; at < std::min(one.size(), other.size()); ++at) {
pairs.push_back(List{one[at], other[at]});
}
return pairs;
}
)"};

inline constexpr Cpp kZipNumbers{.function = "zipped<std::vector<$>>", .needs = &kZip};

inline constexpr Cpp kMex{.function = "least_missing",
                          .definition = R"(template <class List>
long long @(const List& items) {
long long least = 0;
for (const auto item : unique_items(items)) least += item == least ? 1 : 0;
return least;
}
)",
                          .needs = &kUnique};

inline constexpr Cpp kDecimalText{.function = "decimal_text",
                                  .definition = R"(std::string @($ value) {
std::string text;
for ($ rest = value; rest != 0 || text.empty(); rest /= 10) {
text += static_cast<char>('0' + (rest < 0 ? -(rest % 10) : rest % 10));
}
if (value < 0) text += '-';
return std::string(text.rbegin(), text.rend());
}
)"};

inline constexpr Cpp kDecimalValue{.function = "decimal_value",
                                   .definition = R"($ @(const std::string& text) {
const std::size_t first = !text.empty() && text[0] == '-' ? 1 : 0;
!require(first < text.size() && text.find_first_not_of("0123456789", first) == text.npos);
$ value = 0;
for (std::size_t at = first; at < text.size(); ++at) {
const int digit = first == 1 ? '0' - text[at] : text[at] - '0';
?require(product_fits(value, 10) && sum_fits(10 * value, digit));
value = 10 * value + digit;
}
return value;
}
)"};

inline constexpr Cpp kProvided{.function = "provided",
                               .definition = R"($ @([[maybe_unused]] bool holds, $ value) {
!require(holds);
return value;
}
)"};

inline constexpr Cpp kSetBits{
    .function = "set_bits",
    .definition = R"(std::vector<long long> @(long long mask, long long bits) {
std::vector<long long> places;
for (long long bit = 0; bit < bits; ++bit) {
if (mask >> bit & 1) places.push_back(bit);
}
return places;
}
)"};

inline constexpr Cpp kPrefixSums{.function = "prefix_sums", .definition = R"(template <class List>
std::vector<$> @(const List& items) {
std::vector<$> sums{0};
for (const $ item : items) {
?require(sum_fits(sums.back(), item));
sums.push_back(sums.back() + item);
}
return sums;
}
)"};

inline constexpr Cpp kGroups{.function = "connected_groups",
                             .definition = R"(template <class List, class Rows>
std::vector<List> @(const List& places, const Rows& links) {
std::vector<char> is_left(links.size());
for (const long long place : places) is_left[place] = 1;
std::vector<List> groups;
std::size_t left = places.size();
for (const auto seed : places) {
if (!is_left[seed]) continue;
List group{seed};
is_left[seed] = 0;
for (std::size_t next = 0; next < group.size() && group.size() < left; ++next) {
for (const long long place : links[group[next]]) {
if (is_left[place]) group.push_back(place);
is_left[place] = 0;
}
}
left -= group.size();
std::sort(group.begin(), group.end());
groups.push_back(group);
}
return groups;
}
)"};

inline constexpr Cpp kLeastList{.function = "std::min", .gives_reference = true};

inline constexpr Cpp kGreatestList{.function = "std::max", .gives_reference = true};

}  // namespace referee::rules::cpp
