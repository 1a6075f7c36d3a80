#include <iostream>

bool won[100005];
int a[105];

const char* solve() {
  int n, k;
  std::cin >> n >> k;
  for (int i = 0; i < n; i++) std::cin >> a[i];
  for (int x = 1; x <= k; x++) {
    for (int i = 0; i < n; i++) {
      if (x >= a[i] && !won[x - a[i]]) won[x] = true;
    }
  }
  return won[k] ? "First" : "Second";
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
