statement: Print the length of the shortest path from vertex 1 to vertex n, or -1.
samples: [{ input: "3 3\n1 2 1\n2 3 1\n1 3 5\n", output: '2' }]
inputSpec:
  - ints: { n: [2, 100000], m: [0, 200000] }
  - graph: { nodes: n, edges: m, directed: true, weights: [1, 10^9] }
right: |
  const long long far = 1e18;
  vector<pair<int, int>> edges[100001];
  int main() {
    int n, m, u, v, w;
    scanf("%d %d", &n, &m);
    while (m--) scanf("%d %d %d", &u, &v, &w), edges[u].push_back({v, w});
    vector<long long> to(n + 1, far);
    priority_queue<pair<long long, int>> open;
    open.push({to[1] = 0, 1});
    while (!open.empty()) {
      auto [d, u] = open.top();
      open.pop();
      if (-d > to[u]) continue;
      for (auto [v, w] : edges[u])
        if (to[u] + w < to[v]) to[v] = to[u] + w, open.push({-to[v], v});
    }
    printf("%lld\n", to[n] == far ? -1 : to[n]);
  }
wrong:
  infinity is too small: { '1e18': '2e9' }
  relaxes stale entries: { 'if (-d > to[u]) continue;': '' }
  farthest first: { 'if (-d > to[u])': 'if (d > to[u])', '{-to[v], v}': '{to[v], v}' }
  settles on first sight: { 'to[u] + w < to[v]': 'to[v] == far || (v == n && to[u] + w < to[v])' }
  no case for no path: { 'to[n] == far ? -1 : to[n]': 'to[n]' }
