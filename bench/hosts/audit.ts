import type { Logged } from '../../src/events/event.ts';
import type { Home } from '../../src/events/home.ts';
import { start } from '../../src/events/log.ts';
import { verify } from '../../src/events/verify.ts';
import { replay } from '../../src/lab/replay.ts';

/** A request as the endpoint saw it. */
export interface Call {
  prompt: string;
  time: number;
}

const repeats = (keys: unknown[]): number => keys.length - new Set(keys).size;

/** What a home's log says of a training, beside the calls that the endpoint really got. */
export async function audit(home: Home, calls: Call[]) {
  const events: Logged[] = [];
  home.log.read(start, (event) => void events.push(event));
  const started = events.flatMap(({ type, data }) => (type === 'RunStarted' ? [data.problemId] : []));
  const scored = events.flatMap(({ type, data }) => (type === 'ProblemScored' ? [data] : []));
  const journalledAt = new Map<string, number>();
  for (const { type, data, time } of events) {
    if (type !== 'ModelReplied') continue;
    const messages = JSON.parse(home.blobs.read(data.prompt)) as { content: string }[];
    journalledAt.set(messages.map(({ content }) => content).join('\n\n'), Date.parse(time));
  }
  if (calls.some(({ prompt }) => !journalledAt.has(prompt))) throw new Error('A call matches no reply in the log.');
  const { comparedWith, digest } = await replay(home);
  return {
    events: events.length,
    isSound: verify(home).ok,
    doubled:
      repeats(events.flatMap(({ run, id }) => (id === undefined ? [] : [`${run} ${id}`]))) +
      repeats(started) +
      repeats(scored.map(({ problemId }) => problemId)),
    scored: scored.map(({ problemId }) => problemId),
    verified: scored.filter(({ status }) => status === 'verified').length,
    faults: events.flatMap(({ type, data }) => (type === 'RunStopped' && data.cause === 'fault' ? [data.reason] : [])),
    replies: events.filter(({ type }) => type === 'ModelReplied').length,
    // Every prompt names its problem, so one that arrives after its last reply was logged is a second payment for that reply.
    paidAgain: calls.filter(({ prompt, time }) => time > (journalledAt.get(prompt) ?? Infinity)).length,
    replayAgrees: digest === comparedWith.digest,
  };
}
