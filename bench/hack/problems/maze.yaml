statement: Print the fewest steps from the top left cell to the bottom right one over dots, or -1.
samples: [{ input: "3 3\n..#\n#..\n##.\n", output: '4' }]
inputSpec:
  - ints: { n: [1, 1000], m: [1, 1000] }
  - grid: { rows: n, columns: m, alphabet: '.#' }
right: |
  char cell[1002][1002];
  int main() {
    int n, m, dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) scanf("%s", cell[i] + 1);
    queue<array<int, 3>> open;
    auto visit = [&](int x, int y, int d) { if (cell[x][y] == '.') cell[x][y] = '#', open.push({x, y, d}); };
    for (visit(1, 1, 0); !open.empty(); open.pop()) {
      auto [x, y, d] = open.front();
      if (x == n && y == m) return printf("%d\n", d), 0;
      for (int k = 0; k < 4; k++) visit(x + dx[k], y + dy[k], d + 1);
    }
    puts("-1");
  }
wrong:
  marks a cell as it leaves the queue: { "cell[x][y] = '#', ": '', 'if (x == n': "cell[x][y] = '#'; if (x == n" }
  moves only right and down: { 'k < 4': 'k < 2' }
  starts on a wall: { 'visit(1, 1, 0)': 'open.push({1, 1, 0})' }
  rows and columns swapped: { 'x == n && y == m': 'x == m && y == n' }
