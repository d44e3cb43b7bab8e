// The largest sum of a run of numbers. With START as 0, it is wrong if all are negative.
#include <bits/stdc++.h>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto& x : a) cin >> x;
  long long best = START, sum = 0;
  for (auto x : a) best = max(best, sum = max(sum, 0LL) + x);
  cout << best << "\n";
}
