#include "testlib.h"
#include <vector>
using namespace std;

int main(int argc, char *argv[]) {
  registerGen(argc, argv, 1);
  int n = opt<int>("n");
  long long top = opt<long long>("top", 1000000000000LL);
  string word = opt<string>(1);
  println(n, word, has_opt("loud"), opt<bool>("loud"));
  println(rnd.perm(n, 1));
  println(rnd.distinct(n, 1LL, top));
  vector<int> parts = rnd.partition(n, 5 * n, 2);
  shuffle(parts.begin(), parts.end());
  println(parts.begin(), parts.end());
  println(rnd.next("[a-c]{%d}(x|yz)", n), rnd.any(parts), rnd.next(-top, top), rnd.wnext(1, n, 3), rnd.next(n));
  println(format("%.3f", rnd.next(1.0, 2.0) * rnd.next()));
}
