#include <iostream>
#include <vector>

std::vector<int> edges[100005];

int value(int x, int parent) {
  int g = 0;
  for (int y : edges[x]) {
    if (y == parent) continue;
    g ^= value(y, x) + 1;
  }
  return g;
}

const char* solve() {
  int n;
  std::cin >> n;
  for (int i = 1; i < n; i++) {
    int u, v;
    std::cin >> u >> v;
    edges[u].push_back(v);
    edges[v].push_back(u);
  }
  return value(1, 0) != 0 ? "Alice" : "Bob";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
