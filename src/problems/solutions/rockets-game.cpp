// Rocket's Game (TOJ 2242). Merge sort counts the grid's inversions by rows and by columns, and the
// player who reads fewer wins.

#include <algorithm>
#include <cstdio>
#include <vector>

// Sorts the values, and counts the pairs that stood with the larger first.
long long sort_and_count(std::vector<long long>& values) {
  const std::size_t count = values.size();
  std::vector<long long> merged(count);
  long long inversions = 0;
  for (std::size_t run = 1; run < count; run *= 2) {
    for (std::size_t begin = 0; begin < count; begin += 2 * run) {
      const std::size_t middle = std::min(begin + run, count);
      const std::size_t end = std::min(middle + run, count);
      std::size_t left = begin;
      std::size_t right = middle;
      for (std::size_t at = begin; at < end; ++at) {
        if (right == end || (left < middle && values[left] <= values[right])) {
          merged[at] = values[left++];
        } else {
          // It passes every value that still waits in the left run.
          inversions += static_cast<long long>(middle - left);
          merged[at] = values[right++];
        }
      }
    }
    values.swap(merged);
  }
  return inversions;
}

int main() {
  std::size_t side = 0;
  int die = 0;
  for (bool is_first = true; std::scanf("%zu %d", &side, &die) == 2; is_first = false) {
    std::vector<long long> by_rows(side * side);
    std::vector<long long> by_columns(side * side);
    for (std::size_t row = 0; row < side; ++row) {
      for (std::size_t column = 0; column < side; ++column) {
        if (std::scanf("%lld", &by_rows[row * side + column]) != 1) return 1;
        by_columns[column * side + row] = by_rows[row * side + column];
      }
    }
    const long long chhot = sort_and_count(die % 2 == 1 ? by_rows : by_columns);
    const long long kandy = sort_and_count(die % 2 == 1 ? by_columns : by_rows);
    if (!is_first) std::puts("");
    if (chhot == kandy) {
      std::puts("Chhot and Kandy will try again");
    } else {
      std::printf("%s wins the Rocket's Game\n", chhot < kandy ? "Chhot" : "Kandy");
    }
  }
}
