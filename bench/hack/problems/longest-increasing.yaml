statement: For each case, print the length of the longest strictly increasing subsequence.
samples: [{ input: "2\n3\n1 3 2\n4\n1 2 3 4\n", output: "2\n4" }]
inputSpec:
  - ints: { t: [1, 100000] }
  - repeat: t
    sum: { n: 500000 }
    body:
      - ints: { n: [1, 500000] }
      - array: { length: n, values: [1, 10^9] }
right: |
  const int none = 2e9;
  int least[500001];
  int main() {
    int t, n, x;
    for (scanf("%d", &t); t--;) {
      scanf("%d", &n);
      fill(least, least + n, none);
      for (int i = 0; i < n; i++) scanf("%d", &x), *lower_bound(least, least + n, x) = x;
      printf("%d\n", int(find(least, least + n, none) - least));
    }
  }
wrong:
  allows equal neighbours: { lower_bound: upper_bound }
  infinity is a value: { '2e9': '1e9' }
  clears the whole array: { 'fill(least, least + n': 'fill(least, least + 500001' }
  searches from the front:
    { 'lower_bound(least, least + n, x)': 'find_if(least, least + n, [&](int y) { return y >= x; })' }
