#include <algorithm>
#include <iostream>

int a[200005];

const char* solve() {
  int n;
  std::cin >> n;
  for (int i = 0; i < n; i++) std::cin >> a[i];
  std::sort(a, a + n);
  long long lead = 0;
  for (int i = 0; i < n; i++) {
    int x = a[n - 1 - i];
    if (x % 2 == i % 2) lead += i % 2 ? -x : x;
  }
  if (lead == 0) return "Tie";
  return lead > 0 ? "Alice" : "Bob";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
