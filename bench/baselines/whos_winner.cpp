// Who's Winner with scanf and a loop.
#include <cstdio>

int main() {
  long long n = 0;
  while (std::scanf("%lld", &n) == 1) {
    long long p = 1;
    while (p * 18 < n) p *= 18;
    std::puts(p * 9 >= n ? "Nic wins." : "Susan wins.");
  }
}
