import type * as z from 'zod';
import type { Blobs } from '../events/blobs.ts';
import type { Event } from '../events/event.ts';
import type { FailureMessage, Turn } from '../events/messages.ts';
import type { Role } from '../events/schemas/common.ts';
import type { Judge } from '../judge/judge.ts';

/** What a host lends to its actors. An actor holds nothing else between messages. */
export interface Tools {
  blobs: Blobs;
  judge: Judge;
}

interface JobOf<Task> {
  role: Role;
  name: string;
  task: z.ZodType<Task>;
}

/** Work without the model. */
export interface PlainJob<Task> extends JobOf<Task> {
  perform(task: Task, tools: Tools): Promise<Event>;
}

/** One model call. `read` throws `MalformedReply` to have the question put again. */
export interface ModelJob<Task> extends JobOf<Task> {
  prompt(task: Task, tools: Tools): Promise<string>;
  read(task: Task, answer: string, tools: Tools, turn: Turn): Promise<Event>;
}

export interface Actor {
  jobs: (PlainJob<unknown> | ModelJob<unknown>)[];
  /** The role's answer to a broadcast failure. */
  lesson(failure: FailureMessage): Event;
}
