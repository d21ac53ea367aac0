import { createHash } from 'node:crypto';
import {
  AckPolicy,
  DiscardPolicy,
  type JetStreamManager,
  nanos,
  type NatsError,
  RetentionPolicy,
  StorageType,
  type StreamConfig,
  type StreamInfo,
} from 'nats';
import { messageOf } from '../../../errors.ts';
import type { Message } from '../../../events/messages.ts';
import { Role } from '../../../events/schemas/common.ts';
import { type Lane, lanes } from '../bus.ts';

/** Any text as one part of a subject or a name. A hash is longer than any text that stands for itself. */
export function token(text: string): string {
  return /^[a-z\d-]{1,23}$/.test(text) ? text : createHash('sha256').update(text).digest('hex').slice(0, 24);
}

// Each step has a subject of its own, so the server can say whether it is queued or answered, however long ago that was.
export const subjects = {
  queue: (role: Role, lane: Lane): string => `solvita.task.${role}.${lane}`,
  task: (role: Role, lane: Lane, { run, id }: Message): string =>
    `${subjects.queue(role, lane)}.${token(run)}.${token(id)}`,
  tasksOf: (run: string): string => `solvita.task.*.*.${token(run)}.*`,
  failure: 'solvita.failure',
  result: ({ run, id }: Message): string => `solvita.result.${token(run)}.${token(id)}`,
  /** Whether the run wants its tasks done. It lies among the results, so that one purge removes both. */
  wanted: (run: string): string => `solvita.result.${token(run)}.WANTED`,
  resultsOf: (run: string): string => `solvita.result.${token(run)}.*`,
  // The rest are not stored.
  remark: (run: string): string => `solvita.remark.${token(run)}`,
  doing: ({ run, id }: Message): string => `solvita.doing.${token(run)}.${token(id)}`,
  who: (role: Role, lane: Lane): string => `solvita.who.${role}.${lane}`,
};

/** Marks a task that a host may still be at work on, from queues that have since been lost. */
export const againHeader = 'Solvita-Again';

export const streams = { tasks: 'SOLVITA_TASKS', failures: 'SOLVITA_FAILURES', results: 'SOLVITA_RESULTS' };

export const consumerName = (role: Role, lane: Lane | 'lessons'): string => `${role}-${lane}`;

/** How long the server keeps what a run leaves behind if it is never finished. */
export const keepMs = 14 * 24 * 3_600_000;

export const apiErrors = { noStream: 10059, noMessage: 10037, nameInUse: 10058, notStored: 10077, noLeader: 10008 };

export function isApiError(error: unknown, code: number): boolean {
  return (error as NatsError).api_error?.err_code === code;
}

/** The package words every refusal with status 503 as "503". */
export function reasonOf(error: unknown): string {
  const { api_error: refusal, chainedError } = error as NatsError;
  return refusal?.description ?? messageOf(chainedError ?? error);
}

// The queues follow from the log and are filled again, so they live in memory: a killed server cannot come back with
// a stream and its consumers out of step. Answers have been paid for, and go to disk.
const configs: (Partial<StreamConfig> & { name: string })[] = [
  {
    name: streams.tasks,
    subjects: ['solvita.task.>'],
    storage: StorageType.Memory,
    retention: RetentionPolicy.Workqueue,
    max_msgs_per_subject: 1,
    discard: DiscardPolicy.New,
    discard_new_per_subject: true,
  },
  {
    name: streams.failures,
    subjects: [subjects.failure],
    storage: StorageType.Memory,
    retention: RetentionPolicy.Interest,
  },
  { name: streams.results, subjects: ['solvita.result.>'], storage: StorageType.File },
];

async function addStream(manager: JetStreamManager, config: (typeof configs)[number]): Promise<StreamInfo> {
  try {
    return await manager.streams.add({ ...config, max_age: nanos(keepMs) });
  } catch (error) {
    // The operator may have changed its limits.
    if (isApiError(error, apiErrors.nameInUse)) return manager.streams.info(config.name);
    throw error;
  }
}

/** Makes whatever is missing. What it returns changes whenever the queues have been made anew. */
export async function provision(manager: JetStreamManager, ackWaitMs: number): Promise<string> {
  const made = await Promise.all(configs.map((config) => addStream(manager, config)));
  const add = (stream: string, name: string, filter?: string): Promise<unknown> =>
    manager.consumers.add(stream, {
      durable_name: name,
      filter_subject: filter,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ackWaitMs),
      max_ack_pending: -1,
    });
  await Promise.all(
    Role.options.flatMap((role) => [
      ...lanes.map((lane) => add(streams.tasks, consumerName(role, lane), `${subjects.queue(role, lane)}.>`)),
      add(streams.failures, consumerName(role, 'lessons')),
    ]),
  );
  return made.map(({ created }) => created).join();
}
