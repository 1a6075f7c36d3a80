#include <iostream>

int solve() {
  int n, m;
  std::cin >> n >> m;
  if (m == 1) return 2;
  return n % 2 == 0 ? 2 : 1;
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
