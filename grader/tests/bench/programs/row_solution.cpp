// The largest sum of a stretch of the row, in one pass.
#include <bits/stdc++.h>

int main() {
  int n, best = 0, sum = 0;
  std::cin >> n;
  for (int x; n-- && std::cin >> x;) best = std::max(best, sum = std::max(sum, 0) + x);
  std::cout << best << "\n";
}
