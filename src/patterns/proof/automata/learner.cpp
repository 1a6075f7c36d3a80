#include "patterns/proof/automata/learner.hpp"

#include <numeric>

namespace referee::patterns::automata {

Learner::Learner(int radix, std::size_t tracks, std::size_t most_states, Teacher teacher)
    : letters_(count_letters(radix, tracks)),
      most_states_(most_states),
      teacher_(std::move(teacher)),
      forks_{{Word()}},
      guess_{radix, Tracks(tracks)} {
  std::iota(guess_.tracks.begin(), guess_.tracks.end(), 0);
  std::ignore = sifted({}, 0);
  complete();
}

int Learner::label_after(Word start, std::span<const Letter> rest) const {
  start.insert(start.end(), rest.begin(), rest.end());
  return teacher_(start);
}

std::size_t Learner::new_leaf(Word access) {
  if (access_.size() == most_states_) throw rules::OutOfBudget("no small automaton was learned");
  guess_.labels.push_back(teacher_(access));
  forks_.push_back({.state = static_cast<StateId>(access_.size())});
  access_.push_back(std::move(access));
  targets_.resize(targets_.size() + letters_);
  return forks_.size() - 1;
}

std::size_t Learner::sifted(const Word& word, std::size_t fork) {
  while (forks_[fork].suffix) {
    const int label = label_after(word, *forks_[fork].suffix);
    if (!forks_[fork].by_label.contains(label)) {
      const std::size_t leaf = new_leaf(word);
      forks_[fork].by_label[label] = leaf;
    }
    fork = forks_[fork].by_label[label];
  }
  return fork;
}

void Learner::complete() {
  guess_.next.clear();
  for (std::size_t arrow = 0; arrow < targets_.size(); ++arrow) {
    if (forks_[targets_[arrow]].suffix) {
      Word word = access_[arrow / letters_];
      word.push_back(static_cast<Letter>(arrow % letters_));
      const std::size_t leaf = sifted(word, targets_[arrow]);
      targets_[arrow] = leaf;
    }
    guess_.next.push_back(forks_[targets_[arrow]].state);
  }
}

bool Learner::mend(const Word& word) {
  const int right = teacher_(word);
  const bool was_wrong = guess_.label_of(word) != right;
  while (guess_.label_of(word) != right) {
    // With its start replaced by that of the same state, the word keeps its label at `low` and has
    // lost it at `high`.
    const std::span<const Letter> letters(word);
    const auto label_from = [&](std::size_t cut) {
      return label_after(access_[guess_.after(letters.first(cut))], letters.subspan(cut));
    };
    std::size_t low = 0;
    for (std::size_t high = word.size(); high - low > 1;) {
      const std::size_t middle = std::midpoint(low, high);
      (label_from(middle) == right ? low : high) = middle;
    }
    const StateId from = guess_.after(letters.first(low));
    const std::size_t fork = targets_[from * letters_ + word[low]];
    const Word suffix(word.begin() + static_cast<std::ptrdiff_t>(low) + 1, word.end());
    forks_.push_back({.state = forks_[fork].state});
    forks_[fork] = {suffix, {{label_from(low + 1), forks_.size() - 1}}};
    complete();
  }
  return was_wrong;
}

}  // namespace referee::patterns::automata
