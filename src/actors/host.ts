import { setMaxListeners } from 'node:events';
import { debug } from '../diagnostics.ts';
import { Fault, messageOf } from '../errors.ts';
import type { Event } from '../events/event.ts';
import type { TaskMessage } from '../events/messages.ts';
import type { Role } from '../events/schemas/common.ts';
import { Judge } from '../judge/judge.ts';
import type { Model } from '../model/model.ts';
import { callOf } from '../projections/run/state.ts';
import { unless } from '../unless.ts';
import type { Bus, Delivery, Outcome, Subscription } from './bus/bus.ts';
import { hacker } from './hacker/hacker.ts';
import type { Actor } from './job.ts';
import { ask, read } from './model-turn.ts';
import { oracle } from './oracle/oracle.ts';
import { planner } from './planner/planner.ts';
import { solver } from './solver/solver.ts';

const actors: Record<Role, Actor> = { planner, solver, oracle, hacker };

export interface Host {
  bus: Bus;
  judge: Judge;
  /** Without one, the host serves recorded runs and the work that needs no model. */
  model: Model | undefined;
  /** How many calls each role makes at once for a shared queue. */
  calls?: number;
  /** Abandons the model calls under way… */
  signal: AbortSignal;
  /** …except for these runs. */
  outlasts?: (run: string) => boolean;
}

class Withdrawn extends Error {}

/** Tries the compiler and the sandbox first, so that nothing is spent on a run that could not be judged. */
export async function openJudge(): Promise<Judge> {
  const judge = await Judge.open();
  const missing = (await judge.check()).find(({ ok }) => !ok);
  if (!missing) return judge;
  await judge.close();
  throw new Fault(missing.detail);
}

async function perform(host: Host, role: Role, message: TaskMessage, delivery: Delivery): Promise<Event> {
  const { run, id, job: name, turn } = message;
  const job = actors[role].jobs.find((candidate) => candidate.name === name);
  if (!job) throw new Fault(`The ${role} has no job "${name}".`);
  const task = job.task.parse(message.task);
  const tools = { blobs: delivery.blobs, judge: host.judge };
  if ('perform' in job) return job.perform(task, tools);
  if (!turn) throw new Fault(`The task ${id} does not say which attempt it is.`);
  if (turn.reply) return read(job, task, { ...turn, reply: turn.reply }, tools);
  const signal = host.outlasts?.(run) ? new AbortController().signal : host.signal;
  const onNotice = (text: string): void => delivery.notify(text);
  const ensureWanted = async (): Promise<void> => {
    if (!(await delivery.isWanted())) throw new Withdrawn();
  };
  // Fetching the task's blobs may have waited out an outage, in which another host answered.
  await ensureWanted();
  const question = { call: callOf(id), task, turn, model: host.model, signal, onNotice, beforeRetry: ensureWanted };
  return unless(signal, ask(job, question, tools));
}

/** Serves the roles' tasks, and answers each broadcast failure with each role's lesson. */
export function hostActors(roles: readonly Role[], host: Host): Subscription {
  const { bus, judge, model, calls = 64, signal } = host;
  setMaxListeners(0, signal);
  let isClosing = false;
  const attempt = async (role: Role, task: TaskMessage, delivery: Delivery): Promise<Outcome> => {
    const { run, id, job } = task;
    const began = performance.now();
    try {
      const event = await perform(host, role, task, delivery);
      debug('task done', { run, id, role, job, ms: Math.round(performance.now() - began) });
      return { event };
    } catch (error) {
      debug('task failed', { run, id, err: error });
      // A host that is stopping has not failed: the task is left for whoever comes next.
      if (isClosing || error instanceof Withdrawn) throw error;
      return { fault: messageOf(error) };
    }
  };
  const subscriptions = roles.map((role) =>
    bus.serve({
      role,
      // A second task for each core keeps the judge's queue filled.
      slots: { model: model ? calls : 0, judge: 2 * judge.cores },
      perform: (task, delivery) => attempt(role, task, delivery),
      lesson: (failure) => actors[role].lesson(failure),
      signal,
    }),
  );
  return {
    async close() {
      isClosing = true;
      await Promise.all(subscriptions.map((subscription) => subscription.close()));
    },
  };
}
