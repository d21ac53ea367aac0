/*
 * What a job gives up before exec: Landlock limits its files, seccomp its system calls, rlimits its resources.
 *
 * Only Landlock's first version (Linux 5.13) is used, so confinement is the same on every kernel. What later
 * versions added (truncation, device ioctls, sockets, signals) is refused by seccomp.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#error "Solvita's sandbox needs x86-64 or arm64"
#endif

/* A limit of 0 bytes means none. `block_bytes` is the largest single allocation; a larger one ends in SIGSYS. */
struct confinement {
  int ruleset, may_spawn, sees_itself;
  long long cpu_seconds, file_bytes, stack_bytes, address_bytes, block_bytes;
};

/* These numbers are spelled out, since a container's headers may be older than its kernel. */
enum { PIDFD_OPEN = 434, CLOSE_RANGE = 436, CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, RULE_PATH_BENEATH = 1 };
enum {
  FS_EXECUTE = 1 << 0,
  FS_WRITE_FILE = 1 << 1,
  FS_READ_FILE = 1 << 2,
  FS_READ_DIR = 1 << 3,
  FS_REMOVE_FILE = 1 << 5,
  FS_MAKE_REG = 1 << 8,
  FS_EVERYTHING = (1 << 13) - 1,
  FILE_ACCESS = FS_EXECUTE | FS_WRITE_FILE | FS_READ_FILE,
  READ_ACCESS = FS_EXECUTE | FS_READ_FILE | FS_READ_DIR,
  WRITE_ACCESS = FS_READ_FILE | FS_READ_DIR | FS_WRITE_FILE | FS_REMOVE_FILE | FS_MAKE_REG,
};

static int new_ruleset(void) {
  uint64_t handled = FS_EVERYTHING;
  return syscall(CREATE_RULESET, &handled, sizeof handled, 0);
}

/* A rule that cannot be added only leaves the job with less. */
static int allow_file(int ruleset, int fd, uint64_t access) {
  struct __attribute__((packed)) {
    uint64_t access;
    int32_t fd;
  } rule = {access, fd};
  return syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0);
}

static void allow_path(int ruleset, const char *path, uint64_t access) {
  int fd = open(path, O_PATH | O_CLOEXEC);
  if (fd < 0) return;
  if (allow_file(ruleset, fd, access)) allow_file(ruleset, fd, access & FILE_ACCESS);
  close(fd);
}

static const int harmless_calls[] = {
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_fstat,
    SYS_newfstatat, SYS_readlinkat, SYS_faccessat, SYS_getdents64, SYS_getcwd, SYS_brk, SYS_munmap, SYS_mprotect,
    SYS_madvise, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rt_sigaction, SYS_rt_sigprocmask,
    SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_restart_syscall, SYS_clock_gettime, SYS_clock_getres,
    SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_setitimer, SYS_ppoll,
    SYS_pselect6, SYS_sched_yield, SYS_getrandom, SYS_sysinfo, SYS_uname, SYS_getpid,
    SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getppid, SYS_execve, SYS_exit, SYS_exit_group,
#ifdef __x86_64__
    SYS_arch_prctl, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_dup2, SYS_time, SYS_poll, SYS_select,
    SYS_pause, SYS_alarm, SYS_getrlimit,
#endif
};

static const int compiler_calls[] = {
    SYS_clone, SYS_wait4, SYS_pipe2, SYS_unlinkat, SYS_umask, SYS_pwrite64, SYS_ftruncate, SYS_mmap,
    SYS_mremap, SYS_sched_getaffinity,
#ifdef __x86_64__
    SYS_vfork, SYS_fork,  SYS_pipe,  SYS_unlink,
#endif
};

static struct sock_filter filter[256];
static unsigned short filter_length;

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ALLOW SECCOMP_RET_ALLOW
#define ANSWER(error) (SECCOMP_RET_ERRNO | (error))
#define CALL_NUMBER offsetof(struct seccomp_data, nr)
#define LOW(argument) offsetof(struct seccomp_data, args[argument])
#define HIGH(argument) (LOW(argument) + 4)

static void emit(unsigned short code, unsigned value, int if_true, int if_false) {
  filter[filter_length++] = (struct sock_filter){code, if_true, if_false, value};
}
static void load(unsigned offset) { emit(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0); }
static void give(unsigned action) { emit(BPF_RET | BPF_K, action, 0, 0); }
static void give_if(unsigned short test, unsigned value, unsigned action) {
  emit(BPF_JMP | test | BPF_K, value, 0, 1);
  give(action);
}

/* The instructions between `on_call` and `otherwise` apply to one system call. */
static int on_call(int number) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 0);
  return filter_length;
}
static void otherwise(int start, unsigned action) {
  give(action);
  filter[start - 1].jf = filter_length - start;
}

enum { CALL_WORDS = 16 };

static void mark(uint32_t *words, const int *calls, int count) {
  for (int i = 0; i < count; i++) words[calls[i] / 32] |= 1u << calls[i] % 32;
}

/* The allowed calls are a bitmap. A comparison for each would take the kernel far longer to install. */
static void allow_calls(int may_spawn) {
  uint32_t words[CALL_WORDS] = {0};
  mark(words, harmless_calls, COUNT(harmless_calls));
  if (may_spawn) mark(words, compiler_calls, COUNT(compiler_calls));
  int left = 0;
  for (int word = 0; word < CALL_WORDS; word++) left += words[word] != 0;

  load(CALL_NUMBER);
  emit(BPF_ALU | BPF_AND | BPF_K, 31, 0, 0);
  emit(BPF_MISC | BPF_TAX, 0, 0, 0);
  load(CALL_NUMBER);
  emit(BPF_ALU | BPF_RSH | BPF_K, 5, 0, 0);
  for (int word = 0; word < CALL_WORDS; word++) {
    if (!words[word]) continue;
    emit(BPF_JMP | BPF_JEQ | BPF_K, word, 0, 2);
    emit(BPF_LD | BPF_IMM, words[word], 0, 0);
    emit(BPF_JMP | BPF_JA, 3 * --left + 1, 0, 0);
  }
  emit(BPF_LD | BPF_IMM, 0, 0, 0);
  emit(BPF_ALU | BPF_RSH | BPF_X, 0, 0, 0);
  give_if(BPF_JSET, 1, ALLOW);
  load(CALL_NUMBER);
}

/* O_TRUNC empties even a file that is opened only for reading, which Landlock would let through. */
static void filter_open(int call, int flags_argument) {
  int start = on_call(call);
  load(LOW(flags_argument));
  emit(BPF_ALU | BPF_AND | BPF_K, O_TRUNC | O_ACCMODE, 0, 0);
  give_if(BPF_JEQ, O_TRUNC | O_RDONLY, ANSWER(EACCES));
  give_if(BPF_JEQ, O_TRUNC | O_ACCMODE, ANSWER(EACCES));
  otherwise(start, ALLOW);
}

static void filter_size(int argument, unsigned long long bytes) {
  if (!bytes) return;
  load(HIGH(argument));
  give_if(BPF_JGT, bytes >> 32, SECCOMP_RET_KILL_PROCESS);
  emit(BPF_JMP | BPF_JEQ | BPF_K, bytes >> 32, 0, 3);
  load(LOW(argument));
  give_if(BPF_JGT, (unsigned)bytes, SECCOMP_RET_KILL_PROCESS);
}

static void filter_memory(long long block_bytes) {
  int start = on_call(SYS_mmap);
  /* Shared memory that is unmapped in part stays allocated, but no longer counts as resident. */
  load(LOW(3));
  emit(BPF_ALU | BPF_AND | BPF_K, MAP_SHARED | MAP_ANONYMOUS, 0, 0);
  give_if(BPF_JEQ, MAP_SHARED | MAP_ANONYMOUS, ANSWER(EPERM));
  load(LOW(2));
  give_if(BPF_JEQ, PROT_NONE, ALLOW);
  filter_size(1, block_bytes);
  otherwise(start, ALLOW);
  start = on_call(SYS_mremap);
  filter_size(2, block_bytes);
  otherwise(start, ALLOW);
}

/* A job may signal itself, as abort does. SIGKILL is left to the host, so that it is never the program's doing. */
static void filter_signal(int call, int signal_argument, pid_t self) {
  int start = on_call(call);
  load(LOW(signal_argument));
  give_if(BPF_JEQ, SIGKILL, ANSWER(EPERM));
  load(LOW(0));
  give_if(BPF_JEQ, self, ALLOW);
  otherwise(start, ANSWER(EPERM));
}

static void build_filter(const struct confinement *to) {
  filter_length = 0;
  load(offsetof(struct seccomp_data, arch));
  emit(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0);
  give(ANSWER(ENOSYS));
  allow_calls(to->may_spawn);
  filter_open(SYS_openat, 2);
#ifdef __x86_64__
  filter_open(SYS_open, 1);
#endif
  if (!to->may_spawn) filter_memory(to->block_bytes);
  filter_signal(SYS_kill, 1, getpid());
  filter_signal(SYS_tgkill, 2, getpid());

  int start = on_call(SYS_clone);
  load(LOW(0));
  give_if(BPF_JSET, CLONE_THREAD, ALLOW);
  otherwise(start, ANSWER(EPERM));

  /* The later commands set locks, leases and the receiver of signals. */
  start = on_call(SYS_fcntl);
  load(LOW(1));
  give_if(BPF_JEQ, F_DUPFD_CLOEXEC, ALLOW);
  give_if(BPF_JGT, F_SETFL, ANSWER(EINVAL));
  otherwise(start, ALLOW);

  /* Limits can be read. Setting one seems to succeed, because contest programs raise their stack that way. */
  start = on_call(SYS_prlimit64);
  load(LOW(2));
  give_if(BPF_JGT, 0, ANSWER(0));
  load(HIGH(2));
  give_if(BPF_JGT, 0, ANSWER(0));
  otherwise(start, ALLOW);

  /* A program is told of no core, since the true answer changes with the load (cores.h). The C library assumes two. */
  give_if(BPF_JEQ, SYS_sched_getaffinity, ANSWER(0));

  /* No descriptor is a terminal. For the rest, ENOSYS makes the C library try an older call, as clone after clone3. */
  give_if(BPF_JEQ, SYS_ioctl, ANSWER(ENOTTY));
  give(ANSWER(ENOSYS));
}

static int set_limit(int resource, rlim_t value) { return setrlimit(resource, &(struct rlimit){value, value}); }

/* Returns the name of the step that failed, or NULL. Only the stack limit is raised; if another cannot be set, the
   host's own is already lower. */
static const char *confine(const struct confinement *to) {
  if (to->stack_bytes && set_limit(RLIMIT_STACK, to->stack_bytes)) return "stack";
  if (to->address_bytes) set_limit(RLIMIT_AS, to->address_bytes);
  setrlimit(RLIMIT_CPU, &(struct rlimit){to->cpu_seconds, to->cpu_seconds + 1});
  set_limit(RLIMIT_FSIZE, to->file_bytes);
  set_limit(RLIMIT_NOFILE, 256);
  set_limit(RLIMIT_CORE, 1); /* Unlike 0, this also stops a dump that is piped to a crash reporter. */

  /* Root keeps one right, to pass through other users' folders on the way to what Landlock allows. */
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct held[2];
  if (syscall(SYS_capget, &header, held)) return "capabilities";
  unsigned kept = held[0].effective & 1 << CAP_DAC_OVERRIDE;
  if (syscall(SYS_capset, &header, (struct __user_cap_data_struct[2]){{kept, kept, 0}})) return "capabilities";

  if (to->sees_itself) allow_path(to->ruleset, "/proc/self", FS_READ_FILE | FS_READ_DIR);
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(RESTRICT_SELF, to->ruleset, 0)) return "landlock";
  build_filter(to);
  struct sock_fprog program = {filter_length, filter};
  /* Without the flag, kernels before 5.16 slow a filtered program down with a speculation barrier. */
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) ? "seccomp" : NULL;
}
