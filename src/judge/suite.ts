import type { Limits, Problem } from '../problems/problem.ts';
import type { Judge } from './judge.ts';
import type { Program } from './program.ts';
import type { Comparison, TestCase, TestResult } from './trial.ts';

export interface NamedTest extends TestCase {
  name: string;
}

/** The samples, then the hidden tests. */
export function testsOf({ samples, tests }: Pick<Problem, 'samples' | 'tests'>): NamedTest[] {
  return [
    ...samples.map(({ input, output }, index) => ({ name: `sample ${index + 1}`, input, expected: output })),
    ...tests.map(({ name, input, output }, index) => ({ name: name ?? `test ${index + 1}`, input, expected: output })),
  ];
}

/** Several tests at a time, with the results in their order. After `stop`, no further one begins. */
export async function workThrough<Test, Result>(
  tests: Test[],
  concurrency: number,
  work: (test: Test, stop: () => void) => Promise<Result>,
): Promise<[Test, Result][]> {
  const results: [Test, Result][] = [];
  const queue = tests.entries();
  let isStopped = false;
  const stop = (): void => void (isStopped = true);
  const worker = async (): Promise<void> => {
    for (const [index, test] of queue) {
      if (isStopped) return;
      results[index] = [test, await work(test, stop)];
    }
  };
  await Promise.all(Array.from({ length: concurrency }, worker)).finally(stop);
  return results;
}

/** Results in the order of the tests, on all cores. With `failFast` they end at the first test that fails. */
export async function runSuite(
  judge: Judge,
  program: Program,
  tests: TestCase[],
  options: { limits: Limits; comparison: Comparison; failFast?: boolean; onResult?: () => void },
): Promise<TestResult[]> {
  const fails = ({ verdict }: TestResult): boolean => options.failFast === true && verdict !== 'AC';
  // Tests that lie ready when one fails would run for nothing.
  const judged = await workThrough(tests, options.failFast ? judge.cores : judge.capacity, async (test, stop) => {
    const result = await judge.test(program, test, options);
    if (fails(result)) stop();
    options.onResult?.();
    return result;
  });
  const results = judged.map(([, result]) => result);
  return results.slice(0, results.findIndex(fails) + 1 || undefined);
}
