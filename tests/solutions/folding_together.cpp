// Too slow: it searches rectangles, not rows and columns apart, and compares cells for each fold.
#include <string>
#include <vector>

class BoardFoldingDiv2 {
 public:
  int howMany(const std::vector<std::string>& paper) {
    p = paper;
    return visit(0, static_cast<int>(p.size()), 0, static_cast<int>(p[0].size()));
  }

 private:
  std::vector<std::string> p;
  std::vector<bool> seen = std::vector<bool>(1 << 24);

  int visit(int t, int b, int l, int r) {
    if (seen[t << 18 | b << 12 | l << 6 | r]) return 0;
    seen[t << 18 | b << 12 | l << 6 | r] = true;
    int count = 1;
    for (int k = t + 1; k < b; ++k) {
      bool ok = true;
      for (int d = 0; k - d > t && k + d < b; ++d) {
        for (int j = l; j < r; ++j) ok = ok && p[k - d - 1][j] == p[k + d][j];
      }
      if (ok && k - t <= b - k) count += visit(k, b, l, r);
      if (ok && k - t >= b - k) count += visit(t, k, l, r);
    }
    for (int k = l + 1; k < r; ++k) {
      bool ok = true;
      for (int d = 0; k - d > l && k + d < r; ++d) {
        for (int i = t; i < b; ++i) ok = ok && p[i][k - d - 1] == p[i][k + d];
      }
      if (ok && k - l <= r - k) count += visit(t, b, k, r);
      if (ok && k - l >= r - k) count += visit(t, b, l, k);
    }
    return count;
  }
};
