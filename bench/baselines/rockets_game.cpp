// Rocket's Game with scanf and merge sort.
#include <cstdio>

#include "inversions.hpp"

int rows[40000], cols[40000], tmp[40000];

int main() {
  int n = 0, m = 0;
  for (bool first = true; std::scanf("%d %d", &n, &m) == 2; first = false) {
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) {
        if (std::scanf("%d", &rows[i * n + j]) != 1) return 1;
        cols[j * n + i] = rows[i * n + j];
      }
    }
    const int cells = n * n;
    const auto a = referee::bench::merge_sort(rows, tmp, cells);
    const auto b = referee::bench::merge_sort(cols, tmp, cells);
    if (!first) std::puts("");
    if (a == b) {
      std::puts("Chhot and Kandy will try again");
    } else {
      std::puts((a < b) == (m % 2 == 1) ? "Chhot wins the Rocket's Game"
                                        : "Kandy wins the Rocket's Game");
    }
  }
}
