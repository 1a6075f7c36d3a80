#include <iostream>

const char* solve() {
  int n, l, r;
  std::cin >> n >> l >> r;
  long long period = l + r;
  int x = 0;
  for (int i = 0; i < n; i++) {
    int pile;
    std::cin >> pile;
    x ^= pile % period / l;
  }
  return x != 0 ? "First" : "Second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
