#include <iostream>

const char* solve() {
  int n, x;
  std::cin >> n >> x;
  int degree = 0;
  for (int i = 1; i < n; i++) {
    int u, v;
    std::cin >> u >> v;
    degree += u == x || v == x;
  }
  if (degree <= 1) return "Ayush";
  return n % 2 == 0 ? "Ayush" : "Ashish";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
