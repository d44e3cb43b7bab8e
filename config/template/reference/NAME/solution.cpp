#include <cstdio>

int main() {
  int n;
  std::scanf("%d", &n);
  long long best = 0;
  long long ending_here = 0;
  for (int i = 0; i < n; ++i) {
    long long value;
    std::scanf("%lld", &value);
    ending_here = ending_here > 0 ? ending_here + value : value;
    if (i == 0 || ending_here > best) best = ending_here;
  }
  std::printf("%lld\n", best);
}
