statement: In each of t cases, print the greatest squared distance between two of n points.
samples: [{ input: "1\n4\n0 0\n3 0\n3 4\n1 1\n", output: '25' }]
inputSpec:
  - ints: { t: [1, 10000] }
  - repeat: t
    sum: { n: 100000 }
    body:
      - ints: { n: [2, 100000] }
      - repeat: n
        body: [ints: { x: [-10^8, 10^8], y: [-10^8, 10^8] }]
right: |
  using P = complex<long long>;
  long long cross(P a, P b) { return (conj(a) * b).imag(); }
  long long squared(P a) { return (conj(a) * a).real(); }
  int main() {
    int t, n, x, y;
    for (scanf("%d", &t); t--;) {
      set<pair<int, int>> points;
      for (scanf("%d", &n); n--; points.insert({x, y})) scanf("%d %d", &x, &y);
      vector<P> sorted, h;
      for (auto [x, y] : points) sorted.push_back({x, y});
      for (int side = 0; side < 2; side++, reverse(sorted.begin(), sorted.end()), h.pop_back()) {
        size_t least = h.size() + 2;
        for (P next : sorted) {
          while (h.size() >= least && cross(h.back() - h.end()[-2], next - h.back()) <= 0) h.pop_back();
          h.push_back(next);
        }
      }
      long long best = 0;
      for (int m = h.size(), i = 0, j = 1; i < m; i++) {
        P edge = h[(i + 1) % m] - h[i];
        for (j = max(j, i + 1); cross(edge, h[(j + 1) % m] - h[j % m]) > 0;) j++;
        best = max(best, squared(h[j % m] - h[i]));
        best = max(best, squared(h[j % m] - h[i] - edge));
      }
      printf("%lld\n", best);
    }
  }
wrong:
  advances by distance:
    'cross(edge, h[(j + 1) % m] - h[j % m]) > 0': 'squared(h[(j + 1) % m] - h[i]) > squared(h[j % m] - h[i])'
    'best = max(best, squared(h[j % m] - h[i] - edge));': ''
