statement: Count the prefixes of the string that are palindromes.
samples: [{ input: "abacaba\n", output: '3' }]
inputSpec: [string: { length: [1, 10^6], alphabet: a-z }]
right: |
  int main() {
    string s;
    cin >> s;
    int found = 0;
    string t = s + '#' + string(s.rbegin(), s.rend());
    vector<int> border(t.size());
    for (size_t i = 1, k = 0; i < t.size(); border[i++] = k) {
      while (k && t[i] != t[k]) k = border[k - 1];
      k += t[i] == t[k];
    }
    for (int k = border.back(); k; k = border[k - 1]) found++;
    cout << found << '\n';
  }
brute: &quadratic
  'for (int k = border.back(); k; k = border[k - 1]) found++;': 'for (size_t k = 1; k <= s.size(); k++) found += equal(s.begin(), s.begin() + k, s.rend() - k);'
wrong:
  no separator:
    { "s + '#' +": 's +', 'k; k = border[k - 1]) found++': 'k; k = border[k - 1]) found += k + 1 < (int)t.size()' }
  falls back once: { 'while (k &&': 'if (k &&' }
  quadratic: *quadratic
  hashes both ways:
    'for (int k = border.back(); k; k = border[k - 1]) found++;': |
      const long long MOD = 1e9 + 7, B = 31;
      long long ahead = 0, back = 0, power = 1;
      for (char c : s) {
        ahead = (ahead * B + c) % MOD, back = (back + power * c) % MOD, power = power * B % MOD;
        found += ahead == back;
      }
