statement: Print the array in non-decreasing order.
samples: [{ input: "4\n3 1 4 2\n", output: '1 2 3 4' }]
inputSpec:
  - ints: { n: [1, 200000] }
  - array: { length: n, values: [-10^9, 10^9] }
right: |
  mt19937 dice(chrono::steady_clock::now().time_since_epoch().count());
  vector<int> a;
  void order(int l, int r) {
    if (l >= r) return;
    int x = a[l + dice() % (r - l + 1)], i = l, j = r;
    while (i <= j) {
      while (a[i] < x) i++;
      while (a[j] > x) j--;
      if (i <= j) swap(a[i++], a[j--]);
    }
    order(l, j), order(i, r);
  }
  int main() {
    int n;
    scanf("%d", &n);
    a.resize(n);
    for (int& x : a) scanf("%d", &x);
    order(0, n - 1);
    for (int x : a) printf("%d ", x);
  }
brute: { 'order(0, n - 1)': 'sort(a.begin(), a.end())' }
wrong:
  first pivot: { 'a[l + dice() % (r - l + 1)]': 'a[l]' }
  middle pivot: { 'a[l + dice() % (r - l + 1)]': 'a[(l + r) / 2]' }
  median of three:
    'a[l + dice() % (r - l + 1)]': 'max(min(a[l], a[r]), min(max(a[l], a[r]), a[(l + r) / 2]))'
  comparison is not strict: { 'order(0, n - 1)': 'sort(a.begin(), a.end(), [](int x, int y) { return x <= y; })' }
