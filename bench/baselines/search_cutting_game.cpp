// The cutting game by Grundy values memoised in std::unordered_map. A strip of width 1 hands over
// the win, so no cut makes one.
#include <cstdio>
#include <unordered_map>
#include <vector>

std::unordered_map<long long, int> memo;

int grundy(int w, int h) {
  const long long key = static_cast<long long>(w) << 32 | h;
  if (const auto it = memo.find(key); it != memo.end()) return it->second;
  std::vector<char> seen(2 * static_cast<std::size_t>(w + h));
  for (int a = 2; a <= w / 2; ++a) seen[grundy(a, h) ^ grundy(w - a, h)] = 1;
  for (int a = 2; a <= h / 2; ++a) seen[grundy(w, a) ^ grundy(w, h - a)] = 1;
  int g = 0;
  while (seen[g]) ++g;
  return memo[key] = g;
}

int main() {
  int w = 0, h = 0;
  while (std::scanf("%d %d", &w, &h) == 2) std::puts(grundy(w, h) != 0 ? "First" : "Second");
}
