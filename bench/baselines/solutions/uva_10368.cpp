#include <iostream>

bool wins(long long a, long long b) {
  if (a < b) return wins(b, a);
  if (a == b) return true;
  if (a >= 2 * b) return true;
  return !wins(b, a - b);
}

int main() {
  int a, b;
  while (std::cin >> a >> b && a > 0) std::cout << (wins(a, b) ? "Stan wins\n" : "Ollie wins\n");
}
