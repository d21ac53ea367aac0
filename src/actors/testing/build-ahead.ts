import type { Judge } from '../../judge/judge.ts';
import type { Source } from '../../problems/problem.ts';

/** Starts the Hacker's sanitized build while a core is idle. The Hacker asks for it again, and meets any fault then. */
export function buildAhead(judge: Judge, source: Source): void {
  if (source.language !== 'python3') judge.compile(source, 'sanitized').catch(() => undefined);
}
