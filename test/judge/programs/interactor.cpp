// Answers guesses at the input's number, and tells the checker how many it took.
#include "testlib.h"

int main(int argc, char *argv[]) {
  registerInteraction(argc, argv);
  int secret = inf.readInt(), guesses = 0;
  for (int guess = 0; guess != secret; guesses++) {
    guess = ouf.readInt(1, 1000);
    println((secret > guess) - (secret < guess));
  }
  tout << guesses;
  quitf(_ok, "found");
}
