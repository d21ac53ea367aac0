statement: Print the greatest total value of items whose total weight is at most c.
samples: [{ input: "3 8\n3 30\n4 50\n5 60\n", output: '90' }]
inputSpec:
  - ints: { n: [1, 100], c: [1, 100000] }
  - repeat: n
    body: [ints: { w: [1, c], v: [1, 10^9] }]
right: |
  long long best[100001];
  int main() {
    int n, c, w, v;
    for (cin >> n >> c; n--;) {
      cin >> w >> v;
      for (int i = c; i >= w; i--) best[i] = max<long long>(best[i], best[i - w] + v);
    }
    cout << best[c] << '\n';
  }
wrong:
  values in an int: { 'long long best': 'int best' }
  table is a digit short: { '100001': '10001' }
  takes an item twice if it is light:
    {
      'for (int i = c;': 'if (w == 1) for (int i = 1; i <= c; i++) best[i] = max<long long>(best[i], best[i - 1] + v); else for (int i = c;',
    }
