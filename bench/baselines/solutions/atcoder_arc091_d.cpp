#include <iostream>

int grundy(int x, int k) {
  while (x % k != 0) {
    if (x < k) return 0;
    int step = x / k + 1;
    x -= (x % k + step - 1) / step * step;
  }
  return x / k;
}

const char* solve() {
  int n;
  std::cin >> n;
  int all = 0;
  while (n--) {
    int x, k;
    std::cin >> x >> k;
    all ^= grundy(x, k);
  }
  return all != 0 ? "Takahashi" : "Aoki";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
