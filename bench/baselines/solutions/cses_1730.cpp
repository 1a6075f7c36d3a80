#include <iostream>

const char* solve() {
  int n;
  std::cin >> n;
  int x = 0;
  for (int i = 0; i < n; i++) {
    int heap;
    std::cin >> heap;
    x ^= heap;
  }
  return x != 0 ? "first" : "second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
