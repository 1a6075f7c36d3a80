// Fibonacci Nim by a search memoised in std::unordered_map.
#include <algorithm>
#include <cstdio>
#include <unordered_map>

std::unordered_map<long long, bool> memo;

bool wins(int x, int cap) {
  const long long key = static_cast<long long>(x) << 32 | cap;
  if (const auto it = memo.find(key); it != memo.end()) return it->second;
  bool win = false;
  for (int k = 1; k <= cap && !win; ++k) win = !wins(x - k, std::min(x - k, 2 * k));
  return memo[key] = win;
}

int main() {
  for (int n = 0, warm = 2; std::scanf("%d", &n) == 1;) {
    for (; warm < n; warm += 500) wins(warm, 2);  // keeps the recursion shallow
    std::puts(wins(n, n - 1) ? "First" : "Second");
  }
}
