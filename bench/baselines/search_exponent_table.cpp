// The multiplication game by a table over all exponents of 2, 3, 5 and 7, filled for each case.
#include <cstdio>

// Each is the first exponent whose power is at least 2^32.
constexpr int A = 32, B = 21, C = 14, D = 12;
bool win[A + 3][B + 2][C + 1][D + 1];
double p2[A + 1], p3[B + 1], p5[C + 1], p7[D + 1];

void fill_powers(double* p, int base, int last) {
  p[0] = 1;
  for (int i = 1; i <= last; ++i) p[i] = p[i - 1] * base;
}

int main() {
  fill_powers(p2, 2, A);
  fill_powers(p3, 3, B);
  fill_powers(p5, 5, C);
  fill_powers(p7, 7, D);
  long long n = 0;
  while (std::scanf("%lld", &n) == 1) {
    for (int a = A; a >= 0; --a) {
      for (int b = B; b >= 0; --b) {
        for (int c = C; c >= 0; --c) {
          for (int d = D; d >= 0; --d) {
            win[a][b][c][d] = p2[a] * p3[b] * p5[c] * p7[d] < static_cast<double>(n) &&
                              !(win[a + 1][b][c][d] && win[a][b + 1][c][d] && win[a + 2][b][c][d] &&
                                win[a][b][c + 1][d] && win[a + 1][b + 1][c][d] &&
                                win[a][b][c][d + 1] && win[a + 3][b][c][d] && win[a][b + 2][c][d]);
          }
        }
      }
    }
    std::puts(win[0][0][0][0] ? "First" : "Second");
  }
}
