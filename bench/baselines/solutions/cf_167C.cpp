#include <algorithm>
#include <iostream>

bool wins(long long lo, long long hi) {
  if (lo == 0) return false;
  if (!wins(hi % lo, lo)) return true;
  return hi / lo % (lo + 1) % 2 == 0;
}

const char* solve() {
  long long a;
  long long b;
  std::cin >> a >> b;
  return wins(std::min<long long>(a, b), std::max<long long>(a, b)) ? "First" : "Second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
