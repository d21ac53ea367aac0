statement: For each case, count the pairs i < j with a_i + a_j = k.
samples: [{ input: "2\n4 5\n1 4 2 3\n2 100\n50 50\n", output: "2\n1" }]
inputSpec:
  - ints: { t: [1, 10000] }
  - repeat: t
    sum: { n: 200000 }
    body:
      - ints: { n: [1, 200000], k: [0, 2*10^9] }
      - array: { length: n, values: [0, 10^9] }
right: |
  int a[200000];
  map<int, int> seen;
  int main() {
    int t, n, k;
    for (scanf("%d", &t); t--;) {
      scanf("%d %d", &n, &k);
      seen.clear();
      long long pairs = 0;
      for (int i = 0; i < n; i++) {
        scanf("%d", a + i);
        if (seen.count(k - a[i])) pairs += seen[k - a[i]];
        seen[a[i]]++;
      }
      cout << pairs << '\n';
    }
  }
brute:
  'if (seen.count(k - a[i])) pairs += seen[k - a[i]];': 'pairs += count(a, a + i, k - a[i]);'
wrong:
  unordered_map: { 'map<': 'unordered_map<' }
  keeps the last case: { 'seen.clear();': '' }
  counts in an int: { 'long long pairs': 'int pairs' }
  forgets repeats: { 'seen[a[i]]++': 'seen[a[i]] = 1' }
