#include <algorithm>
#include <iostream>

int a[100005];

const char* solve() {
  int n;
  std::cin >> n;
  for (int i = 0; i < n; i++) std::cin >> a[i];
  std::sort(a, a + n);
  int pairs = 0;
  long long moves = 0;
  for (int i = 0; i < n; i++) {
    moves += a[i] - i;
    if (i == 0 || a[i] != a[i - 1]) continue;
    pairs++;
    if (a[i] == 0) return "cslnb";
    if (i > 1 && a[i - 2] == a[i] - 1) return "cslnb";
  }
  if (pairs > 1) return "cslnb";
  return moves % 2 ? "sjfnb" : "cslnb";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
