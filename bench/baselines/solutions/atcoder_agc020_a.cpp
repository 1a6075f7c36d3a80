#include <iostream>

const char* solve() {
  int n, a, b;
  std::cin >> n >> a >> b;
  return (b - a) % 2 == 0 ? "Alice" : "Borys";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
