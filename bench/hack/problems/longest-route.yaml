statement: Print the number of edges on the longest path of the acyclic graph.
samples: [{ input: "4 4\n1 2\n1 3\n3 2\n2 4\n", output: '3' }]
inputSpec:
  - ints: { n: [1, 100000], m: [0, 200000] }
  - graph: { nodes: n, edges: m, directed: true, acyclic: true }
right: |
  vector<int> edges[100001];
  int known[100001];
  int from(int u) {
    if (known[u]) return known[u];
    int most = 0;
    for (int v : edges[u]) most = max(most, from(v) + 1);
    return known[u] = most;
  }
  int main() {
    int n, m, u, v, best = 0;
    for (scanf("%d %d", &n, &m); m--; edges[u].push_back(v)) scanf("%d %d", &u, &v);
    for (u = 1; u <= n; u++) best = max(best, from(u));
    printf("%d\n", best);
  }
wrong:
  remembers nothing: { 'if (known[u]) return known[u];': '' }
  starts at vertex 1: { 'u <= n; u++': 'u <= 1; u++' }
  lengths in a short: { 'int known': 'short known' }
