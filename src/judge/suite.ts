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

/** Results in the order of the tests, on all cores. With `failFast` they end at the first test that fails. */
export async function runSuite(
  judge: Judge,
  program: Program,
  tests: TestCase[],
  options: { limits: Limits; comparison: Comparison; failFast?: boolean; onResult?: () => void },
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  let end = tests.length;
  const queue = tests.entries();
  const work = async (): Promise<void> => {
    for (const [index, test] of queue) {
      if (index >= end) return;
      const result = await judge.test(program, test, options).catch((error: unknown) => {
        end = 0;
        throw error;
      });
      results[index] = result;
      if (options.failFast && result.verdict !== 'AC') end = Math.min(end, index + 1);
      options.onResult?.();
    }
  };
  await Promise.all(Array.from({ length: judge.cores }, work));
  return results.slice(0, end);
}
