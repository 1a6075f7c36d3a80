#include <iostream>
#include <vector>

int g[2005];

const char* solve() {
  int n;
  std::cin >> n;
  if (n > 1222) return "first";
  return g[n] ? "first" : "second";
}

int main() {
  for (int n = 3; n <= 2000; n++) {
    std::vector<char> seen(4096);
    for (int k = 1; 2 * k < n; k++) seen[g[k] ^ g[n - k]] = 1;
    while (seen[g[n]]) g[n]++;
  }
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
