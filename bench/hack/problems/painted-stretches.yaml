statement: Cells l to r are painted, n times. After each time, print how many separate painted stretches there are. Stretches join only if they share a cell.
samples: [{ input: "3\n1 2\n5 6\n2 5\n", output: "1\n2\n1" }]
inputSpec:
  - ints: { n: [1, 300000] }
  - repeat: n
    body: [ints: { l: [1, 10^9], r: [l, 10^9] }]
right: |
  int main() {
    int n, l, r;
    set<pair<int, int>> ends;
    for (scanf("%d", &n); n--;) {
      scanf("%d %d", &l, &r);
      auto at = ends.lower_bound({l, 0});
      for (; at != ends.end() && at->second <= r; at = ends.erase(at)) l = min(l, at->second), r = max(r, at->first);
      ends.insert(at, {r, l});
      printf("%zu\n", ends.size());
    }
  }
wrong:
  keeps a sorted array:
    { 'set<pair': 'vector<pair', 'ends.lower_bound({l, 0})': 'lower_bound(ends.begin(), ends.end(), pair(l, 0))' }
