#include <algorithm>
#include <cmath>
#include <iostream>

int main() {
  long long a, b;
  while (std::cin >> a >> b) {
    if (a > b) std::swap(a, b);
    long double golden = (1 + sqrtl(5)) / 2;
    long long low = (b - a) * golden;
    std::cout << (low != a) << "\n";
  }
}
