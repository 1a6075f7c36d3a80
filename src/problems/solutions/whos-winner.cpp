// Who's Winner? (Sicily 1305)
//
// The player to move wins at once from a product of at least n / 9, rounded up, and below that is
// forced to hand over such a product from half as much. So the opener loses exactly when
// 9 * 18^k < n <= 18^(k + 1) for some k.

#include <cstdio>

bool opener_wins(long long n) {
  // Each round trip of the two players divides the target by 18, rounded up.
  while (n > 18) n = (n - 1) / 18 + 1;
  return n <= 9;
}

int main() {
  for (long long n = 0; std::scanf("%lld", &n) == 1;) {
    std::puts(opener_wins(n) ? "Nic wins." : "Susan wins.");
  }
}
