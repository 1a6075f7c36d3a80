// Nim by the xor of its heaps.
#include <stdio.h>

int main(void) {
  for (int n = 0; scanf("%d", &n) == 1;) {
    int sum = 0;
    for (int heap = 0; n-- > 0 && scanf("%d", &heap) == 1;) sum ^= heap;
    puts(sum != 0 ? "First" : "Second");
  }
}
