statement: Print the number of places where the second string occurs in the first. A ? in either matches any letter.
samples: [{ input: "ab?abb\nab\n", output: '2' }]
inputSpec:
  - string: { name: s, length: [1, 30000], alphabet: a-z? }
  - string: { length: [1, len(s)], alphabet: a-z? }
right: |
  using L = long long;
  using Series = vector<L>;
  template <L mod> struct Matcher {
    static L power(L a, L e) { return e ? power(a * a % mod, e / 2) * (e & 1 ? a : 1) % mod : 1; }
    static Series ntt(Series a) {
      int n = a.size();
      for (int i = 1, j = 0; i < n; i++) {
        for (int bit = n / 2; (j ^= bit) < bit;) bit /= 2;
        if (i < j) swap(a[i], a[j]);
      }
      for (int half = 1; half < n; half *= 2)
        for (L start = 0, root = power(3, (mod - 1) / half / 2); start < n; start += 2 * half)
          for (L at = start, w = 1; at < start + half; at++, w = w * root % mod) {
            L odd = a[at + half] * w % mod;
            a[at + half] = (a[at] - odd + mod) % mod, a[at] = (a[at] + odd) % mod;
          }
      return a;
    }
    static Series spectrum(string text, int exponent, int n) {
      Series a(n);
      for (size_t at = 0; at < text.size(); at++) a[at] = text[at] == '?' ? 0 : power(text[at], exponent);
      return ntt(a);
    }
    static void strike(string text, string pattern, vector<bool> &matches) {
      int n = 2;
      while (n < (int)text.size()) n *= 2;
      reverse(pattern.begin(), pattern.end());
      Series sum(n);
      for (int e = 1; e <= 3; e++) {
        Series a = spectrum(text, e, n), b = spectrum(pattern, 4 - e, n);
        for (int at = 0; at < n; at++) sum[at] = (sum[at] + a[at] * b[at] % mod * (e == 2 ? mod - 2 : 1)) % mod;
      }
      sum = ntt(sum);
      for (size_t at = 0; at < matches.size(); at++) if (sum[(n - (at + pattern.size() - 1)) % n]) matches[at] = false;
    }
  };
  const L firstMod = 469762049, secondMod = 167772161;
  int main() {
    string text, pattern;
    cin >> text >> pattern;
    vector<bool> matches(text.size() - pattern.size() + 1, true);
    Matcher<firstMod>::strike(text, pattern, matches);
    Matcher<secondMod>::strike(text, pattern, matches);
    cout << count(matches.begin(), matches.end(), true) << '\n';
  }
wrong:
  has one modulus: { 'Matcher<secondMod>::strike(text, pattern, matches);': '' }
