// BoardFolding (TopCoder SRM 639).
//
// Folds of rows and folds of columns do not affect each other, so the answer is the product of the
// spans that each axis can cover. Nor do the two edges of an axis: any place that the first edge
// can reach goes with any later place that the last edge can reach.

#include <algorithm>
#include <string>
#include <vector>

class BoardFolding {
 public:
  int howMany(int N, int M, const std::vector<std::string>& compressedPaper) {
    const std::string alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ#@";
    std::vector<std::string> paper(N);
    for (int row = 0; row < N; ++row) {
      for (int column = 0; column < M; ++column) {
        const std::size_t bits = alphabet.find(compressedPaper[row][column / 6]);
        paper[row] += (bits >> (column % 6)) % 2 == 1 ? '1' : '0';
      }
    }
    std::vector<std::string> columns(paper[0].size());
    for (const std::string& row : paper) {
      for (std::size_t column = 0; column < row.size(); ++column) columns[column] += row[column];
    }
    return count_spans(paper) * count_spans(columns);
  }

 private:
  // For each crease, whether folds can bring the first edge there. They can if the lines mirror
  // each other round the crease as far back as the nearest place that the edge can reach.
  static std::vector<bool> reachable_creases(const std::vector<std::string>& lines) {
    std::vector<bool> reachable(lines.size() + 1);
    reachable[0] = true;
    std::size_t nearest = 0;
    for (std::size_t crease = 1; crease < lines.size(); ++crease) {
      bool mirrors = 2 * crease - nearest <= lines.size();
      for (std::size_t away = 0; mirrors && away < crease - nearest; ++away) {
        mirrors = lines[crease - 1 - away] == lines[crease + away];
      }
      reachable[crease] = mirrors;
      if (mirrors) nearest = crease;
    }
    return reachable;
  }

  static int count_spans(std::vector<std::string> lines) {
    const std::vector<bool> can_begin = reachable_creases(lines);
    std::reverse(lines.begin(), lines.end());
    const std::vector<bool> can_end = reachable_creases(lines);
    int spans = 0;
    int beginnings = 0;
    for (std::size_t crease = 0; crease <= lines.size(); ++crease) {
      if (can_end[lines.size() - crease]) spans += beginnings;
      if (can_begin[crease]) ++beginnings;
    }
    return spans;
  }
};
