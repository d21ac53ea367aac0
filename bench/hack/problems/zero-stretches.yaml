statement: Count the non-empty stretches of the array whose sum is zero.
samples: [{ input: "4\n3 1 -1 1\n", output: '2' }]
inputSpec:
  - ints: { n: [1, 200000] }
  - array: { length: n, values: [-10^9, 10^9] }
right: |
  int main() {
    int n, x;
    scanf("%d", &n);
    map<long long, int> seen;
    seen[0] = 1;
    long long sum = 0, found = 0;
    while (n--) {
      scanf("%d", &x);
      sum += x;
      found += seen[sum]++;
    }
    printf("%lld\n", found);
  }
wrong:
  unordered_map of prefix sums: { 'map<': 'unordered_map<' }
  no empty prefix: { 'seen[0] = 1;': '' }
  keys in an int: { 'map<long long': 'map<int' }
