#include <iostream>

int heaps[200005];

const char* solve() {
  int n;
  std::cin >> n;
  for (int i = 0; i < n; i++) std::cin >> heaps[i];
  int x = 0;
  for (int i = 0; i < n; i++) x ^= heaps[i] % 4;
  return x > 0 ? "first" : "second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
