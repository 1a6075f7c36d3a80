#include <algorithm>
#include <iostream>

int a[100005];

const char* solve() {
  int n;
  std::cin >> n;
  for (int i = 1; i <= n; i++) std::cin >> a[i];
  std::sort(a + 1, a + n + 1, std::greater<int>());
  int i = 1;
  while (a[i + 1] >= i + 1) i++;
  int j = i;
  while (a[j + 1] == i) j++;
  return (a[i] - i) % 2 || (j - i) % 2 ? "First" : "Second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
