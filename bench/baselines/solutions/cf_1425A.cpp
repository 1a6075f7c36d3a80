#include <iostream>

long long solve() {
  long long n;
  std::cin >> n;
  long long mine = 0;
  for (bool my_turn = true; n > 0; my_turn = !my_turn) {
    long long taken = n == 4 || n % 4 == 2 ? n / 2 : 1;
    if (my_turn) mine += taken;
    n -= taken;
  }
  return mine;
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
