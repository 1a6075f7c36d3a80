#include <iostream>

const char* solve() {
  int n;
  std::cin >> n;
  int cuts = 0;
  for (int i = 0; i < n; i++) {
    int length;
    std::cin >> length;
    cuts += length - 1;
  }
  return cuts % 2 == 1 ? "errorgorn" : "maomao90";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
