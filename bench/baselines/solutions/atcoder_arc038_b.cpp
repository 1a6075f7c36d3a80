#include <iostream>
#include <string>

std::string g[105];
bool won[105][105];

const char* solve() {
  int h, w;
  std::cin >> h >> w;
  for (int r = 0; r < h; r++) std::cin >> g[r];
  for (int r = h; r >= 0; r--) {
    for (int c = w; c >= 0; c--) {
      won[r][c] = r == h || c == w || g[r][c] == '#' || !won[r + 1][c] || !won[r][c + 1] ||
                  !won[r + 1][c + 1];
    }
  }
  return won[0][0] ? "First" : "Second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
