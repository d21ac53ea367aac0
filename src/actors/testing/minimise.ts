import { shrink } from '../../inputs/shrink.ts';
import type { Program } from '../../judge/program.ts';
import type { Case } from './stored-tests.ts';
import type { Outcome, TestBed } from './test-bed.ts';

const shrinkingMs = 5000;

export function isMismatch({ verdict }: Pick<Outcome, 'verdict'>): boolean {
  return verdict === 'WA' || verdict === 'undecided';
}

/** The smallest valid input found in a few seconds on which `holds` still does. */
export function shrinkWhile(
  bed: TestBed,
  input: string,
  holds: (text: string) => Promise<boolean>,
  ms = shrinkingMs,
): Promise<string> {
  const stillHolds = async (text: string): Promise<boolean> =>
    (await bed.validatorRefusal(text)) === undefined && holds(text);
  return shrink(bed.spec, input, stillHolds, { shouldStop: bed.effort.allowance(ms) });
}

/** The smallest case found on which the program fails in the same way. */
export async function minimise(
  bed: TestBed,
  program: Program,
  failing: Case,
  verdict: Outcome['verdict'],
): Promise<Case> {
  // An input that only just breaks a limit would not break it on another day.
  const { timeMs, memoryMb } = bed.limits;
  const limits = {
    timeMs: verdict === 'TLE' ? 2 * timeMs : timeMs,
    memoryMb: verdict === 'MLE' ? 2 * memoryMb : memoryMb,
  };
  const failsAlike = async (input: string): Promise<boolean> => {
    if (!isMismatch({ verdict })) return (await bed.run(program, { input, limits })).status === verdict;
    const { text: expected } = await bed.answer(input);
    return expected !== undefined && isMismatch(await bed.judge(program, { input, expected }));
  };

  // A step on a timeout takes twice the limit, so the last must begin that much sooner.
  const ms = verdict === 'TLE' ? shrinkingMs - limits.timeMs : shrinkingMs;
  const input = ms > 0 ? await shrinkWhile(bed, failing.input, failsAlike, ms) : failing.input;
  if (input === failing.input && failing.expected !== undefined) return failing;
  // A crash or a timeout needs no answer, so none is waited for.
  return { input, expected: (await bed.answer(input, isMismatch({ verdict }) ? 3 : 0.5)).text };
}
