statement: For each case, count the perfect squares from l to r.
samples: [{ input: "2\n1 10\n17 24\n", output: "3\n0" }]
inputSpec:
  - ints: { t: [1, 1000] }
  - repeat: t
    body: [ints: { l: [0, 10^18], r: [l, 10^18] }]
right: |
  long long upTo(long long x) {
    if (x < 0) return 0;
    long long root = sqrtl(x);
    return root + 1;
  }
  int main() {
    long long t, l, r;
    for (cin >> t; t--;) cin >> l >> r, cout << upTo(r) - upTo(l - 1) << '\n';
  }
brute:
  { 'sqrtl(x);': '0; for (int b = 30; b--;) if ((root + (1LL << b)) * (root + (1LL << b)) <= x) root += 1LL << b;' }
wrong:
  root in a double: { sqrtl: sqrt }
  root in a float: { sqrtl: sqrtf }
  zero is no square: { 'if (x < 0) return 0;': 'if (x < 0) return 1;' }
