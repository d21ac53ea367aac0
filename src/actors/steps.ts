import type { Event } from '../events/event.ts';
import type { FailureMessage, Turn } from '../events/messages.ts';
import type { ChoiceRequest, ItemKind } from '../events/schemas/choices.ts';
import type { Role } from '../events/schemas/common.ts';
import { hasGivenUp, type RunState } from '../projections/run/state.ts';
import type { ModelJob, PlainJob } from './job.ts';

/** What a run needs next, as data. A step is done when an event with its id is in the log. */
export type Step = { id: string } & (
  | { kind: 'task'; role: Role; job: string; task: unknown; turn?: Turn }
  | { kind: 'choose'; request: ChoiceRequest }
  | { kind: 'record'; event: Event }
  | { kind: 'broadcast'; failure: Omit<FailureMessage, 'run' | 'id'> }
  | { kind: 'grade' }
);

export function lessonId(failureId: string, role: Role): string {
  return `${failureId}/${role}`;
}

function unlessDone(state: RunState, step: Step): Step[] {
  return state.done[step.id] ? [] : [step];
}

/** The steps of the first stage that has any. Later stages are not consulted, so each may rely on those before it. */
export function inOrder(...stages: (() => Step[])[]): Step[] {
  for (const stage of stages) {
    const steps = stage();
    if (steps.length > 0) return steps;
  }
  return [];
}

export function work<Task>(state: RunState, id: string, { role, name }: PlainJob<Task>, task: NoInfer<Task>): Step[] {
  return unlessDone(state, { kind: 'task', id, role, job: name, task });
}

/** The next step of a call: ask, read the journalled reply, or ask again. None once it is answered or given up on. */
export function consult<Task>(state: RunState, name: string, job: ModelJob<Task>, task: () => NoInfer<Task>): Step[] {
  const call = state.calls[name];
  const isUnread = call !== undefined && !state.done[`${name}#read${call.attempts}`];
  if (call && !isUnread && (call.rejection === undefined || hasGivenUp(state, name))) return [];

  const attempt = (call?.attempts ?? 0) + (isUnread ? 0 : 1);
  const turn: Turn = {
    attempt,
    isLast: attempt >= state.start.settings.replyAttempts,
    recording: state.start.recording,
  };
  if (isUnread) turn.reply = call.reply;
  else if (call?.rejection !== undefined) turn.refused = { text: call.reply.text, reason: call.rejection };
  const id = `${name}#${isUnread ? 'read' : 'ask'}${attempt}`;
  return [{ kind: 'task', id, role: job.role, job: job.name, task: task(), turn }];
}

export function record(state: RunState, id: string, event: Event): Step[] {
  return unlessDone(state, { kind: 'record', id, event });
}

export function choose(state: RunState, id: string, request: ChoiceRequest): Step[] {
  return unlessDone(state, { kind: 'choose', id, request });
}

/** The Planner's predicted tags. A problem's true tags never reach a run. */
export function tagsOf(state: RunState): string[] {
  return state.plans.at(-1)?.tags ?? [];
}

/** A bandit's choice, given the state of the loop, the last failure's class and the tags. */
export function chooseItems(
  state: RunState,
  id: string,
  of: { role: Role; kind: ItemKind; stage: string; exclude?: string[] },
): Step[] {
  const { stage, ...store } = of;
  const tags = tagsOf(state);
  const failures = state.repairs.slice(-1).map(({ failureClass }) => `failure:${failureClass}`);
  const features = [`state:${stage}`, ...failures, ...tags.map((tag) => `tag:${tag}`)];
  return choose(state, id, { of: 'items', ...store, features, tags });
}

export function chosenTexts(state: RunState, id: string): string[] {
  return (state.items[id] ?? []).map(({ text }) => text);
}
