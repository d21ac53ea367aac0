// Any two positive numbers with the given sum, or NO.
#include "testlib.h"

bool readAnswer(InStream &stream, int sum) {
  std::string word;
  stream.readWordTo(word);
  stream.ensuref(pattern("YES|NO").matches(upperCase(trim(word))), "neither YES nor NO");
  if (upperCase(word) == "NO") return false;
  std::vector<int> pair = stream.readInts(2, 1, 1000, "part");
  if (pair[0] + pair[1] != sum) stream.quitf(_wa, "the sum is %s", compress(toString(pair[0] + pair[1])).c_str());
  return true;
}

int main(int argc, char *argv[]) {
  registerTestlibCmd(argc, argv);
  int sum = inf.readInt();
  bool jury = readAnswer(ans, sum), found = readAnswer(ouf, sum);
  if (found && !jury) quitf(_fail, "the jury missed an answer");
  if (jury && !found) quitf(_wa, "there is an answer");
  ensuref(doubleCompare(1, 1 + 1e-9, 1e-6) && inf.seekEoln() && ans.seekEof(), "the jury's files are too long");
  quitf(_ok, "sum %d", sum);
}
