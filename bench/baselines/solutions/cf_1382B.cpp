#include <iostream>

int a[100005];

const char* solve() {
  int n;
  std::cin >> n;
  for (int i = 0; i < n; i++) std::cin >> a[i];
  int ones = 0;
  while (ones < n && a[ones] == 1) ones++;
  if (ones == n) return n % 2 ? "First" : "Second";
  return ones % 2 ? "Second" : "First";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
