#pragma once

#include "patterns/question.hpp"
#include "patterns/synthesis/task.hpp"

namespace referee::patterns {

/// Guesses that the runs of one item in a word or a list are games of their own, as they are on a
/// strip that play cuts up. If the examples agree, it works out a run's Grundy value from those of
/// shorter runs, far beyond what search reaches, and finds a formula for that. Null otherwise.
[[nodiscard]] synthesis::Term guess_by_runs(const Question& question, const synthesis::Task& task);

}  // namespace referee::patterns
