import * as z from 'zod';
import type { DataOf, Event } from '../../events/event.ts';
import { Kit, type Part } from '../../events/schemas/oracle.ts';
import { Test } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import type { PlainJob } from '../job.ts';
import { Answerer } from '../testing/answerer.ts';
import { Ground } from '../testing/ground.ts';
import type { Case } from '../testing/stored-tests.ts';
import { TestBed } from '../testing/test-bed.ts';
import { candidateInputs, validMaximalInputs } from './candidate-inputs.ts';
import { checkerFlaw, referenceFlaw, validatorFlaw } from './self-checks.ts';

const Task = z.object({
  attempt: z.int(),
  kit: Kit,
  ground: Ground,
  target: z.int(),
  seed: z.int(),
  hacks: z.array(Test),
});
type Task = z.infer<typeof Task>;

/** Stored with the run, so few. The Hacker tries many more. */
const maximalTests = 2;
const batchesPerTest = 3;
const gatheringMs = 40_000;

interface Harvest {
  cases: (Required<Case> & { label: string })[];
  /** Distinct valid inputs. */
  valid: number;
  /** Whether the problem seems to have no further inputs. */
  isExhausted: boolean;
  refused: number;
  /** Valid inputs that the reference declined or did not finish. */
  tooLarge: string[];
  refusal?: string;
  crash?: string;
}

async function gather(bed: TestBed, { target, seed }: Task): Promise<Harvest> {
  const harvest: Harvest = { cases: [], valid: 0, isExhausted: true, refused: 0, tooLarge: [] };
  const answerer = new Answerer(bed);
  const seen = new Set<string>();
  const isLate = bed.effort.allowance(gatheringMs);
  let [batches, offered] = [0, 0];

  for await (const batch of candidateInputs(bed, seed)) {
    const fresh = batch.filter(({ text }) => !seen.has(text) && seen.add(text));
    offered += batch.length;
    const answered = await Promise.all(
      fresh.map(async ({ text: input, label }) => {
        const refusal = await bed.invalidity(input);
        if (refusal !== undefined) {
          harvest.refused++;
          harvest.refusal ??= refusal;
          return [];
        }
        harvest.valid++;
        const answer = await answerer.answer(input, label);
        if (answer.text !== undefined) return [{ input, expected: answer.text, label }];
        if (answer.trouble === 'crashed') harvest.crash ??= answer.detail;
        else harvest.tooLarge.push(excerpt(input, 200));
        return [];
      }),
    );
    harvest.cases.push(...answered.flat().slice(0, target - harvest.cases.length));
    if (harvest.cases.length === target || ++batches > batchesPerTest * target || isLate()) {
      // A generator never ends; one that only repeats itself, and is not refused, has run out of inputs.
      return { ...harvest, isExhausted: harvest.refused === 0 && seen.size > 1 && offered > 10 * seen.size };
    }
  }
  return harvest;
}

/** Why too few inputs got an answer, in words for the next attempt. */
function shortfallOf({ refused, refusal, tooLarge, crash }: Harvest): string {
  const [shortest] = tooLarge.toSorted((a, b) => a.length - b.length);
  return [
    refused > 0 && `${refused} were invalid, the first because: ${refusal}`,
    shortest !== undefined &&
      `${tooLarge.length} were too large for the reference, such as ${JSON.stringify(shortest)}.`,
    crash !== undefined && `The reference crashed: ${crash}`,
  ]
    .filter(Boolean)
    .join(' ');
}

async function maximalTestsOf(bed: TestBed, seed: number): Promise<Test[]> {
  const inputs = await validMaximalInputs(bed, seed, maximalTests);
  return Promise.all(
    inputs.map(async ({ text, label }) =>
      bed.store({ input: text, expected: (await bed.answer(text)).text }, 'maximal', label),
    ),
  );
}

async function invalidAmong(bed: TestBed, tests: Test[]): Promise<string[]> {
  const refusals = await Promise.all(tests.map(async ({ input }) => bed.invalidity(await bed.tools.blobs.get(input))));
  return tests.filter((_, index) => refusals[index] !== undefined).map(({ id }) => id);
}

export const buildSuite: PlainJob<Task> = {
  role: 'oracle',
  name: 'certify',
  task: Task,

  async perform(task, tools) {
    const { attempt, kit, seed } = task;
    const abandon = (ending: DataOf<'SuiteAbandoned'>['ending'], reason: string, ...suspects: Part[]): Event => ({
      type: 'SuiteAbandoned',
      data: { attempt, ending, reason, suspects },
    });
    const bed = await TestBed.open(task.ground, tools);

    const samples = bed.problem.samples.map(({ input, output }) => ({ input, expected: output }));
    const ofValidator = await validatorFlaw(bed, seed);
    if (ofValidator !== undefined) return abandon('failed-self-check', ofValidator, 'validator');
    const ofChecker = await checkerFlaw(bed, samples, seed);
    if (ofChecker !== undefined) return abandon('failed-self-check', ofChecker, 'checker');
    const flaw = await referenceFlaw(bed);
    if (flaw) return abandon(flaw.ending, `The reference is wrong. ${flaw.reason}`, 'reference');

    const [harvest, maximal] = await Promise.all([gather(bed, task), maximalTestsOf(bed, seed)]);
    const { cases, valid, isExhausted, refusal, crash } = harvest;
    if (valid === 0) {
      const reason = `No generated input is valid. ${refusal ?? 'The generator fails.'}`;
      return abandon('invalid-tests', reason, 'generator', 'validator');
    }
    if (cases.length === 0 && crash !== undefined)
      return abandon('crashed', `The reference crashes on generated inputs: ${crash}`, 'reference');
    const lateFlaw = await checkerFlaw(bed, cases.slice(0, 12), seed);
    if (lateFlaw !== undefined) return abandon('failed-self-check', lateFlaw, 'checker', 'reference');

    const tests = await Promise.all(cases.map((test) => bed.store(test, 'suite', test.label)));
    const target = isExhausted ? Math.min(task.target, valid) : task.target;
    const shortfall = tests.length < target ? shortfallOf(harvest) : undefined;
    return {
      type: 'SuiteBuilt',
      data: {
        attempt,
        kit,
        tests: [...tests, ...maximal],
        target,
        shortfall,
        invalidHacks: await invalidAmong(bed, task.hacks),
      },
    };
  },
};
