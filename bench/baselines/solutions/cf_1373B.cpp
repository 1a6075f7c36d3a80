#include <algorithm>
#include <iostream>
#include <string>

const char* solve() {
  std::string s;
  std::cin >> s;
  int zeros = 0;
  int ones = 0;
  for (char c : s) (c == '0' ? zeros : ones)++;
  return std::min(zeros, ones) % 2 == 1 ? "DA" : "NET";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
