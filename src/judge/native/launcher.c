/*
 * Starts confined programs for Solvita, for as long as its stdin stays open. Usage: launcher WORKERS WORKSPACES
 *
 * The launcher runs as the user, unconfined, in a process group of its own. It holds the files in memory and the queue,
 * and forks a worker for each core. A worker serves one request at a time, so no more run at once than there are cores.
 * Each job is a worker's child that gives up its rights between vfork and exec (confine.h). The kernel enforces file
 * access, system calls, stack, address space and file size; the worker samples CPU time, resident memory, threads and
 * sleep, and kills a job that passes a limit. It decides no verdict. When stdin closes or a worker dies, the launcher
 * ends the workers, and they kill their jobs; when a worker is killed, the kernel kills its jobs.
 *
 * A workspace is a set of files in memory, which Solvita and the workers open through the launcher's /proc folder.
 * Solvita writes a request to the workspace's first file, and that file's descriptor to the queue. So the next request
 * is ready when a job ends, and no core waits for Solvita.
 *
 * A request is a list of NUL-terminated fields, each a letter and a value (see job.ts), ended by an empty field.
 * It holds one job, or two that talk through pipes. The reply is one line of JSON on stdout.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

#include "confine.h"
#include "cores.h"

/* The launcher's descriptors, which launcher.ts knows too. Solvita writes to the queue's other end, 5. */
enum { LAUNCHER_FILES = 3, QUEUE = 4, FIRST_WORKSPACE = 6, WORKSPACE_FILES = 8 };
enum { MAX_FIELDS = 1024, MAX_FILES = 8, MAX_THREADS = 64, SAMPLE_MS = 10, COMPILER_SAMPLE_MS = 100 };

struct job {
  char *args[MAX_FIELDS], *env[MAX_FIELDS], *folder;
  int arg_count, env_count, files[MAX_FILES], file_count;
  struct confinement confinement;
  long long cpu_ms, sleep_ms, resident_bytes, stderr_bytes;
  pid_t pid;
  int pidfd, status, ended;
  const char *stopped;
  struct rusage usage;
};

static struct job jobs[2];
static int job_count;
/* The first descriptor of the workspace whose request is being served. */
static int workspace;
static const char *volatile failed_step;
static volatile int failed_errno;

static void fail(const char *step) {
  if (failed_step) return;
  failed_errno = errno;
  failed_step = step;
}

/* By its absolute path, or by its number in the workspace. */
static int open_file(const char *name, int flags) {
  if (name[0] == '/') return open(name, flags | O_CLOEXEC);
  char descriptor[16];
  snprintf(descriptor, sizeof descriptor, "%d", workspace + atoi(name));
  return openat(LAUNCHER_FILES, descriptor, flags | O_CLOEXEC);
}

static void add_file(struct job *job, int fd) {
  if (fd < 0) fail("open");
  job->files[job->file_count++] = fd;
}

static void apply_field(char letter, char *value, int pipes[2][2]) {
  if (letter == 'j') {
    struct job *job = &jobs[job_count++];
    job->arg_count = job->env_count = job->file_count = job->ended = job->pid = 0;
    job->stopped = NULL;
    struct confinement *to = &job->confinement;
    sscanf(value, "%lld %lld %lld %lld %lld %lld %lld %lld", &job->cpu_ms, &job->sleep_ms, &job->resident_bytes,
           &job->stderr_bytes, &to->file_bytes, &to->stack_bytes, &to->address_bytes, &to->block_bytes);
    to->cpu_seconds = job->cpu_ms / 1000 + 2;
    to->may_spawn = to->sees_itself = 0;
    if ((to->ruleset = new_ruleset()) < 0) fail("landlock");
    return;
  }
  struct job *job = &jobs[job_count - 1];
  int ruleset = job->confinement.ruleset, side = job_count - 1;
  switch (letter) {
    case 'a': job->args[job->arg_count++] = value; break;
    case 'e': job->env[job->env_count++] = value; break;
    case 'd': job->folder = value; break;
    case 's': job->confinement.may_spawn = 1; break;
    case 'm': job->confinement.sees_itself = 1; break;
    case 'r': allow_path(ruleset, value, READ_ACCESS); break;
    case 'w': allow_path(ruleset, value, WRITE_ACCESS); break;
    case 'o': add_file(job, open_file(value, O_WRONLY | O_TRUNC)); break;
    case 'i':
      add_file(job, open_file(value, O_RDONLY));
      allow_file(ruleset, job->files[job->file_count - 1], FS_READ_FILE);
      break;
    case 'p':
      if (side == 0 && (pipe2(pipes[0], O_CLOEXEC) || pipe2(pipes[1], O_CLOEXEC))) fail("pipe");
      add_file(job, pipes[side][0]);
      add_file(job, pipes[1 - side][1]);
      break;
  }
  job->args[job->arg_count] = job->env[job->env_count] = NULL;
}

static void read_request(void) {
  static char *fields[MAX_FIELDS];
  static size_t capacities[MAX_FIELDS];
  int pipes[2][2] = {{-1, -1}, {-1, -1}};
  FILE *request = fdopen(open_file("0", O_RDONLY), "r");
  job_count = 0;
  failed_step = NULL;
  for (int i = 0; request && i < MAX_FIELDS && getdelim(&fields[i], &capacities[i], 0, request) > 0; i++) {
    if (!fields[i][0]) return (void)fclose(request);
    apply_field(fields[i][0], fields[i] + 1, pipes);
  }
  exit(1);
}

/* Runs in the child, on the worker's memory. Returns only on failure, with the name of the step. */
static const char *become(struct job *job, pid_t worker) {
  job->pid = getpid();
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != worker || setpgid(0, 0)) return "process";
  for (int fd = 0; fd < job->file_count; fd++)
    if (dup2(job->files[fd], fd) < 0) return "open";
  if (chdir(job->folder)) return "exec";
  const char *step = confine(&job->confinement);
  if (step) return step;
  execve(job->args[0], job->args, job->env);
  return "exec";
}

static void start(struct job *job) {
  pid_t worker = getpid(), pid = vfork();
  if (pid == 0) {
    fail(become(job, worker));
    _exit(127);
  }
  if (pid < 0) return fail("process");
  if ((job->pidfd = syscall(PIDFD_OPEN, pid, 0)) < 0) fail("process");
}

static long long size_of(int fd) {
  struct stat status;
  return fstat(fd, &status) ? 0 : status.st_size;
}

static void stop(struct job *job, const char *reason) {
  if (!job->stopped) job->stopped = reason;
  kill(-job->pid, SIGKILL);
}

/* A job's pipes close only here, so its partner cannot react to its end before that end is on record. */
static void reap(struct job *job, int order) {
  if (job->pid) {
    kill(-job->pid, SIGKILL);
    wait4(job->pid, &job->status, 0, &job->usage);
    close(job->pidfd);
    job->pid = 0;
  }
  job->ended = order;
  if (job_count == 2) close(job->files[0]), close(job->files[1]), job->files[0] = job->files[1] = -1;
}

/* Checks a process's limits, and tells whether any of its threads is running, or waiting for a core or the disk. */
static int sample_process(struct job *job, pid_t pid) {
  clockid_t clock;
  struct timespec cpu;
  if (!clock_getcpuclockid(pid, &clock) && !clock_gettime(clock, &cpu) &&
      cpu.tv_sec * 1000 + cpu.tv_nsec / 1000000 > job->cpu_ms)
    stop(job, "cpu");

  char text[1024];
  snprintf(text, sizeof text, "/proc/%d/task", pid);
  DIR *tasks = opendir(text);
  int busy = 0, threads = 0;
  for (struct dirent *task; tasks && !job->stopped && (task = readdir(tasks));) {
    if (task->d_name[0] == '.') continue;
    if (++threads > MAX_THREADS) stop(job, "threads");
    if (keeps_to_core) allow_all_cores(atoi(task->d_name));
    snprintf(text, sizeof text, "%s/stat", task->d_name);
    int fd = openat(dirfd(tasks), text, O_RDONLY);
    ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    text[length > 0 ? length : 0] = 0;
    char *field = strrchr(text, ')');
    if (!field) continue;
    busy |= field[2] == 'R' || field[2] == 'D';
    for (int number = 2; field && number < 24; number++) field = strchr(field + 1, ' ');
    if (field && atoll(field) * getpagesize() > job->resident_bytes) stop(job, "memory");
  }
  if (tasks) closedir(tasks);
  return busy;
}

/* A compiler works in child processes, which cannot leave its group. */
static int sample(struct job *job) {
  if (size_of(job->files[2]) > job->stderr_bytes) stop(job, "stderr");
  if (!job->confinement.may_spawn) return sample_process(job, job->pid);
  DIR *processes = opendir("/proc");
  int busy = 0;
  for (struct dirent *entry; processes && (entry = readdir(processes));) {
    pid_t pid = atoi(entry->d_name);
    if (pid && getpgid(pid) == job->pid) busy |= sample_process(job, pid);
  }
  if (processes) closedir(processes);
  return busy;
}

static void supervise(void) {
  long long slept_ms = 0;
  int period_ms = jobs[0].confinement.may_spawn ? COMPILER_SAMPLE_MS : SAMPLE_MS;
  for (int ended = 0; ended < job_count;) {
    struct pollfd watched[2];
    for (int i = 0; i < job_count; i++) watched[i] = (struct pollfd){jobs[i].ended ? -1 : jobs[i].pidfd, POLLIN, 0};
    int ready = poll(watched, job_count, period_ms), busy = 0;
    for (int i = 0; i < job_count; i++) {
      if (jobs[i].ended) continue;
      if (watched[i].revents) reap(&jobs[i], ++ended);
      else if (!ready) busy |= sample(&jobs[i]);
    }
    if (ready || busy) continue;
    slept_ms += period_ms;
    for (int i = 0; i < job_count; i++)
      if (!jobs[i].ended && slept_ms > jobs[i].sleep_ms) stop(&jobs[i], "sleep");
  }
}

static void print_outcome(const struct job *job) {
  const struct rusage *usage = &job->usage;
  long long micros = (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000LL + usage->ru_utime.tv_usec +
                     usage->ru_stime.tv_usec;
  printf("{\"%s\":%d,\"cpuMs\":%lld,\"memoryKb\":%ld,\"stdoutBytes\":%lld,\"stderrBytes\":%lld,\"order\":%d",
         WIFEXITED(job->status) ? "exitCode" : "signal",
         WIFEXITED(job->status) ? WEXITSTATUS(job->status) : WTERMSIG(job->status), (micros + 500) / 1000,
         usage->ru_maxrss, size_of(job->files[1]), size_of(job->files[2]), job->ended);
  printf(job->stopped ? ",\"stopped\":\"%s\"}" : "}", job->stopped);
}

static int is_queue_empty(void) {
  int bytes = 0;
  return ioctl(QUEUE, FIONREAD, &bytes) || bytes == 0;
}

static void serve(void) {
  read_request();
  keep_to_core(!jobs[0].confinement.may_spawn && !is_queue_empty());
  for (int i = 0; i < job_count && !failed_step; i++) start(&jobs[i]);
  printf("{\"workspace\":%d,", workspace);
  if (failed_step) {
    for (int i = 0; i < job_count; i++) reap(&jobs[i], i + 1);
    printf("\"step\":\"%s\",\"reason\":\"%s\"}\n", failed_step, strerror(failed_errno));
  } else {
    supervise();
    for (int i = 0; i < job_count; i++) fputs(i ? "," : "\"outcomes\":[", stdout), print_outcome(&jobs[i]);
    puts("]}");
  }
  /* One short write, so the workers' replies do not mix. */
  if (fflush(stdout)) exit(0);
  for (int i = 0; i < job_count; i++) {
    close(jobs[i].confinement.ruleset);
    for (int fd = 0; fd < jobs[i].file_count; fd++) close(jobs[i].files[fd]);
  }
}

static void end_worker(int signal_number) {
  (void)signal_number;
  for (int i = 0; i < job_count; i++)
    if (jobs[i].pid) kill(-jobs[i].pid, SIGKILL);
  while (wait(NULL) > 0) continue;
  _exit(0);
}

static void work(pid_t launcher) {
  signal(SIGCHLD, SIG_DFL);
  signal(SIGTERM, end_worker);
  if (prctl(PR_SET_PDEATHSIG, SIGTERM) || getppid() != launcher) _exit(1);
  /* With the low descriptors taken, a job moves none of its files onto one that it still needs. */
  for (int fd = FIRST_WORKSPACE; fd < MAX_FILES; fd++) dup3(QUEUE, fd, O_CLOEXEC);
  while (read(QUEUE, &workspace, sizeof workspace) == sizeof workspace) serve();
  _exit(1);
}

static void end_launcher(int signal_number) {
  signal(SIGTERM, SIG_IGN);
  kill(0, SIGTERM);
  while (wait(NULL) > 0) continue;
  if (signal_number) dprintf(2, "one of its workers has died\n");
  _exit(signal_number != 0);
}

int main(int argc, char **argv) {
  if (argc < 3) return 1;
  int workers = atoi(argv[1]), workspaces = atoi(argv[2]), queue[2];
  setpgid(0, 0);
  /* Jobs inherit these. An interactor must survive a program that leaves early. Fixed addresses make runs repeat,
     and keep older sanitizers working on kernels with wide randomisation; Docker refuses them, which is harmless. */
  signal(SIGPIPE, SIG_IGN);
  personality(ADDR_NO_RANDOMIZE);
  if (syscall(CLOSE_RANGE, 3, ~0U, 0)) return perror("close_range (Linux 5.13 or later is needed)"), 1;
  if (open("/proc/self/fd", O_PATH | O_CLOEXEC) != LAUNCHER_FILES) return perror("/proc/self/fd"), 1;
  if (pipe2(queue, O_CLOEXEC)) return perror("pipe"), 1;

  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = end_launcher, .sa_flags = SA_NOCLDSTOP}, NULL);
  for (int i = 0; i < workers; i++) {
    pid_t launcher = getpid(), pid = fork();
    if (pid < 0) return perror("fork"), 1;
    if (pid == 0) take_core(i, workers), work(launcher);
  }
  /* After the forks, so that no job has to copy and close these. */
  for (int i = 0; i < workspaces * WORKSPACE_FILES; i++)
    if (memfd_create("solvita", MFD_CLOEXEC) < 0) return perror("memfd_create"), 1;
  dprintf(1, "{}\n");
  while (getchar() != EOF) continue;
  signal(SIGCHLD, SIG_DFL);
  end_launcher(0);
}
