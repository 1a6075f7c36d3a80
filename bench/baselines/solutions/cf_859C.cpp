#include <algorithm>
#include <iostream>
#include <string>

int a[55];

std::string solve() {
  int n;
  std::cin >> n;
  for (int i = 0; i < n; i++) std::cin >> a[i];
  int total = 0;
  int best = 0;
  for (int i = n - 1; i >= 0; i--) {
    total += a[i];
    best = std::max<int>(best, total - best);
  }
  return std::to_string(total - best) + " " + std::to_string(best);
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
