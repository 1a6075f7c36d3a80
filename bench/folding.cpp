#include <random>
#include <referee/folding.hpp>
#include <string>
#include <utility>

#include "baselines/folding.hpp"
#include "ratio.hpp"

namespace {

using namespace referee::bench;

std::string sheet(std::size_t rows, std::size_t columns, unsigned colours) {
  std::mt19937 random(1);
  std::string cells(rows * columns, '0');
  if (colours == 1) return cells;
  for (char& cell : cells) cell = static_cast<char>('0' + random() % colours);
  return cells;
}

std::function<std::uint64_t()> folding(std::size_t rows, std::size_t columns, unsigned colours) {
  return [=, cells = sheet(rows, columns, colours)] {
    return referee::SheetFolding(cells, rows, columns).rectangles();
  };
}

void compare_with_search(const std::string& name, Target target, unsigned colours) {
  compare(name, target, [=] {
    return Contest{[cells = sheet(250, 250, colours)] { return fold_by_search(cells, 250, 250); },
                   folding(250, 250, colours)};
  });
}

using Size = std::pair<std::size_t, std::size_t>;

void compare_sizes(const std::string& name, Size large, Size small, unsigned colours) {
  compare(name, at_most(13), [=] {
    return Contest{.baseline = folding(large.first, large.second, colours),
                   .ours = folding(small.first, small.second, colours),
                   .answers_must_match = false};
  });
}

}  // namespace

int main(int argc, char** argv) {
  compare_with_search("250 x 250, one colour, against the search", at_least(100), 1);
  compare_with_search("250 x 250, random, against the search", kNoTarget, 2);
  // A square of one colour runs at the speed of memory, so both of its sizes are chosen past the
  // cache.
  compare_sizes("10^8 cells against 10^7, one row, one colour", {1, 100'000'000}, {1, 10'000'000},
                1);
  compare_sizes("10^8 cells against 10^7, one row, random", {1, 100'000'000}, {1, 10'000'000}, 2);
  compare_sizes("10^8 cells against 10^7, square, random", {10'000, 10'000}, {3162, 3162}, 2);
  compare_sizes("10^9 cells against 10^8, square, one colour", {31'623, 31'623}, {10'000, 10'000},
                1);
  return run(argc, argv);
}
