#include "patterns/proof/automata/numeration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace referee::patterns::automata {

Numeration::Numeration(int factor, bool is_ostrowski)
    : factor_(factor), is_ostrowski_(is_ostrowski), places_{1} {
  for (Int128 before = place_below_lowest(); places_.back() <= (kInt128Max - before) / factor_;) {
    const Int128 last = places_.back();
    places_.push_back(factor_ * last + std::exchange(before, is_ostrowski_ ? last : 0));
  }
}

std::string Numeration::name() const {
  if (!is_ostrowski_) return fmt::format("base {}", factor_);
  if (factor_ == 1) return "Zeckendorf numeration";
  return fmt::format("Ostrowski numeration with the places {} and so on",
                     fmt::join(std::span(places_).first(4), ", "));
}

std::span<const Int128> Numeration::places_up_to(Int128 largest) const {
  return {places_.begin(), std::ranges::upper_bound(places_, std::max<Int128>(largest, 1))};
}

std::vector<int> Numeration::digits_of(Int128 number) const {
  std::vector<int> digits;
  if (number == 0) return digits;
  for (const Int128 place : std::views::reverse(places_up_to(number))) {
    digits.push_back(0);
    for (; number >= place; number -= place) ++digits.back();
  }
  return digits;
}

std::optional<Int128> Numeration::number_of(std::span<const int> digits) const {
  while (!digits.empty() && digits.front() == 0) digits = digits.subspan(1);
  if (digits.size() + 1 >= places_.size()) return std::nullopt;
  Int128 number = 0;
  for (std::size_t place = 0; place < digits.size(); ++place) {
    number += digits[digits.size() - 1 - place] * places_[place];
    if (number >= places_[place + 1]) return std::nullopt;
  }
  return number;
}

}  // namespace referee::patterns::automata
