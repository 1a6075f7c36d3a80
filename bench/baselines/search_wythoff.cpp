// Wythoff's game by a search memoised in std::unordered_map.
#include <cstdio>
#include <unordered_map>

std::unordered_map<long long, bool> memo;

bool wins(int a, int b) {
  const long long key = static_cast<long long>(a) << 32 | b;
  if (const auto it = memo.find(key); it != memo.end()) return it->second;
  bool win = false;
  for (int k = 1; k <= a && !win; ++k) win = !wins(a - k, b);
  for (int k = 1; k <= b && !win; ++k) win = !wins(a, b - k);
  for (int k = 1; k <= a && k <= b && !win; ++k) win = !wins(a - k, b - k);
  return memo[key] = win;
}

int main() {
  int a = 0, b = 0;
  while (std::scanf("%d %d", &a, &b) == 2) std::puts(wins(a, b) ? "First" : "Second");
}
