// What bench/judge.bench.ts compiles and runs.

export const sum = `#include <iostream>
int main() { long long a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }
`;

export const copy = `#include <unistd.h>
int main(void) { static char b[65536]; for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }
`;

export const scatter = `#include <stdio.h>
unsigned cells[1 << 24];
int main(void) {
  unsigned long rounds, at = 1;
  scanf("%lu", &rounds);
  for (rounds *= 10000000; rounds--;) cells[(at = at * 6364136223846793005 + 1) >> 40]++;
  printf("%u", cells[at >> 40]);
}
`;

export const spawnFromC = `#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char **argv) {
  for (int left = atoi(argv[1]), status; left > 0; left--) {
    if (vfork() == 0) {
      dup2(open("in", O_RDONLY), 0);
      dup2(open("/dev/null", O_WRONLY), 1);
      execle("./static", "static", NULL, (char *[]){NULL});
      _exit(1);
    }
    if (wait(&status) < 0 || status) return 1;
  }
}
`;

export const spawnFromPython = `import resource, subprocess, sys
def limit():
    resource.setrlimit(resource.RLIMIT_CPU, (2, 2))
    resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))
for a in range(int(sys.argv[1])):
    done = subprocess.run(['./dynamic'], input=f'{a} 1\\n', capture_output=True, text=True, preexec_fn=limit)
    assert done.stdout.split() == [str(a + 1)]
`;

export const shortestPaths = `#include <bits/stdc++.h>
using namespace std;
int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n, m;
  cin >> n >> m;
  vector<vector<pair<int, int>>> edges(n);
  while (m--) {
    int a, b, w;
    cin >> a >> b >> w;
    edges[a - 1].push_back({b - 1, w});
  }
  vector<long long> distance(n, LLONG_MAX);
  priority_queue<pair<long long, int>> open;
  open.push({distance[0] = 0, 0});
  while (!open.empty()) {
    auto [d, a] = open.top();
    open.pop();
    if (-d > distance[a]) continue;
    for (auto [b, w] : edges[a])
      if (w - d < distance[b]) open.push({-(distance[b] = w - d), b});
  }
  sort(distance.begin(), distance.end());
  for (long long d : distance) cout << d << "\\n";
}
`;

export const treeGenerator = `#include "testlib.h"
#include <bits/stdc++.h>
using namespace std;
int main(int argc, char *argv[]) {
  registerGen(argc, argv, 1);
  int n = opt<int>("n"), depth = opt<int>("depth", 0);
  vector<int> name = rnd.perm(n, 1);
  vector<pair<int, int>> edges;
  for (int i = 1; i < n; i++) edges.push_back({name[rnd.wnext(i, depth)], name[i]});
  shuffle(edges.begin(), edges.end());
  println(n);
  println(rnd.next("[a-z]{%d}", n));
  for (auto [a, b] : edges) println(a, b, rnd.next(1, 1000000000));
}
`;
