#include <iostream>

const char* solve() {
  int n;
  std::cin >> n;
  int x = 0;
  int largest = 0;
  for (int i = 0; i < n; i++) {
    int pile;
    std::cin >> pile;
    x ^= pile;
    if (pile > largest) largest = pile;
  }
  if (largest == 1) return n % 2 == 0 ? "First" : "Second";
  return x != 0 ? "First" : "Second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
