#include <iostream>

int grundy(int x, int k) {
  if (k % 2 == 0) return x <= 2 ? x : 1 - x % 2;
  if (x < 5) return x == 4 ? 2 : x % 2;
  if (x % 2 == 1) return 0;
  return grundy(x / 2, k) == 1 ? 2 : 1;
}

const char* solve() {
  int n, k;
  std::cin >> n >> k;
  int all = 0;
  while (n--) {
    int pile;
    std::cin >> pile;
    all ^= grundy(pile, k);
  }
  return all != 0 ? "Kevin" : "Nicky";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
