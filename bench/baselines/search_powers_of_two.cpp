// Taking a power of two, by a search memoised in std::unordered_map.
#include <cstdio>
#include <unordered_map>

std::unordered_map<int, bool> memo;

bool wins(int n) {
  if (const auto it = memo.find(n); it != memo.end()) return it->second;
  bool win = false;
  for (int p = 1; p <= n && !win; p *= 2) win = !wins(n - p);
  return memo[n] = win;
}

int main() {
  for (int n = 0, warm = 1; std::scanf("%d", &n) == 1;) {
    for (; warm < n; warm += 500) wins(warm);  // keeps the recursion shallow
    std::puts(wins(n) ? "First" : "Second");
  }
}
