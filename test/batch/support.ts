import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EventType } from '../../src/events/event.ts';
import { Home } from '../../src/events/home.ts';
import { solvita } from '../support/cli.ts';
import { bestStretch, cleanSolve, cpp, draft, kadane, replying, type Script } from '../support/script.ts';
import { eventsIn } from '../support/solving.ts';
import { setUp } from '../support/workplace.ts';

export const hiddenTests = [
  { input: '3\n1 2 3\n', output: '6\n' },
  { input: '2\n-5 -7\n', output: '-5\n' },
  { input: '1\n4242\n', output: '4242\n' },
];

/** The scripted problem under a name, which its statement carries too, so that a reply can depend on it. */
export function named(id: string, more: object = {}) {
  const statement = `${bestStretch.statement} (${id})`;
  return { ...bestStretch, id, statement, tests: hiddenTests, tags: ['dp'], rating: 1200, ...more };
}

export const jsonLines = (...problems: object[]) => problems.map((problem) => JSON.stringify(problem)).join('\n');

export const problemOf = (prompt: string) => /stretch of them\. \((.+?)\)/.exec(prompt)?.[1] ?? '';

/** Wrong where all values are negative, which the Oracle's suite shows. */
export const zeroStart = kadane({ start: '0' });
/** Wrong on the third hidden test alone, and no attack finds it. */
export const sly = kadane({ finish: 'if (n == 1 && a[0] == 42 * 101) best++;' });
export const bothDrafts = (program: string): Script => ({ 'plain-draft': cpp(program), draft: draft(program) });

/** A handler for `startEndpoint`: a clean solve, but for the replies given by problem. */
export function replyingBy(scripts: Record<string, Script> = {}) {
  const repliers = new Map<string, ReturnType<typeof replying>>();
  return (request: { purpose: string; prompt: string }) => {
    const id = problemOf(request.prompt);
    if (!repliers.has(id)) repliers.set(id, replying({ ...cleanSolve, ...scripts[id] }));
    return repliers.get(id)!(request);
  };
}

/** Each call as `problem purpose`, sorted. */
export const callsOf = (requests: { purpose: string; prompt: string }[]) =>
  requests.map(({ purpose, prompt }) => `${problemOf(prompt)} ${purpose}`).sort();

/** A workplace whose `set.jsonl` holds the problems. */
export async function withSet(handler: Parameters<typeof setUp>[0], problems: object[], files = {}) {
  const place = await setUp(handler, undefined, { 'set.jsonl': jsonLines(...problems), ...files });
  return {
    ...place,
    text: (...args: string[]) => solvita(args, place.options),
    read: (name: string) => readFileSync(join(place.cwd, name), 'utf8'),
    events: <Type extends EventType>(...types: Type[]) => eventsIn(new Home(place.home), ...types),
  };
}

export const never = () => new Promise<string>(() => {});
