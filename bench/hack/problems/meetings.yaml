statement: Print the greatest number of the half-open intervals [l, r) of which no two overlap.
samples: [{ input: "3\n1 3\n2 5\n4 6\n", output: '2' }]
inputSpec:
  - ints: { n: [1, 200000] }
  - repeat: n
    body: [ints: { l: [-10^9, 10^9-1], r: [l+1, 10^9] }]
right: |
  int main() {
    int n, taken = 0, end = -2e9;
    scanf("%d", &n);
    vector<pair<int, int>> all(n);
    for (auto& [r, l] : all) scanf("%d %d", &l, &r);
    sort(all.begin(), all.end());
    for (auto [r, l] : all)
      if (l >= end) taken++, end = r;
    printf("%d\n", taken);
  }
wrong:
  touching counts as overlap: { 'l >= end': 'l > end' }
  starts at zero: { '-2e9': '0' }
  sorts by the start: { 'auto& [r, l]': 'auto& [l, r]', 'auto [r, l]': 'auto [l, r]' }
