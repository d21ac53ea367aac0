statement: Print the number of corners of the convex hull of n points.
samples: [{ input: "5\n0 0\n4 0\n4 4\n0 4\n1 2\n", output: '4' }]
inputSpec:
  - ints: { n: [1, 200000] }
  - repeat: n
    body: [ints: { x: [-10^9, 10^9], y: [-10^9, 10^9] }]
right: |
  using P = pair<long long, long long>;
  long long turn(P a, P b, P c) {
    return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
  }
  int lowerSides(vector<P> &p) {
    vector<P> hull;
    for (P next : p) {
      while (hull.size() > 1 && turn(hull.end()[-2], hull.back(), next) <= 0) hull.pop_back();
      hull.push_back(next);
    }
    return hull.size() - 1;
  }
  int wrappedSides(vector<P> &p) {
    int sides = 0;
    for (size_t at = 0; at + 1 < p.size(); sides++) {
      size_t best = at + 1;
      for (size_t next = best; next < p.size(); next++) if (turn(p[at], p[best], p[next]) <= 0) best = next;
      at = best;
    }
    return sides;
  }
  int main() {
    int n;
    scanf("%d", &n);
    vector<P> p(n);
    for (P &point : p) scanf("%lld %lld", &point.first, &point.second);
    sort(p.begin(), p.end());
    p.erase(unique(p.begin(), p.end()), p.end());
    auto sides = lowerSides;
    int corners = sides(p);
    reverse(p.begin(), p.end());
    printf("%d\n", max(1, corners + sides(p)));
  }
wrong:
  wraps the points: { '= lowerSides': '= wrappedSides' }
  counts points on a side: { 'next) <= 0': 'next) < 0' }
