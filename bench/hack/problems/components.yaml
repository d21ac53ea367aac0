statement: After each edge is added, print the number of connected components.
samples: [{ input: "4 2\n1 2\n3 4\n", output: "3\n2" }]
inputSpec:
  - ints: { n: [1, 200000], m: [1, 200000] }
  - graph: { nodes: n, edges: m, loops: true, multi: true }
right: |
  int up[200001];
  int root(int u) { return up[u] ? up[u] = root(up[u]) : u; }
  int main() {
    int n, m, u, v;
    scanf("%d %d", &n, &m);
    while (m--) {
      scanf("%d %d", &u, &v);
      if (root(u) != root(v)) up[root(u)] = root(v), n--;
      printf("%d\n", n);
    }
  }
wrong:
  no path compression: { 'up[u] = root(up[u])': 'root(up[u])' }
  links the vertex: { 'up[root(u)] = root(v)': 'up[u] = root(v)' }
  array is one short: { 'int up[200001];': 'vector<int> up;', 'while (m--)': 'up.resize(n); while (m--)' }
