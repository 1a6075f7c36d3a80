#include <algorithm>
#include <iostream>

const char* solve() {
  int n, m;
  std::cin >> n >> m;
  bool row[55] = {};
  bool column[55] = {};
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) {
      int cell;
      std::cin >> cell;
      if (cell) row[i] = column[j] = true;
    }
  }
  int rows = 0;
  int columns = 0;
  for (int i = 0; i < n; i++) rows += !row[i];
  for (int j = 0; j < m; j++) columns += !column[j];
  return std::min(rows, columns) % 2 ? "Ashish" : "Vivek";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
