// Kiki's game by a search memoised in std::unordered_map.
#include <cstdio>
#include <unordered_map>

std::unordered_map<long long, bool> memo;

bool wins(int n, int m) {
  const long long key = static_cast<long long>(n) << 32 | m;
  if (const auto it = memo.find(key); it != memo.end()) return it->second;
  const bool win = (n > 1 && !wins(n - 1, m)) || (m > 1 && !wins(n, m - 1)) ||
                   (n > 1 && m > 1 && !wins(n - 1, m - 1));
  return memo[key] = win;
}

int main() {
  int n = 0, m = 0;
  while (std::scanf("%d %d", &n, &m) == 2) std::puts(wins(n, m) ? "First" : "Second");
}
