import * as z from 'zod';
import { Code, Test, type TestOutcome } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import type { Program } from '../../judge/program.ts';
import type { Comparison } from '../../judge/trial.ts';
import type { PlainJob } from '../job.ts';
import { batches } from '../testing/batches.ts';
import { Ground } from '../testing/ground.ts';
import { loadTest } from '../testing/stored-tests.ts';
import { TestBed } from '../testing/test-bed.ts';

const Task = z.object({ program: z.string(), code: Code, isOurs: z.boolean(), ground: Ground, tests: z.array(Test) });
type Task = z.infer<typeof Task>;

/** More timeouts teach nothing, and each costs the whole time limit. */
const timeoutsToStop = 2;

/** Some judges are strict about YES and NO, so our own programs follow the samples, unless those mix spellings. */
async function sampleComparison({ problem, comparison, tools }: TestBed): Promise<Comparison> {
  const spellings = new Set(problem.samples.flatMap(({ output }) => output.match(/\b(?:yes|no)\b/gi) ?? []));
  const isConsistent = spellings.size === new Set([...spellings].map((word) => word.toLowerCase())).size;
  if (spellings.size === 0 || !isConsistent || problem.tokenRules?.ignoreCase) return comparison;
  return tools.judge.comparison({ ...problem, tokenRules: { ...problem.tokenRules, ignoreCase: 'none' } });
}

function notRun(tests: Test[], verdict: TestOutcome['verdict']): TestOutcome[] {
  return tests.map(({ id }) => ({ test: id, verdict, cpuMs: 0, memoryKb: 0 }));
}

async function outcomesOf(bed: TestBed, program: Program, { tests, isOurs }: Task): Promise<TestOutcome[]> {
  const forSamples = isOurs ? await sampleComparison(bed) : bed.comparison;
  const judge = async (test: Test): Promise<TestOutcome> => {
    const comparison = test.kind === 'sample' ? forSamples : bed.comparison;
    return { test: test.id, ...(await bed.judge(program, await loadTest(test, bed.tools.blobs), { comparison })) };
  };
  const outcomes: TestOutcome[] = [];
  const ordered = tests.toSorted(
    (a, b) => Number(b.kind === 'sample') - Number(a.kind === 'sample') || a.size - b.size,
  );
  for (const batch of batches(ordered, ({ size }) => size, 4)) {
    const hasTimedOut = outcomes.filter(({ verdict }) => verdict === 'TLE').length >= timeoutsToStop;
    outcomes.push(...(hasTimedOut ? notRun(batch, 'skipped') : await Promise.all(batch.map(judge))));
  }
  return outcomes;
}

export const testProgram: PlainJob<Task> = {
  role: 'solver',
  name: 'test',
  task: Task,

  async perform(task, tools) {
    const bed = await TestBed.open(task.ground, tools);
    const compiled = await bed.compile(task.code);
    const result = compiled.ok
      ? { outcomes: await outcomesOf(bed, compiled.program, task) }
      : { outcomes: notRun(task.tests, 'CE'), compileError: excerpt(compiled.log, 3000) };
    return { type: 'ProgramTested', data: { program: task.program, checker: task.ground.checker?.text, ...result } };
  },
};
