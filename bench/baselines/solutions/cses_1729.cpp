#include <iostream>
#include <string>

char won[1000005];
int takes[105];

std::string solve() {
  int n, k;
  std::cin >> n >> k;
  for (int i = 0; i < k; i++) std::cin >> takes[i];
  std::string all;
  for (int x = 1; x <= n; x++) {
    for (int i = 0; i < k; i++) {
      if (takes[i] <= x && !won[x - takes[i]]) won[x] = 1;
    }
    all += won[x] ? 'W' : 'L';
  }
  return all;
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout << solve() << "\n";
}
