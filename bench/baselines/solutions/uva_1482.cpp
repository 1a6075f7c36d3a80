#include <iostream>

long long grundy(long long x) {
  return x % 2 == 0 ? x / 2 : grundy(x / 2);
}

const char* solve() {
  int n;
  std::cin >> n;
  long long all = 0;
  for (int i = 0; i < n; i++) {
    long long pile;
    std::cin >> pile;
    all ^= grundy(pile);
  }
  return all != 0 ? "YES" : "NO";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
