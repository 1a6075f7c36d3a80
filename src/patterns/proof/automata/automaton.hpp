#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "rules/budget.hpp"

// Automata that read several numbers side by side, highest digit first. Whatever would grow past
// the sizes here throws OutOfBudget.
namespace referee::patterns::automata {

/// Names one of the numbers.
using Track = int;
using Tracks = std::vector<Track>;
/// A digit of each track. The first track's is the lowest digit of the letter.
using Letter = std::uint32_t;
using Word = std::vector<Letter>;
using StateId = std::uint32_t;

/// Each value needs an automaton of its own.
inline constexpr int kLargestGrundyValue = 15;

/// Deterministic and complete. It starts in state 0, which leading zeros do not leave.
struct Automaton {
  int radix = 2;
  Tracks tracks;              ///< ascending
  std::vector<StateId> next;  ///< by state and then by letter
  std::vector<int> labels;    ///< of the states; 0 rejects

  [[nodiscard]] std::size_t letters() const { return next.size() / labels.size(); }
  [[nodiscard]] StateId after(StateId state, Letter letter) const {
    return next[state * letters() + letter];
  }
  [[nodiscard]] StateId after(std::span<const Letter> word) const;
  [[nodiscard]] std::vector<std::size_t> accepting() const {
    std::vector<std::size_t> states;
    for (std::size_t state = 0; state < labels.size(); ++state) {
      if (labels[state] != 0) states.push_back(state);
    }
    return states;
  }
  [[nodiscard]] int label_of(std::span<const Letter> word) const { return labels[after(word)]; }
  /// Whether it rejects and no letter leaves it.
  [[nodiscard]] bool is_dead(StateId state) const;
};

[[nodiscard]] std::size_t count_letters(int radix, std::size_t tracks);
[[nodiscard]] std::vector<int> digits_in(Letter letter, int radix, std::size_t tracks);

/// The least automaton with the same labels, numbered in breadth-first order.
[[nodiscard]] Automaton minimised(const Automaton& automaton, rules::Budget& budget);

/// Its first track becomes `tracks[0]`, and so on. They may repeat.
[[nodiscard]] Automaton on_tracks(const Automaton& automaton, const Tracks& tracks,
                                  rules::Budget& budget);
/// Reads the tracks of both, and labels a word by `combine` of their labels.
[[nodiscard]] Automaton product(const Automaton& one, const Automaton& other,
                                int (*combine)(int, int), rules::Budget& budget);
/// Accepts where some value of that track is accepted, however long it is.
[[nodiscard]] Automaton without_track(const Automaton& automaton, Track track,
                                      rules::Budget& budget);
/// Accepts what has that label.
[[nodiscard]] Automaton with_label(Automaton automaton, int label, rules::Budget& budget);

[[nodiscard]] std::optional<Word> shortest_accepted(const Automaton& automaton);

/// Call it as the arrows of each state are made.
void make_room_for_state(Automaton& growing, std::size_t letters, rules::Budget& budget);

/// The automaton whose states are the keys that `step` reaches, on the tracks 0, 1, and so on.
/// `step` takes a key and a digit for each track.
template <class Key, class Step, class Label>
[[nodiscard]] Automaton explored(int radix, std::size_t tracks, const Key& start, const Step& step,
                                 const Label& label, rules::Budget& budget) {
  Automaton made{radix};
  for (std::size_t track = 0; track < tracks; ++track)
    made.tracks.push_back(static_cast<Track>(track));
  std::vector<std::vector<int>> letters(count_letters(radix, tracks));
  for (Letter letter = 0; letter < letters.size(); ++letter)
    letters[letter] = digits_in(letter, radix, tracks);
  std::vector<Key> keys{start};
  std::map<Key, StateId> numbers{{start, 0}};
  for (std::size_t state = 0; state < keys.size(); ++state) {
    make_room_for_state(made, letters.size(), budget);
    budget.spend(8 * letters.size());
    const Key key = keys[state];
    made.labels.push_back(label(key));
    for (const std::vector<int>& digits : letters) {
      const auto [found, is_new] = numbers.try_emplace(step(key, digits), keys.size());
      if (is_new) keys.push_back(found->first);
      made.next.push_back(found->second);
    }
  }
  return minimised(made, budget);
}

}  // namespace referee::patterns::automata
