#include <iostream>

int a[100005];

const char* solve() {
  int n;
  std::cin >> n;
  int all = 0;
  for (int i = 0; i < n; i++) {
    std::cin >> a[i];
    all ^= a[i];
  }
  if (all == 0) return "DRAW";
  int bit = 29;
  while (!(all >> bit & 1)) bit--;
  int ones = 0;
  for (int i = 0; i < n; i++) ones += a[i] >> bit & 1;
  return ones % 4 == 3 && (n - ones) % 2 == 0 ? "LOSE" : "WIN";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
