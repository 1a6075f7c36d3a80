// Who's Winner by a search over ceil(n / p), which takes few values.
#include <stdio.h>

enum { kSize = 1 << 16 };
static long long keys[kSize];
static int known[kSize];

static int wins(long long left) {
  const int slot = (int)(left % (kSize - 15) + kSize - 15) % kSize;
  if (left <= 9) return 1;
  if (keys[slot] == left) return known[slot];
  int result = 0;
  for (int k = 2; k <= 9; k += 1) result |= !wins((left + k - 1) / k);
  keys[slot] = left;
  return known[slot] = result;
}

int main(void) {
  long long n = 0;
  while (scanf("%lld", &n) == 1) puts(wins(n) ? "Nic wins." : "Susan wins.");
}
