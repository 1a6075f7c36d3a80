#include <iostream>
#include <string>

int best() {
  int n;
  std::cin >> n;
  int top = 0;
  for (int i = 0; i < n; i++) {
    int card;
    std::cin >> card;
    if (card > top) top = card;
  }
  return top;
}

std::string solve() {
  int alice = best();
  int bob = best();
  return std::string(alice >= bob ? "Alice\n" : "Bob\n") + (alice > bob ? "Alice" : "Bob");
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int cases;
  std::cin >> cases;
  while (cases--) std::cout << solve() << "\n";
}
