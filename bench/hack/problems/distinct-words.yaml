statement: Count the different words.
samples: [{ input: "4\nab\nba\nab\nc\n", output: '3' }]
inputSpec:
  - ints: { n: [1, 1000] }
  - repeat: n
    sum: { len(s): 10^6 }
    body: [string: { name: s, length: [1, 2000], alphabet: a-z }]
right: |
  auto key(const string& s) {
    return s;
  }
  int main() {
    int n;
    cin >> n;
    set<decltype(key(""))> keys;
    for (string s; n-- && cin >> s;) keys.insert(key(s));
    cout << keys.size() << '\n';
  }
wrong:
  one hash: { 'return s;': 'long long h = 0; for (char c : s) h = (h * 131 + c) % 1000000007; return h;' }
  two hashes:
    'return s;': |
      const long long M1 = 1e9 + 9, M2 = 998244353, P1 = 911382323, P2 = 972663749;
      long long x = 0, y = 0;
      for (char c : s) x = (x * P1 + c) % M1, y = (y * P2 + c) % M2;
      return pair(x, y);
  hash modulo 2^61-1:
    'return s;': |
      const long long mod = (1LL << 61) - 1;
      long long h = 0, power = 1;
      for (char c : s) h = (h + (__int128)power * c) % mod, power = (__int128)power * 1000003 % mod;
      return h;
  hash modulo 2^64 with a random base:
    'return s;': |
      static unsigned long long base = chrono::steady_clock::now().time_since_epoch().count() | 1;
      unsigned long long h = 0;
      for (char c : s) h = h * base + c;
      return h;
  a counts as zero: { 'return s;': 'return s.substr(min(s.size(), s.find_first_not_of("a"))) + s.back();' }
