#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<long long> profits(n);
  for (auto& profit : profits) scanf("%lld", &profit);
  long long best = LLONG_MIN;
  for (int first = 0; first < n; first++) {
    long long total = 0;
    for (int last = first; last < n; last++) best = max(best, total += profits[last]);
  }
  printf("%lld\n", best);
}
