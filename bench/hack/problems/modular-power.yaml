statement: Print a^b modulo m, where 0^0 = 1.
samples: [{ input: "2 10 1000\n", output: '24' }]
inputSpec: [ints: { a: [0, 10^18], b: [0, 10^18], m: [1, 10^9] }]
right: |
  int main() {
    long long a, b, m;
    cin >> a >> b >> m;
    long long result = 1 % m;
    for (a %= m; b; b /= 2, a = a * a % m)
      if (b & 1) result = result * a % m;
    cout << result << '\n';
  }
wrong:
  modulus one: { '1 % m': '1' }
  base is not reduced: { 'a %= m': '' }
  zero to the zeroth: { '1 % m': 'a ? 1 % m : 0' }
  linear in the exponent: { 'b /= 2, a = a * a % m': 'b--', 'if (b & 1) ': '' }
