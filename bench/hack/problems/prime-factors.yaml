statement: Print the number of prime factors of each of t numbers, counting repeats.
samples: [{ input: "3\n12\n97\n1001\n", output: "3\n1\n3" }]
inputSpec:
  - ints: { t: [1, 100] }
  - repeat: t
    body: [ints: { x: [2, 10^18] }]
right: |
  using U = unsigned long long;
  U times(U a, U b, U n) { return (unsigned __int128)a * b % n; }
  bool passes(U n, U base) {
    int twos = __builtin_ctzll(n - 1);
    U x = 1;
    for (U e = (n - 1) >> twos; e; e /= 2, base = times(base, base, n))
      if (e & 1) x = times(x, base, n);
    if (x == 1) return true;
    while (--twos && x != n - 1) x = times(x, x, n);
    return x == n - 1;
  }
  bool isPrime(U n) {
    for (U base : {2, 3, 5, 7, 11, 13, 17, 19, 23}) if (!passes(n, base)) return false;
    return true;
  }
  U divisor(U n) {
    for (U attempt = 1;; attempt++) {
      auto step = [&](U x) { return (times(x, x, n) + attempt) % n; };
      U slow = attempt, fast = slow, found = 1;
      while (found == 1) {
        U product = 1;
        for (int left = n > 1e13 ? 32 : 1; left--;)
          slow = step(slow), fast = step(step(fast)), product = times(product, max(slow, fast) - min(slow, fast), n);
        found = gcd(product, n);
      }
      if (found != n) return found;
    }
  }
  int factors(U n) {
    if (n == 1) return 0;
    for (U small = 2; small < 100; small++) if (n % small == 0) return 1 + factors(n / small);
    if (isPrime(n)) return 1;
    U part = divisor(n);
    return factors(part) + factors(n / part);
  }
  int main() {
    int t;
    U x;
    for (cin >> t; t-- && cin >> x;) cout << factors(x) << '\n';
  }
wrong:
  has five witnesses: { ', 13, 17, 19, 23': '' }
  trusts Fermat: { '(n - 1) >> twos': 'n - 1' }
  keeps its polynomial: { 'n) + attempt)': 'n) + 7)' }
