#include <algorithm>
#include <cstdlib>
#include <iostream>

int a[2005];

int solve() {
  int n, z, w;
  std::cin >> n >> z >> w;
  for (int i = 0; i < n; i++) std::cin >> a[i];
  int all = std::abs(a[n - 1] - w);
  if (n == 1) return all;
  return std::max(all, std::abs(a[n - 1] - a[n - 2]));
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
