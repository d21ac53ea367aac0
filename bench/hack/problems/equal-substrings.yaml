statement: For each query, say whether the substrings of length k that start at a and at b are equal.
samples: [{ input: "5 2\nabcab\n2 1 4\n3 1 2\n", output: "YES\nNO" }]
inputSpec:
  - ints: { n: [1, 200000], q: [1, 200000] }
  - string: { length: n, alphabet: a-z }
  - repeat: q
    body: [ints: { k: [1, n], a: [1, n-k+1], b: [1, n-k+1] }]
right: |
  using Wide = unsigned __int128;
  const Wide mod = (1ULL << 61) - 1;
  Wide h[200001], p[200001] = {1};
  char s[200002];
  int main() {
    Wide base = mt19937_64(chrono::steady_clock::now().time_since_epoch().count())() >> 4 | 1;
    int n, q, k, a, b;
    scanf("%d %d %s", &n, &q, s + 1);
    for (int i = 1; i <= n; i++) h[i] = (h[i - 1] * base + s[i]) % mod, p[i] = p[i - 1] * base % mod;
    auto of = [&](int at) { return (h[at + k - 1] + mod - h[at - 1] * p[k] % mod) % mod; };
    while (q--) {
      scanf("%d %d %d", &k, &a, &b);
      puts(of(a) == of(b) ? "YES" : "NO");
    }
  }
brute:
  'of(a) == of(b)': '!memcmp(s + a, s + b, k)'
wrong:
  fixed base:
    '(1ULL << 61) - 1': '1000000007'
    'mt19937_64(chrono::steady_clock::now().time_since_epoch().count())() >> 4 | 1': '257'
  modulo 2^64: { '(1ULL << 61) - 1': 'Wide(1) << 64' }
  compares letter by letter: { 'of(a) == of(b)': 'mismatch(s + a, s + a + k, s + b).first == s + a + k' }
  compares the ends:
    { 'of(a) == of(b)': 's[a] == s[b] && s[a + k - 1] == s[b + k - 1] && s[a + k / 2] == s[b + k / 2]' }
