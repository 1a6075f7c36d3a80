#include <iostream>

const char* solve() {
  long long n;
  long long k;
  std::cin >> n >> k;
  long long moves = n / k;
  return moves % 2 == 1 ? "YES" : "NO";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
