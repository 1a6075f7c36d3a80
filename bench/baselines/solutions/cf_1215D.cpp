#include <iostream>
#include <string>

const char* solve() {
  int n;
  std::string s;
  std::cin >> n >> s;
  int balance = 0;
  for (int i = 0; i < n; i++) {
    int twice = s[i] == '?' ? 9 : 2 * (s[i] - '0');
    balance += i < n / 2 ? twice : -twice;
  }
  return balance == 0 ? "Bicarp" : "Monocarp";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
