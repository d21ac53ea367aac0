/*
 * Where a worker and its jobs run. A short job is a chain of wake-ups, and a scheduler may put two such chains on one
 * core while another is idle. So while requests queue up, each worker keeps to a core of its own, and starts its jobs
 * there. Any core is allowed again once a job has lasted until its first sample, or the queue is empty.
 *
 * This is done only with a worker for every allowed core, so several launchers cannot crowd onto a few of them.
 */
#include <sched.h>

static cpu_set_t all_cores, own_core;
static int has_own_core, keeps_to_core;

static void take_core(int worker, int workers) {
  has_own_core = !sched_getaffinity(0, sizeof all_cores, &all_cores) && CPU_COUNT(&all_cores) == workers;
  for (int core = 0; has_own_core && worker >= 0; core++)
    if (CPU_ISSET(core, &all_cores) && worker-- == 0) CPU_SET(core, &own_core);
}

static void allow_all_cores(pid_t thread) { sched_setaffinity(thread, sizeof all_cores, &all_cores); }

/* What the worker starts from now on inherits this. */
static void keep_to_core(int wanted) {
  if (!has_own_core || wanted == keeps_to_core) return;
  if (wanted) sched_setaffinity(0, sizeof own_core, &own_core);
  else allow_all_cores(0);
  keeps_to_core = wanted;
}
