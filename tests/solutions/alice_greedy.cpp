// Wrong: it takes the largest rounds first, and so can be left with 2 points that no round gives.
class AliceGame {
 public:
  long long findMinimumValue(long long x, long long y) {
    long long n = 0, k = 0;
    while (n * n < x + y) ++n;
    if (n * n != x + y) return -1;
    for (long long i = n; i >= 1; --i) {
      if (2 * i - 1 > x) continue;
      x -= 2 * i - 1;
      ++k;
    }
    return x == 0 ? k : -1;
  }
};
