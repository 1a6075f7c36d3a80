#include "patterns/proof/automata/decider.hpp"

#include <algorithm>

#include "patterns/proof/theorem.hpp"

namespace referee::patterns::automata {

const Automaton& Decider::automaton_of(const Sentence& sentence) {
  const auto known = built_.find(sentence);
  return known != built_.end() ? known->second
                               : built_.emplace(sentence, build(*sentence)).first->second;
}

Automaton Decider::automaton_of(const Sentence& sentence, const Tracks& tracks) {
  const Automaton all{numeration_.radix(),
                      tracks,
                      std::vector<StateId>(count_letters(numeration_.radix(), tracks.size())),
                      {1}};
  return product(
      automaton_of(sentence), relations_.of_numbers_only(all),
      [](int one, int other) { return one & other; }, budget_);
}

std::optional<std::vector<Int128>> Decider::example_of(const Sentence& sentence,
                                                       const Tracks& tracks) {
  const Automaton& automaton = automaton_of(sentence);
  const std::optional<Word> word = shortest_accepted(automaton);
  if (!word) return std::nullopt;
  const auto read = numbers_in(*word, automaton.tracks.size(), numeration_);
  if (!read) throw Inexpressible();
  std::vector<Int128> values(tracks.size());
  for (std::size_t index = 0; index < tracks.size(); ++index) {
    const auto found = std::ranges::find(automaton.tracks, tracks[index]);
    if (found != automaton.tracks.end()) values[index] = (*read)[found - automaton.tracks.begin()];
  }
  return values;
}

Automaton Decider::build_call(const Node& node) {
  const Predicate& called = *node.predicate;
  if (called.literal) return on_tracks(relations_.one_of({*called.literal}), node.tracks, budget_);
  const Automaton& meaning = called.machine ? *called.machine : automaton_of(called.body);
  Tracks arguments;
  for (const Track parameter : meaning.tracks)
    arguments.push_back(node.tracks.at(std::ranges::find(called.parameters, parameter) -
                                       called.parameters.begin()));
  return on_tracks(meaning, arguments, budget_);
}

Automaton Decider::build_junction(const Node& node) {
  const bool is_conjunction = node.connective == Connective::conjunction;
  Automaton all{numeration_.radix(), {}, {0}, {is_conjunction ? 1 : 0}};
  for (std::vector<Sentence> left = node.operands;
       !left.empty() && !(is_conjunction && all.is_dead(0));) {
    // Letters are dearer than states, and an atom may show that the rest is not needed.
    const auto next = std::ranges::min_element(left, {}, [&](const Sentence& each) {
      return std::pair(
          std::ranges::count_if(
              each->free,
              [&](Track track) { return !std::ranges::binary_search(all.tracks, track); }),
          each->pinned.size());
    });
    all = product(
        all, automaton_of(*next),
        is_conjunction ? +[](int one, int other) { return one & other; }
                       : +[](int one, int other) { return one | other; },
        budget_);
    left.erase(next);
  }
  if (all.is_dead(0)) return {numeration_.radix(), {}, {0}, {0}};
  return is_conjunction ? all : relations_.of_numbers_only(std::move(all));
}

Automaton Decider::build(const Node& node) {
  switch (node.connective) {
    case Connective::at_most_zero:
    case Connective::zero: {
      std::vector<Int128> factors;
      factors.reserve(node.free.size());
      for (const auto& [track, factor] : node.sum.factors) factors.push_back(factor);
      const bool is_equation = node.connective == Connective::zero;
      const std::tuple key(factors, node.sum.constant, is_equation);
      if (!linear_.contains(key))
        linear_.emplace(key, relations_.linear(factors, node.sum.constant, is_equation));
      return on_tracks(linear_.at(key), node.free, budget_);
    }
    case Connective::call:
      return build_call(node);
    case Connective::negation:
      return relations_.of_numbers_only(with_label(automaton_of(node.operands[0]), 0, budget_));
    case Connective::existence:
      return without_track(automaton_of(node.operands[0]), node.tracks[0], budget_);
    case Connective::conjunction:
    case Connective::disjunction:
      break;
  }
  return build_junction(node);
}

}  // namespace referee::patterns::automata
