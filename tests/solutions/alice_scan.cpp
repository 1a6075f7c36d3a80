// Alice's game by a linear scan: count the rounds, then try each number of wins.
class AliceGame {
 public:
  long long findMinimumValue(long long x, long long y) {
    long long n = 0;
    while (n * n < x + y) ++n;
    if (n * n != x + y) return -1;
    for (long long k = 0; k <= n; ++k) {
      if (k * k <= x && x <= k * (2 * n - k) && k % 2 == x % 2) return k;
    }
    return -1;
  }
};
