// The largest sum of a stretch of the row, by trying each.
#include <bits/stdc++.h>

int main() {
  int n, best = 0;
  std::cin >> n;
  std::vector<int> a(n);
  for (int& x : a) std::cin >> x;
  for (int i = 0; i < n; i++) {
    for (int j = i, sum = 0; j < n; j++) best = std::max(best, sum += a[j]);
  }
  std::cout << best << "\n";
}
