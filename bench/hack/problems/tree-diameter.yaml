statement: Print the length of the longest path in the weighted tree.
samples: [{ input: "4\n1 2 5\n2 3 4\n2 4 1\n", output: '9' }]
inputSpec:
  - ints: { n: [1, 200000] }
  - tree: { nodes: n, weights: [1, 10^9] }
right: |
  vector<pair<int, int>> edges[200001];
  long long best;
  long long height(int u, int parent) {
    long long tallest = 0;
    for (auto [v, w] : edges[u]) {
      if (v == parent) continue;
      long long branch = height(v, u) + w;
      best = max(best, tallest + branch);
      tallest = max(tallest, branch);
    }
    return tallest;
  }
  int main() {
    int n, u, v, w;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) scanf("%d %d %d", &u, &v, &w), edges[u].push_back({v, w}), edges[v].push_back({u, w});
    height(1, 0);
    printf("%lld\n", best);
  }
brute: { '  height(1, 0);': 'long long far = 0; for (u = 1; u <= n; u++) far = max(far, height(u, 0)); best = far;' }
wrong:
  depth from the root: { '  height(1, 0);': 'best = height(1, 0);' }
  heights in an int: { 'long long height': 'int height' }
  all pairs of branches:
    'long long tallest = 0;': 'long long tallest = 0; vector<long long> all{0};'
    'best = max(best, tallest + branch);': 'for (auto other : all) best = max(best, other + branch); all.push_back(branch);'
  copies the path:
    'int parent) {': 'vector<int> path) { int parent = path.back(); path.push_back(u);'
    'height(v, u)': 'height(v, path)'
    'height(1, 0)': 'height(1, {0})'
  edges lead downwards: { ', edges[v].push_back({u, w})': '' }
