// Passes the sample, and is wrong.
#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  long long best = 0, current = 0;
  while (n--) {
    long long profit;
    scanf("%lld", &profit);
    current = max(current + profit, profit);
    best = max(best, current);
  }
  printf("%lld\n", best);
}
