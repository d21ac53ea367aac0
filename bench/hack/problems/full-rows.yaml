statement: Rows of 1, 2, 3, … coins are laid with n coins. Print the number of full rows.
samples: [{ input: "8\n", output: '3' }]
inputSpec: [ints: { n: [1, 10^18] }]
right: |
  int main() {
    long long n;
    cin >> n;
    long long rows = (sqrt(8.0 * n + 1) - 1) / 2;
    while (rows * (rows + 1) / 2 > n) rows--;
    while ((rows + 1) * (rows + 2) / 2 <= n) rows++;
    cout << rows << '\n';
  }
wrong:
  trusts the square root: { 'while (rows * (rows + 1) / 2 > n) rows--;': '' }
