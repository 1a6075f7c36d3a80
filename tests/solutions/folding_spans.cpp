// Board folding by the O(N^3) search over each axis's spans.
#include <string>
#include <vector>

class BoardFolding {
 public:
  int howMany(int n, int m, const std::vector<std::string>& packed) {
    const std::string digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ#@";
    std::vector<std::string> rows(n), cols(m);
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < m; ++j) {
        const char cell = (digits.find(packed[i][j / 6]) >> j % 6 & 1) != 0 ? '1' : '0';
        rows[i] += cell;
        cols[j] += cell;
      }
    }
    return spans(rows, n) * spans(cols, m);
  }

 private:
  static int spans(const std::vector<std::string>& s, int n) {
    std::vector<int> same(n + 1), seen(static_cast<std::size_t>(n + 1) * (n + 1));
    for (int k = 1; k < n; ++k) {
      while (same[k] < k && k + same[k] < n && s[k - same[k] - 1] == s[k + same[k]]) ++same[k];
    }
    int count = 0;
    seen[n] = 1;
    for (int len = n; len >= 1; --len) {
      for (int l = 0, r = len; r <= n; ++l, ++r) {
        if (seen[l * (n + 1) + r] == 0) continue;
        ++count;
        for (int w = 1; w <= len / 2; ++w) {
          if (same[l + w] >= w) seen[(l + w) * (n + 1) + r] = 1;
          if (same[r - w] >= w) seen[l * (n + 1) + r - w] = 1;
        }
      }
    }
    return count;
  }
};
