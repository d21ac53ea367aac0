statement: Query "1 p x" sets a_p to x. For query "2 l r", print a_l + … + a_r.
samples: [{ input: "3 3\n1 2 3\n2 1 2\n1 2 7\n2 2 3\n", output: "3\n10" }]
inputSpec:
  - ints: { n: [1, 200000], q: [1, 200000] }
  - array: { length: n, values: [-10^9, 10^9] }
  - repeat: q
    body:
      - oneOf:
          - [ints: { op: 1, p: [1, n], x: [-10^9, 10^9] }]
          - [ints: { op: 2, l: [1, n], r: [l, n] }]
right: |
  int n, q, a[200001];
  long long sums[200001];
  void put(int p, int x) {
    for (int i = p; i <= n; i += i & -i) sums[i] += x - a[p];
    a[p] = x;
  }
  long long upTo(int p) { return p ? sums[p] + upTo(p & (p - 1)) : 0; }
  int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1, x; i <= n; i++) scanf("%d", &x), put(i, x);
    for (int op, l, r; q--;) {
      scanf("%d %d %d", &op, &l, &r);
      if (op == 1) put(l, r);
      else printf("%lld\n", upTo(r) - upTo(l - 1));
    }
  }
brute: &linear { 'upTo(r) - upTo(l - 1)': 'accumulate(a + l, a + r + 1, 0LL)' }
wrong:
  forgets the new value: { 'if (op == 1) put(l, r);': 'if (op == 1) { int old = a[l]; put(l, r); a[l] = old; }' }
  stops before the last node: { 'i <= n; i += i & -i': 'i < n + (n & 1); i += i & -i' }
  sums in an int: { 'long long sums': 'int sums' }
  adds the range up: *linear
