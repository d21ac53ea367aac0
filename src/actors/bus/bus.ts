import type { Blobs } from '../../events/blobs.ts';
import type { Event } from '../../events/event.ts';
import type { FailureMessage, TaskMessage } from '../../events/messages.ts';
import type { Role } from '../../events/schemas/common.ts';

/** Calls to a model wait on the network, and everything else on the cores, so each role has a queue for either. */
export const lanes = ['model', 'judge'] as const;
export type Lane = (typeof lanes)[number];

export function laneOf({ turn }: TaskMessage): Lane {
  return turn && !turn.reply && !turn.recording ? 'model' : 'judge';
}

/** A task that has been taken this often without an answer is itself the likely cause. */
export const mostDeliveries = 8;

export function circlingFault(role: Role, id: string): string {
  return `The ${role}'s task "${id}" was taken ${mostDeliveries} times and never finished. See why its hosts stop.`;
}

export type Outcome = { event: Event } | { fault: string };

export interface Delivery {
  /** Has every blob that the task names. Those that the answer names go back with it. */
  blobs: Blobs;
  notify(text: string): void;
  /** False once the run has stopped, or another host has answered. */
  isWanted(): Promise<boolean>;
}

/** One role on one host. */
export interface Worker {
  role: Role;
  /** How many tasks it takes at once where other hosts could take them instead. At 0 it stays out of the lane. */
  slots: Record<Lane, number>;
  /** A rejection gives the task back, for whoever comes next. */
  perform(task: TaskMessage, delivery: Delivery): Promise<Outcome>;
  lesson(failure: FailureMessage): Event;
  /** Once aborted, an answer no longer waits for a server that is away. */
  signal: AbortSignal;
}

export interface Subscription {
  /** Takes no more, and waits for what it has taken. */
  close(): Promise<void>;
}

/** A run's coordinator. It may hear of a step more than once. */
export interface Listener {
  /** Has the blobs that tasks name, and gets an event's blobs before `onEvent` is called. */
  blobs: Blobs;
  onEvent(id: string, event: Event): void;
  onFault(id: string, reason: string): void;
  /** No host serves the step at present. It stays in its queue. */
  onUnserved(id: string): void;
  onNotice?: (text: string) => void;
}

export interface Channel {
  /** One worker of the role gets the task. One that is queued, under way or answered is not done again. */
  send(role: Role, task: TaskMessage): Promise<void>;
  /** Every role gets the failure, one that is down too, and answers with its lesson. */
  broadcast(failure: FailureMessage): Promise<void>;
  /** Withdraws the tasks that have not started. Answers are kept for the next coordinator, until the run is finished. */
  close(isFinished: boolean): Promise<void>;
}

export interface Bus {
  open(run: string, listener: Listener): Channel;
  serve(worker: Worker): Subscription;
}
