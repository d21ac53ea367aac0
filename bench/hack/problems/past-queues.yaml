statement: Version 0 is an empty queue. Step i makes version i from version k, by pushing i or by popping. Print each popped value, or 0 if there is none.
samples: [{ input: "4\n0 0\n0 1\n1 2\n1 3\n", output: "1\n2" }]
inputSpec:
  - ints: { q: [1, 200000] }
  - repeat: q
    body: [ints: { pops: [0, 1], k: [0, i-1] }]
right: |
  int up[200005][18], last[200005], held[200005];
  int front(int version) {
    int node = last[version];
    for (int bit = 0; bit < 18; bit++) if ((held[version] - 1) >> bit & 1) node = up[node][bit];
    return node;
  }
  int main() {
    int q, pops, k;
    scanf("%d", &q);
    for (int i = 1; i <= q; i++) {
      scanf("%d %d", &pops, &k);
      if (pops) printf("%d\n", held[k] ? front(k) : 0), last[i] = last[k], held[i] = max(0, held[k] - 1);
      else {
        last[i] = i, held[i] = held[k] + 1, up[i][0] = last[k];
        for (int bit = 1; bit < 18; bit++) up[i][bit] = up[up[i][bit - 1]][bit - 1];
      }
    }
  }
wrong:
  walks to the front:
    'for (int bit = 0; bit < 18; bit++) if ((held[version] - 1) >> bit & 1) node = up[node][bit];': 'for (int step = 1; step < held[version]; step++) node = up[node][0];'
