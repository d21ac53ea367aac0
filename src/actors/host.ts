import { debug } from '../diagnostics.ts';
import { Fault, messageOf } from '../errors.ts';
import type { Event } from '../events/event.ts';
import { FailureMessage, type ResultMessage, subjects, TaskMessage } from '../events/messages.ts';
import type { Role } from '../events/schemas/common.ts';
import type { Model } from '../model/model.ts';
import { callOf } from '../projections/run/state.ts';
import type { Bus, Subscription } from './bus/bus.ts';
import { hacker } from './hacker/hacker.ts';
import type { Actor, Tools } from './job.ts';
import { ask, read } from './model-turn.ts';
import { oracle } from './oracle/oracle.ts';
import { planner } from './planner/planner.ts';
import { solver } from './solver/solver.ts';
import { lessonId } from './steps.ts';

const actors: Record<Role, Actor> = { planner, solver, oracle, hacker };

export interface Host extends Tools {
  bus: Bus;
  /** Absent where only recorded runs are served. */
  model: Model | undefined;
  /** Abandons the model calls under way. */
  signal: AbortSignal;
}

function answer(host: Host, result: ResultMessage): Promise<void> {
  return host.bus.publish(subjects.result(result.run), result);
}

async function perform(host: Host, role: Role, { run, id, job: name, task: body, turn }: TaskMessage): Promise<Event> {
  const job = actors[role].jobs.find((candidate) => candidate.name === name);
  if (!job) throw new Fault(`The ${role} has no job "${name}".`);
  const task = job.task.parse(body);
  if ('perform' in job) return job.perform(task, host);
  if (!turn) throw new Fault(`The task ${id} does not say which attempt it is.`);
  if (turn.reply) return read(job, task, { ...turn, reply: turn.reply }, host);
  const onNotice = (notice: string): void => void answer(host, { run, id, notice }).catch(() => debug(notice));
  return ask(job, { call: callOf(id), task, turn, model: host.model, signal: host.signal, onNotice }, host);
}

async function handleTask(host: Host, role: Role, message: TaskMessage): Promise<void> {
  const { run, id, job } = message;
  const began = performance.now();
  const outcome = await perform(host, role, message).then(
    (event) => ({ event }),
    (error: unknown) => {
      debug('task failed', { run, id, err: error });
      return { fault: messageOf(error) };
    },
  );
  debug('task done', { run, id, role, job, ms: Math.round(performance.now() - began) });
  // A host that is stopping has not failed: the task is left for whoever comes next.
  if ('fault' in outcome) host.signal.throwIfAborted();
  await answer(host, { run, id, ...outcome });
}

/** Serves the roles' tasks, and answers each broadcast failure with each role's lesson. */
export async function hostActors(roles: readonly Role[], host: Host): Promise<Subscription> {
  const subscriptions = await Promise.all(
    roles.flatMap((role) => [
      host.bus.subscribe(subjects.task(role), role, async (message) =>
        handleTask(host, role, TaskMessage.parse(message)),
      ),
      host.bus.subscribe(subjects.failure, role, async (message) => {
        const failure = FailureMessage.parse(message);
        await answer(host, { run: failure.run, id: lessonId(failure.id, role), event: actors[role].lesson(failure) });
      }),
    ]),
  );
  return {
    async close() {
      await Promise.all(subscriptions.map((subscription) => subscription.close()));
    },
  };
}
