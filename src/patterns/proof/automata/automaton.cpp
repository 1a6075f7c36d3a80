#include "patterns/proof/automata/automaton.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/types/span.h>

#include <algorithm>
#include <deque>
#include <ranges>

namespace referee::patterns::automata {
namespace {

constexpr std::size_t kMostLetters = 1 << 14;
constexpr std::size_t kMostArrows = 1 << 25;
constexpr std::size_t kMostStates = 1 << 17;

/// For each letter over `all`, the letter that has the digits of those tracks.
std::vector<Letter> letters_seen_by(const Tracks& tracks, const Tracks& all, int radix) {
  std::vector<Letter> seen{0};
  seen.reserve(count_letters(radix, all.size()));
  for (const Track track : all) {
    Letter weight = 0;
    for (const Track each : std::views::reverse(tracks))
      weight = weight * radix + (each == track ? 1 : 0);
    for (std::size_t index = 0, end = seen.size() * (radix - 1); index < end; ++index)
      seen.push_back(seen[index] + weight);
  }
  return seen;
}

Tracks as_set(Tracks tracks) {
  std::ranges::sort(tracks);
  tracks.erase(std::ranges::unique(tracks).begin(), tracks.end());
  return tracks;
}

/// Moore's refinement: the class of each state.
std::vector<StateId> classes_of(const Automaton& automaton, rules::Budget& budget) {
  const std::size_t letters = automaton.letters();
  const std::size_t states = automaton.labels.size();
  std::vector<StateId> classes(automaton.labels.begin(), automaton.labels.end());
  std::vector<StateId> signatures;
  budget.make_room(signatures, states * (letters + 1));
  signatures.resize(states * (letters + 1));
  absl::flat_hash_map<absl::Span<const StateId>, StateId> numbers;
  for (std::size_t count = 0; count != numbers.size() || count == 0;) {
    budget.spend(states * (10 + letters / 2));
    count = numbers.size();
    numbers.clear();
    StateId* signature = signatures.data();
    for (std::size_t state = 0, arrow = 0; state < states; ++state) {
      *signature++ = classes[state];
      for (Letter letter = 0; letter < letters; ++letter)
        *signature++ = classes[automaton.next[arrow++]];
    }
    for (std::size_t state = 0; state < states; ++state) {
      const absl::Span<const StateId> own(&signatures[state * (letters + 1)], letters + 1);
      classes[state] = numbers.try_emplace(own, numbers.size()).first->second;
    }
  }
  return classes;
}

}  // namespace

StateId Automaton::after(std::span<const Letter> word) const {
  StateId state = 0;
  for (const Letter letter : word) state = after(state, letter);
  return state;
}

bool Automaton::is_dead(StateId state) const {
  const auto arrows = std::span(next).subspan(state * letters(), letters());
  return labels[state] == 0 && std::ranges::count(arrows, state) == std::ssize(arrows);
}

std::size_t count_letters(int radix, std::size_t tracks) {
  std::size_t letters = 1;
  for (; tracks > 0; --tracks) {
    letters *= radix;
    if (letters > kMostLetters)
      throw rules::OutOfBudget("an automaton would read too many numbers");
  }
  return letters;
}

std::vector<int> digits_in(Letter letter, int radix, std::size_t tracks) {
  std::vector<int> digits(tracks);
  for (int& digit : digits) digit = static_cast<int>(std::exchange(letter, letter / radix) % radix);
  return digits;
}

void make_room_for_state(Automaton& growing, std::size_t letters, rules::Budget& budget) {
  if (growing.next.size() > kMostArrows || growing.labels.size() > kMostStates)
    throw rules::OutOfBudget("an automaton would have too many states");
  budget.make_room(growing.next, letters);
}

Automaton minimised(const Automaton& automaton, rules::Budget& budget) {
  constexpr StateId kUnseen = UINT32_MAX;
  const std::vector<StateId> classes = classes_of(automaton, budget);
  const std::size_t letters = automaton.letters();
  Automaton least{automaton.radix, automaton.tracks};
  std::vector<StateId> numbers(classes.size(), kUnseen);
  std::vector<StateId> members{0};
  numbers[classes[0]] = 0;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const StateId member = members[index];
    least.labels.push_back(automaton.labels[member]);
    for (const StateId target : std::span(automaton.next).subspan(member * letters, letters)) {
      StateId& number = numbers[classes[target]];
      if (number == kUnseen) {
        number = static_cast<StateId>(members.size());
        members.push_back(target);
      }
      least.next.push_back(number);
    }
  }
  return least;
}

Automaton on_tracks(const Automaton& automaton, const Tracks& tracks, rules::Budget& budget) {
  Automaton moved{automaton.radix, as_set(tracks), {}, automaton.labels};
  const std::vector<Letter> seen = letters_seen_by(tracks, moved.tracks, moved.radix);
  const std::size_t letters = automaton.letters();
  budget.spend(automaton.next.size() / 2);
  moved.next.reserve(moved.labels.size() * seen.size());
  for (std::size_t state = 0; state < moved.labels.size(); ++state) {
    for (const Letter letter : seen) moved.next.push_back(automaton.next[state * letters + letter]);
  }
  return moved.tracks.size() < tracks.size() ? minimised(moved, budget) : moved;
}

Automaton product(const Automaton& one, const Automaton& other, int (*combine)(int, int),
                  rules::Budget& budget) {
  Tracks all = one.tracks;
  all.insert(all.end(), other.tracks.begin(), other.tracks.end());
  Automaton made{one.radix, as_set(std::move(all))};
  const std::vector<Letter> seen_by_one = letters_seen_by(one.tracks, made.tracks, made.radix);
  const std::vector<Letter> seen_by_other = letters_seen_by(other.tracks, made.tracks, made.radix);
  std::vector<std::pair<StateId, StateId>> pairs{{0, 0}};
  absl::flat_hash_map<std::pair<StateId, StateId>, StateId> numbers{{{0, 0}, 0}};
  for (std::size_t state = 0; state < pairs.size(); ++state) {
    make_room_for_state(made, seen_by_one.size(), budget);
    budget.spend(10 + 2 * seen_by_one.size());
    const auto [first, second] = pairs[state];
    made.labels.push_back(combine(one.labels[first], other.labels[second]));
    const StateId* const from_first = &one.next[first * one.letters()];
    const StateId* const from_second = &other.next[second * other.letters()];
    for (Letter letter = 0; letter < seen_by_one.size(); ++letter) {
      const auto [found, is_new] = numbers.try_emplace(
          {from_first[seen_by_one[letter]], from_second[seen_by_other[letter]]}, pairs.size());
      if (is_new) pairs.push_back(found->first);
      made.next.push_back(found->second);
    }
  }
  return minimised(made, budget);
}

Automaton without_track(const Automaton& automaton, Track track, rules::Budget& budget) {
  Automaton made{automaton.radix, automaton.tracks};
  if (std::erase(made.tracks, track) == 0) return automaton;
  const std::size_t letters = automaton.letters();
  std::vector<std::vector<Letter>> stands_for(letters / made.radix);
  Letter whole = 0;
  for (const Letter rest : letters_seen_by(made.tracks, automaton.tracks, made.radix))
    stands_for[rest].push_back(whole++);
  std::vector<char> is_left_out(automaton.labels.size());
  for (StateId state = 0; state < is_left_out.size(); ++state)
    is_left_out[state] = automaton.is_dead(state) ? 1 : 0;

  using Set = std::vector<StateId>;
  const auto add_targets = [&](StateId state, Letter letter, Set& set) {
    for (const Letter each : stands_for[letter]) {
      const StateId target = automaton.next[state * letters + each];
      if (std::exchange(is_left_out[target], 1) == 0) set.push_back(target);
    }
  };
  const auto close = [&](Set& set) {
    for (const StateId state : set) is_left_out[state] = 0;
    std::ranges::sort(set);
  };
  // The track may have digits above the highest of the others.
  std::deque<Set> sets(1);
  add_targets(0, 0, sets[0]);
  for (std::size_t index = 0; index < sets[0].size(); ++index)
    add_targets(sets[0][index], 0, sets[0]);
  close(sets[0]);

  absl::flat_hash_map<absl::Span<const StateId>, StateId> numbers{{sets[0], 0}};
  Set targets;
  for (std::size_t state = 0; state < sets.size(); ++state) {
    make_room_for_state(made, stands_for.size(), budget);
    budget.spend(letters * (4 + sets[state].size()));
    const auto accepts = [&](StateId each) { return automaton.labels[each] != 0; };
    made.labels.push_back(std::ranges::any_of(sets[state], accepts) ? 1 : 0);
    for (Letter letter = 0; letter < stands_for.size(); ++letter) {
      targets.clear();
      for (const StateId each : sets[state]) add_targets(each, letter, targets);
      close(targets);
      auto found = numbers.find(targets);
      if (found == numbers.end())
        found = numbers.emplace(sets.emplace_back(targets), numbers.size()).first;
      made.next.push_back(found->second);
    }
  }
  return minimised(made, budget);
}

Automaton with_label(Automaton automaton, int label, rules::Budget& budget) {
  for (int& each : automaton.labels) each = each == label ? 1 : 0;
  return minimised(automaton, budget);
}

std::optional<Word> shortest_accepted(const Automaton& automaton) {
  std::vector<std::optional<Word>> words(automaton.labels.size());
  words[0].emplace();
  for (std::deque<StateId> queue{0}; !queue.empty(); queue.pop_front()) {
    const StateId state = queue.front();
    if (automaton.labels[state] != 0) return words[state];
    for (Letter letter = 0, letters = static_cast<Letter>(automaton.letters()); letter < letters;
         ++letter) {
      const StateId target = automaton.next[std::size_t{state} * letters + letter];
      if (words[target]) continue;
      (words[target] = words[state])->push_back(letter);
      queue.push_back(target);
    }
  }
  return std::nullopt;
}

}  // namespace referee::patterns::automata
