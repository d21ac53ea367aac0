import * as z from 'zod';
import { Verdict } from '../problems/problem.ts';
import { type Event, eventSchemas, type EventType } from './event.ts';
import { Blob, ChoiceId, Route, TestId } from './schemas/common.ts';
import { RouteFacts } from './schemas/outcomes.ts';

/** Delivery is at least once. The answer to a message carries its id, and the log takes an id once per run. */
export const Message = z.object({ run: z.string(), id: z.string() });
export type Message = z.infer<typeof Message>;

/** A task that needs the model comes twice: to ask, and, once the reply is in the log, to read it. */
export const Turn = z.object({
  attempt: z.int().positive(),
  isLast: z.boolean(),
  recording: Blob.optional(),
  /** When asking again: the reply that was refused, and why. */
  refused: z.object({ text: Blob, reason: z.string() }).optional(),
  /** When reading. */
  reply: z.object({ text: Blob, truncated: z.boolean() }).optional(),
});
export type Turn = z.infer<typeof Turn>;

export const TaskMessage = Message.extend({ job: z.string(), task: z.unknown(), turn: Turn.optional() });
export type TaskMessage = z.infer<typeof TaskMessage>;

export const FailureMessage = Message.extend({
  problemId: z.string(),
  statement: Blob,
  tags: z.array(z.string()),
  program: Blob,
  test: TestId,
  verdict: Verdict,
  route: Route,
  attack: z.string(),
  cause: z.string(),
  /** The advice behind the broken program's plan. */
  planChoices: z.array(ChoiceId),
  round: z.object({ order: ChoiceId, choices: z.array(ChoiceId), routes: z.array(RouteFacts) }),
});
export type FailureMessage = z.infer<typeof FailureMessage>;

const AnyEvent = z
  .object({ type: z.enum(Object.keys(eventSchemas) as EventType[]), data: z.unknown() })
  .transform(({ type, data }) => ({ type, data: eventSchemas[type].parse(data) }) as Event);

export const ResultMessage = Message.extend({ event: AnyEvent });
export type ResultMessage = z.infer<typeof ResultMessage>;

/** A fault ends the task and stops its run. After a notice, such as a wait for a rate limit, the task goes on. */
export const RemarkMessage = z.union([Message.extend({ fault: z.string() }), Message.extend({ notice: z.string() })]);
export type RemarkMessage = z.infer<typeof RemarkMessage>;
