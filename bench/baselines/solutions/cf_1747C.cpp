#include <algorithm>
#include <iostream>

int a[100005];

const char* solve() {
  int n;
  std::cin >> n;
  for (int i = 0; i < n; i++) std::cin >> a[i];
  int least = 1000000000;
  for (int i = 1; i < n; i++) least = std::min<int>(least, a[i]);
  return a[0] > least ? "Alice" : "Bob";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
