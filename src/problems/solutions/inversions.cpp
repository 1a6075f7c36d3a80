// Inversions: counts the pairs that stand with the larger first, by merge sort, in O(n log n).

#include <algorithm>
#include <cstdio>
#include <vector>

// Sorts the values, and counts the pairs that stood with the larger first.
long long sort_and_count(std::vector<long long>& values) {
  const std::size_t count = values.size();
  std::vector<long long> merged(count);
  long long inversions = 0;
  for (std::size_t run = 1; run < count; run *= 2) {
    for (std::size_t begin = 0; begin < count; begin += 2 * run) {
      const std::size_t middle = std::min(begin + run, count);
      const std::size_t end = std::min(middle + run, count);
      std::size_t left = begin;
      std::size_t right = middle;
      for (std::size_t at = begin; at < end; ++at) {
        if (right == end || (left < middle && values[left] <= values[right])) {
          merged[at] = values[left++];
        } else {
          // It passes every value that still waits in the left run.
          inversions += static_cast<long long>(middle - left);
          merged[at] = values[right++];
        }
      }
    }
    values.swap(merged);
  }
  return inversions;
}

int main() {
  std::vector<long long> sequence;
  for (long long value = 0; std::scanf("%lld", &value) == 1;) sequence.push_back(value);
  std::printf("%lld\n", sort_and_count(sequence));
}
