// AliceGame (TopCoder SRM 639). Round i is worth 2i - 1 points.
//
// The total fixes how many rounds were played. Alice wins the fewest when Kirito wins the most, and
// the most that he can win are as many of the cheapest rounds as his score pays for.

class AliceGame {
 public:
  long long findMinimumValue(long long x, long long y) {
    const long long played = most_rounds_within(x + y);
    if (points_of_first(played) != x + y) return -1;
    long long won = played - most_rounds_within(y);
    // A sum of k odd numbers has the parity of k.
    if (won % 2 != x % 2) ++won;
    return won <= played && points_of_first(won) <= x ? won : -1;
  }

 private:
  static long long points_of_first(long long rounds) { return rounds * rounds; }

  static long long most_rounds_within(long long points) {
    long long rounds = 0;
    for (long long step = 1LL << 30; step > 0; step /= 2) {
      if (points_of_first(rounds + step) <= points) rounds += step;
    }
    return rounds;
  }
};
