statement: Print the largest sum of a non-empty stretch of the array.
samples: [{ input: "5\n2 -3 4 -1 2\n", output: '5' }]
inputSpec:
  - ints: { n: [1, 200000] }
  - array: { length: n, values: [-10^9, 10^9] }
right: |
  int n, a[200005];
  int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    long long best = -2e9, here = 0;
    for (int i = 0; i < n; i++) best = max(best, here = max(here, 0LL) + a[i]);
    printf("%lld\n", best);
  }
brute: &quadratic
  'best = max(best, here = max(here, 0LL) + a[i]);': '{ here = 0; for (int j = i; j < n; j++) best = max(best, here += a[j]); }'
wrong:
  allows an empty stretch: { '-2e9': '0' }
  infinity is too small: { '-2e9': '-999999999' }
  sums in an int: { 'here = max(here, 0LL) + a[i]': 'here = int(max(here, 0LL) + a[i])' }
  array is too small: { '200005': '100005' }
  quadratic: *quadratic
