#include <cstdlib>
#include <iostream>

const char* solve() {
  long long x;
  long long y;
  std::cin >> x >> y;
  long long gap = std::abs(x - y);
  return gap <= 1 ? "Brown" : "Alice";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
