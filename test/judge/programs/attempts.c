/* Makes the one attempt that a line such as "read PATH" names, and says "done" or "refused".
   It serves as a program (the line is on stdin), as a checker (in the input file) and as g++ (in the source). */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static char verb[32], target[999];

static int is(const char *name) { return !strcmp(verb, name); }

static int attempt(void) {
  struct sockaddr_in loopback = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_un local = {AF_UNIX};
  strncpy(local.sun_path, target, sizeof local.sun_path - 1);
  char other[1024];
  if (is("read")) return read(open(target, O_RDONLY), other, 1) == 1;
  if (is("list")) return opendir(target) != NULL;
  if (is("append")) return write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
  if (is("reopen")) return open(target, O_RDONLY | O_TRUNC) >= 0;
  if (is("truncate")) return !truncate(target, 1);
  if (is("chmod")) return !chmod(target, 0777);
  if (is("touch")) return !utime(target, NULL);
  if (is("link")) return sprintf(other, "%s.link", target), !link(target, other);
  if (is("rename")) return sprintf(other, "%s.moved", target), !rename(target, other);
  if (is("remove")) return !unlink(target);
  if (is("create")) return open(target, O_WRONLY | O_CREAT, 0666) >= 0;
  if (is("mkdir")) return !mkdir(target, 0777);
  if (is("getenv")) return getenv(target) != NULL;
  if (is("tcp")) return !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&loopback, sizeof loopback);
  if (is("udp")) return sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&loopback, sizeof loopback) == 1;
  if (is("unix")) return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local);
  if (is("signal")) return !kill(atoi(target), SIGCONT);
  if (is("queue")) return !sigqueue(atoi(target), SIGCONT, (union sigval){0});
  if (is("own")) return !fcntl(1, F_SETOWN, atoi(target));
  if (is("fork")) {
    pid_t child = fork();
    if (child == 0) _exit(0);
    return child > 0;
  }
  abort();
}

int main(int argc, char **argv) {
  int isCompiler = strstr(argv[0], "g++") != NULL;
  /* The real compiler still has to build the launcher. */
  if (isCompiler && getenv("REAL_PATH")) setenv("PATH", getenv("REAL_PATH"), 1), argv[0] = "g++", execvp("g++", argv);
  fscanf(isCompiler ? fopen("main.c", "r") : argc > 1 ? fopen(argv[1], "r") : stdin, "%31s %998[^\n]", verb, target);
  fputs(attempt() ? "done" : "refused", isCompiler ? stderr : stdout);
  return isCompiler;
}
