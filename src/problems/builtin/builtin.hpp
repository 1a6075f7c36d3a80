#pragma once

#include <array>
#include <memory>
#include <utility>

#include "problems/problem.hpp"

namespace referee::problems {

template <class... Kinds>
[[nodiscard]] Problems problems_of(std::unique_ptr<Kinds>... each) {
  Problems problems;
  (problems.push_back(std::move(each)), ...);
  return problems;
}

// Each file of this folder gives the problems that share one algorithm.
[[nodiscard]] Problems rockets_game_problems();
[[nodiscard]] Problems inversion_problems();
[[nodiscard]] Problems alice_game_problems();
[[nodiscard]] Problems board_folding_problems();
[[nodiscard]] Problems multiplication_problems();

inline constexpr std::array kBuiltInProblems{rockets_game_problems, inversion_problems,
                                             alice_game_problems, board_folding_problems,
                                             multiplication_problems};

}  // namespace referee::problems
