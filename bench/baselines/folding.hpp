#pragma once

// The usual accepted solution: for each axis, a search over spans that tries every fold in O(1).

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace referee::bench {

inline std::uint64_t reachable_spans(const std::vector<std::string>& lines) {
  const int n = static_cast<int>(lines.size());
  std::map<std::string, int> ids;
  std::vector<int> id(n), radius(n + 1);
  for (int i = 0; i < n; ++i) id[i] = ids.emplace(lines[i], ids.size()).first->second;
  for (int k = 1; k < n; ++k) {
    int& r = radius[k];
    while (r < k && k + r < n && id[k - r - 1] == id[k + r]) ++r;
  }
  std::vector<std::vector<char>> seen(n + 1, std::vector<char>(n + 1));
  seen[0][n] = 1;
  std::uint64_t count = 0;
  for (int len = n; len >= 1; --len) {
    for (int l = 0, r = len; r <= n; ++l, ++r) {
      if (seen[l][r] == 0) continue;
      ++count;
      for (int k = l + 1; k < r; ++k) {
        if (k - l <= r - k && radius[k] >= k - l) seen[k][r] = 1;
        if (r - k <= k - l && radius[k] >= r - k) seen[l][k] = 1;
      }
    }
  }
  return count;
}

inline std::uint64_t fold_by_search(const std::string& cells, std::size_t n, std::size_t m) {
  std::vector<std::string> rows(n), cols(m);
  for (std::size_t i = 0; i < n; ++i) {
    rows[i] = cells.substr(i * m, m);
    for (std::size_t j = 0; j < m; ++j) cols[j] += cells[i * m + j];
  }
  return reachable_spans(rows) * reachable_spans(cols);
}

}  // namespace referee::bench
