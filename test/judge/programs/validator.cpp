#include <bits/stdc++.h>
#include "testlib.h"
using namespace std;

int main(int argc, char *argv[]) {
  registerValidation(argc, argv);
  setTestCase(1);
  int n = inf.readInt(1, 100, "n");
  inf.readSpace();
  inf.readToken("[a-z]{1,5}|-", "word");
  inf.readEoln();
  vector<long long> values = inf.readLongs(n, -5LL, 1000000000000LL, "a");
  inf.readEoln();
  ensuref(values[0] != 7, "a starts with %lld", values[0]);
  inf.readDouble(0, 1, "p");
  inf.readChar(' ');
  inf.readLine("[a-z\\ ]+", "note");
  inf.readEof();
}
