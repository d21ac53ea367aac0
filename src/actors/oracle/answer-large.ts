import * as z from 'zod';
import { Test } from '../../events/schemas/programs.ts';
import type { Assessment } from '../../projections/run/assessment.ts';
import type { RunState } from '../../projections/run/state.ts';
import type { Trust } from '../../projections/run/trust.ts';
import { seedOf } from '../../random.ts';
import type { PlainJob } from '../job.ts';
import { type Step, work } from '../steps.ts';
import { Ground, groundOf } from '../testing/ground.ts';
import { TestBed } from '../testing/test-bed.ts';

/** The ground's reference is the verified program. */
const Task = z.object({ ground: Ground, tests: z.array(Test) });

export const answerLarge: PlainJob<z.infer<typeof Task>> = {
  role: 'oracle',
  name: 'answer',
  task: Task,

  async perform({ ground, tests }, tools) {
    const bed = await TestBed.open(ground, tools);
    const answered = await Promise.all(
      tests.map(async ({ input: ref, kind, label }) => {
        const input = await tools.blobs.get(ref);
        const { text } = await bed.answer(input);
        return text === undefined ? [] : [await bed.store({ input, expected: text }, kind, label)];
      }),
    );
    return { type: 'LargeInputsAnswered', data: { tests: answered.flat() } };
  },
};

/** A package's tests all need answers. Where no brute force finishes, only a verified program may give them. */
export function answeringLarge(state: RunState, trust: Trust, best: Assessment | undefined): Step[] {
  const answered = new Set(state.tests.filter(({ answer }) => answer).map(({ input }) => input));
  const tests = state.tests.filter(({ input }) => !answered.has(input));
  if (best?.status !== 'verified' || tests.length === 0) return [];
  const ground: Ground = { ...groundOf(state, trust), reference: { code: best.program.code, by: 'solution' } };
  return work(state, `answers-${seedOf(0, ...tests.map(({ id }) => id))}`, answerLarge, { ground, tests });
}
