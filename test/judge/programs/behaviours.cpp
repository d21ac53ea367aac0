// Behaves as its input's first word says, to the degree of the number after it. If it survives, it prints "ok".
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>

char *volatile kept;
volatile long zero;
char word[32];
long amount;

bool asked(const char *name) { return !strcmp(word, name); }
long descend(long depth) {
  volatile char frame[100];
  frame[0] = depth;
  return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}
void *spin(void *) {
  while (clock() < amount * (CLOCKS_PER_SEC / 1000)) {}
  return nullptr;
}

int main() {
  scanf("%31s %ld", word, &amount);
  if (asked("wrong")) return puts("no"), 0;
  if (asked("exit")) return puts("ok"), amount;
  if (asked("null")) *kept = 1;
  if (asked("assert")) assert(amount == 1);
  if (asked("throw")) std::vector<int>(1).at(amount);
  if (asked("spin")) spin(nullptr);
  if (asked("sleep")) usleep(amount * 1000);
  if (asked("hang")) pause();
  if (asked("recurse")) zero = descend(amount);
  if (asked("grow"))
    while (amount--) memset(kept = (char *)malloc(1 << 20), 1, 1 << 20);
  if (asked("vector")) kept = (new std::vector<char>(amount << 20))->data();
  if (asked("malloc")) kept = (char *)malloc(amount << 20), kept[0] = 1;
  if (asked("flood"))
    for (static char block[1 << 16];;) write(amount, block, sizeof block);
  if (asked("debug"))
    for (static char block[1 << 10]; amount--;) write(2, block, sizeof block);
  if (asked("threads")) {
    pthread_t other;
    if (pthread_create(&other, nullptr, spin, nullptr)) return 1;
    pthread_join(other, nullptr);
  }
  if (asked("raise")) {
    rlimit all = {RLIM_INFINITY, RLIM_INFINITY};
    if (setrlimit(RLIMIT_STACK, &all)) return 1;
  }
  puts("ok");
}
