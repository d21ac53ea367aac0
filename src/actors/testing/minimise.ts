import { shrink } from '../../inputs/shrink.ts';
import type { Program } from '../../judge/program.ts';
import { referenceFlaw } from './sanitizers.ts';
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

async function holdsEachTime(bed: TestBed, holds: () => Promise<boolean>): Promise<boolean> {
  const isLate = bed.effort.allowance(300);
  for (let left = 30; left > 0 && !isLate(); left--) if (!(await holds())) return false;
  return true;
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
  let input = ms > 0 ? await shrinkWhile(bed, failing.input, failsAlike, ms) : failing.input;
  // A program with a random seed may be shrunk to where it fails only now and then, and would pass the confirmation.
  // Any program may be shrunk to an edge at which the reference is the one that fails.
  const isQuick = verdict !== 'TLE' && verdict !== 'MLE';
  const failsSurely = async (text: string): Promise<boolean> =>
    (await holdsEachTime(bed, () => failsAlike(text))) &&
    !(isMismatch({ verdict }) && (await referenceFlaw(bed, text)) !== undefined);
  if (isQuick && input !== failing.input && !(await failsSurely(input)))
    input = await shrinkWhile(bed, failing.input, failsSurely);
  if (input === failing.input && failing.expected !== undefined) return failing;
  // A crash or a timeout needs no answer, so none is waited for.
  return { input, expected: (await bed.answer(input, isMismatch({ verdict }) ? 3 : 0.5)).text };
}
