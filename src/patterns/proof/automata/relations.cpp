#include "patterns/proof/automata/relations.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace referee::patterns::automata {
namespace {

using Digits = std::vector<int>;

/// What the digits read so far add to a linear sum: so many of the last place read, and so many of
/// the next.
struct Worth {
  enum class Fate { open, holds, fails } fate = Fate::open;
  std::int64_t of_last = 0;
  std::int64_t of_next = 0;

  friend auto operator<=>(const Worth&, const Worth&) = default;
};

/// Whether `of_last * last + of_next * next <= bound` for every two neighbouring places.
bool stays_at_most(Int128 of_last, Int128 of_next, Int128 bound, const Numeration& numeration) {
  constexpr int kPlacesTried = 24;
  Int128 last = 1;
  Int128 next = numeration.place_below_lowest();
  bool was_low = false;
  for (int place = 0; place < kPlacesTried; ++place) {
    const Int128 worth = of_last * last + of_next * next;
    if (worth > bound) return false;
    // The worths obey the recurrence too, so after two that are not positive they only fall.
    if (std::exchange(was_low, worth <= 0) && worth <= 0) return true;
    last = numeration.factor() * last + std::exchange(next, numeration.is_ostrowski() ? last : 0);
  }
  return false;
}

}  // namespace

Word word_of(std::span<const Int128> numbers, const Numeration& numeration) {
  Word word;  // lowest first
  Letter weight = 1;
  for (const Int128 number : numbers) {
    const Digits digits = numeration.digits_of(number);
    word.resize(std::max(word.size(), digits.size()));
    for (std::size_t place = 0; place < digits.size(); ++place)
      word[place] += weight * digits[digits.size() - 1 - place];
    weight *= numeration.radix();
  }
  std::ranges::reverse(word);
  return word;
}

std::optional<std::vector<Int128>> numbers_in(std::span<const Letter> word, std::size_t tracks,
                                              const Numeration& numeration) {
  std::vector<Int128> numbers;
  Digits digits(word.size());
  for (Letter weight = 1; numbers.size() < tracks; weight *= numeration.radix()) {
    std::ranges::transform(word, digits.begin(),
                           [&](Letter each) { return each / weight % numeration.radix(); });
    const std::optional<Int128> number = numeration.number_of(digits);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

template <class Key, class Step, class Accepts>
Automaton Relations::made(std::size_t tracks, const Key& start, const Step& step,
                          const Accepts& accepts) const {
  return of_numbers_only(explored(numeration_.radix(), tracks, start, step, accepts, budget_));
}

Automaton Relations::of_numbers_only(Automaton automaton) const {
  if (!numeration_.is_ostrowski()) return automaton;
  enum class Seen { free, largest, invalid };
  const Automaton is_number = explored(
      numeration_.radix(), 1, Seen::free,
      [&](Seen seen, const Digits& digit) {
        if (seen == Seen::invalid || (seen == Seen::largest && digit[0] != 0)) return Seen::invalid;
        return digit[0] == numeration_.factor() ? Seen::largest : Seen::free;
      },
      [&](Seen seen) {
        return seen == Seen::free ||
               (seen == Seen::largest && numeration_.place_below_lowest() > 0);
      },
      budget_);
  for (const Track track : Tracks(automaton.tracks)) {
    automaton = product(
        automaton, on_tracks(is_number, {track}, budget_),
        [](int label, int is_valid) { return label * is_valid; }, budget_);
  }
  return automaton;
}

Automaton Relations::linear(const std::vector<Int128>& factors, Int128 constant,
                            bool is_equation) const {
  using Fate = Worth::Fate;
  // The digits still to come are worth less than one of the last place, in each track.
  Int128 most_added = 0;
  Int128 most_taken = 0;
  for (const Int128 factor : factors)
    (factor > 0 ? most_added : most_taken) += std::max(factor, -factor);
  std::map<Worth, Worth> settled;
  const auto step = [&](const Worth& worth, const Digits& digits) {
    if (worth.fate != Fate::open) return worth;
    Worth next{Fate::open, worth.of_last * numeration_.factor() + worth.of_next,
               numeration_.is_ostrowski() ? worth.of_last : 0};
    for (std::size_t track = 0; track < digits.size(); ++track)
      next.of_last += static_cast<std::int64_t>(factors[track]) * digits[track];
    const auto [known, is_new] = settled.try_emplace(next, next);
    if (!is_new) return known->second;
    if (stays_at_most(most_taken - next.of_last, -next.of_next, constant + most_taken - 1,
                      numeration_))
      known->second = {Fate::fails};
    if (stays_at_most(next.of_last + most_added, next.of_next,
                      most_added - constant - (is_equation ? 1 : 0), numeration_))
      known->second = {is_equation ? Fate::fails : Fate::holds};
    return known->second;
  };
  return made(factors.size(), Worth{}, step, [&](const Worth& worth) {
    const Int128 sum =
        constant + worth.of_last + Int128{worth.of_next} * numeration_.place_below_lowest();
    return worth.fate == Fate::open ? sum == 0 || (sum < 0 && !is_equation)
                                    : worth.fate == Fate::holds;
  });
}

Automaton Relations::one_of(const std::vector<Int128>& members) const {
  std::set<Digits> words;
  for (const Int128 member : members) words.insert(numeration_.digits_of(member));
  const Digits none{-1};
  const auto step = [&](Digits read, const Digits& digit) {
    if (read.empty() && digit[0] == 0) return read;
    read.push_back(digit[0]);
    const auto found = words.lower_bound(read);
    const bool goes_on =
        found != words.end() && std::ranges::mismatch(read, *found).in1 == read.end();
    return goes_on ? read : none;
  };
  return made(1, Digits(), step, [&](const Digits& read) { return words.contains(read); });
}

Automaton Relations::digit_by_digit(int (*combine)(int, int)) const {
  return made(
      3, true, [&](bool holds, const Digits& x) { return holds && x[2] == combine(x[0], x[1]); },
      [](bool holds) { return holds; });
}

Automaton Relations::is_place() const {
  return made(
      1, 0, [](int sum, const Digits& x) { return std::min(sum + x[0], 2); },
      [](int sum) { return sum == 1; });
}

Automaton Relations::highest_place() const {
  enum class Seen { zeros, match, mismatch };
  const auto step = [](Seen seen, const Digits& x) {
    const bool is_first = seen == Seen::zeros && x[0] != 0;
    return x[1] != (is_first ? 1 : 0) ? Seen::mismatch : is_first ? Seen::match : seen;
  };
  return made(2, Seen::zeros, step, [](Seen seen) { return seen == Seen::match; });
}

Automaton Relations::lowest_place() const {
  enum class Seen { zeros, digits, match, mismatch };
  const auto step = [](Seen seen, const Digits& x) {
    if (seen == Seen::mismatch || (x[0] == 0 && x[1] == 0)) return seen;
    if (seen == Seen::match || x[0] == 0 || x[1] > 1) return Seen::mismatch;
    return x[1] == 1 ? Seen::match : Seen::digits;
  };
  return made(2, Seen::zeros, step,
              [](Seen seen) { return seen == Seen::zeros || seen == Seen::match; });
}

// The key is how many places have been read since `x2` began to copy `x0`, up to that of `x1`.
Automaton Relations::digits_below(int places_above) const {
  using Guesses = std::set<int>;
  const int past = places_above + 1;
  const auto step = [&](const Guesses& guesses, const Digits& x) {
    Guesses next;
    for (const int copied : guesses) {
      if (copied == 0 && x[2] == 0 && x[1] == 0) next.insert(0);
      if (copied == 0 && x[2] == 0 && x[1] == 1 && places_above == 0) next.insert(past);
      if (x[2] != x[0]) continue;
      if (copied == past && x[1] == 0) next.insert(past);
      if (copied < places_above && x[1] == (copied + 1 == places_above ? 1 : 0))
        next.insert(copied + 1 == places_above ? past : copied + 1);
    }
    return next;
  };
  // Copying may have begun among the leading zeros.
  Guesses start{0};
  for (int copied = 1; copied < places_above; ++copied) start.insert(copied);
  return made(3, start, step, [&](const Guesses& guesses) { return guesses.contains(past); });
}

Automaton Relations::has_digit(int digit) const {
  enum class Seen { zeros, others, match };
  const auto step = [&](Seen seen, const Digits& x) {
    if (seen == Seen::match || (seen == Seen::zeros && x[0] == 0)) return seen;
    return x[0] == digit ? Seen::match : Seen::others;
  };
  return made(1, Seen::zeros, step, [&](Seen seen) {
    return seen == Seen::match || (seen == Seen::zeros && digit == 0);
  });
}

Automaton Relations::shifted() const {
  return made(
      2, 0, [](int owed, const Digits& x) { return owed == x[0] ? x[1] : -1; },
      [](int owed) { return owed == 0; });
}

// The errors of the places alternate in sign and shrink, so the lowest digit's outweighs the rest.
Automaton Relations::shift_overshoots() const {
  constexpr int kNoDigit = -1;
  return made(
      1, kNoDigit,
      [](int zeros, const Digits& x) {
        return x[0] != 0 ? 0 : zeros == kNoDigit ? zeros : 1 - zeros;
      },
      [&](int zeros) { return zeros == 1 - numeration_.place_below_lowest(); });
}

}  // namespace referee::patterns::automata
