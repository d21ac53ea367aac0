import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Judge } from '../../src/judge/judge.ts';
import { lessonOf, scoreOnHiddenTests } from '../../src/lab/batch/scoring.ts';
import type { Problem } from '../../src/problems/problem.ts';
import { bestStretch, cleanSolve, cpp, draft, kadane, plan, type Script } from '../support/script.ts';
import { solveWith } from '../support/solving.ts';
import { hiddenTests, zeroStart } from './support.ts';

/** One run, whose programs can then be put to any hidden tests. */
async function grader(script: Script, problem: typeof bestStretch = bestStretch, settings = {}) {
  const { team, state, home } = await solveWith(script, { problem, settings: { hackRounds: 0, ...settings } });
  return async (tests: Problem['tests'], more: Partial<Problem> = {}) => {
    const whole = { ...problem, tests, tags: ['dp'], ...more };
    const scores = await scoreOnHiddenTests({ judge: team.judge, blobs: home.blobs }, whole, state);
    const [plain, drafted] = ['plain', 'draft-1'].map((name) => scores.find(({ id }) => id === name));
    return { plain: plain!, drafted: drafted!, lesson: lessonOf(whole, scores) };
  };
}

const testlib = (body: string) =>
  `#include "testlib.h"\nint main(int argc, char** argv) { registerTestlibCmd(argc, argv); ${body} }`;

test('hidden inputs that break the statement count in the strict score alone', async () => {
  const grade = await grader({ ...cleanSolve, 'plain-draft': cpp(zeroStart) });
  const empty = { input: '0\n', output: '0\n' };

  const { plain, drafted, lesson } = await grade([empty, ...hiddenTests]);
  expect(drafted).toMatchObject({
    strict: { verdict: 'WA', failure: { test: 'test 1' } },
    checked: { verdict: 'AC', passed: 4, total: 4 },
    excuse: expect.stringMatching(/^test 1 breaks the statement: .*n is 0/),
  });
  expect(plain).toMatchObject({
    status: 'failed',
    rejectedBy: 'oracle',
    strict: { verdict: 'WA', failure: { test: 'test 3' } },
    checked: { verdict: 'WA', passed: 3, total: 4 },
  });
  expect(plain.excuse).toBeUndefined();
  expect(lesson.programs).toEqual(
    expect.arrayContaining([
      { program: 'plain', verdict: 'WA', passed: 3, total: 4 },
      { program: 'draft-1', verdict: 'AC', passed: 4, total: 4 },
    ]),
  );

  // Stray blanks excuse nothing, and neither does a validator that accepts no hidden test.
  expect((await grade([hiddenTests[0]!, { input: '1 \n-5 \n\n', output: '-5\n' }])).plain.checked.verdict).toBe('WA');
  expect((await grade([empty])).drafted.checked).toMatchObject({ verdict: 'WA', passed: 1, total: 2 });
  expect((await grade([])).lesson).toEqual({ programs: [], trueTags: ['dp'] });
});

test('a program that keeps timing out is not run on every test, and one that does not compile passes none', async () => {
  const problem = { ...bestStretch, timeLimitMs: 50 };
  const single = { singlePass: true };
  const endless = kadane({ finish: 'for (volatile int spin = 1; n == 1 && spin;);' });
  const slow = Array.from({ length: 40 }, () => hiddenTests[2]!);
  const { plain } = await (await grader({ 'plain-draft': cpp(endless) }, problem, single))([...slow, hiddenTests[0]!]);
  expect(plain.checked).toMatchObject({ verdict: 'TLE', passed: 1, total: 42 });

  const broken = await (await grader({ 'plain-draft': cpp('int main() { nonsense }') }, problem, single))(hiddenTests);
  expect(broken.lesson.programs).toEqual([{ program: 'plain', verdict: 'CE', passed: 0, total: 4 }]);
});

test('a sample that the run has seen passed is not judged again', async () => {
  const grade = await grader(cleanSolve, bestStretch, { singlePass: true });
  const judged = vi.spyOn(Judge.prototype, 'test');
  onTestFinished(() => judged.mockRestore());
  expect((await grade(hiddenTests)).plain.checked).toEqual({ verdict: 'AC', passed: 4, total: 4 });
  expect(judged.mock.calls.map(([, { input }]) => input)).toEqual(hiddenTests.map(({ input }) => input));
});

describe('where several answers are valid', () => {
  const split = {
    ...bestStretch,
    statement: 'Given x (0 ≤ x ≤ 1000), print two numbers from 0 to x whose sum is x. If there are many, print any.',
    samples: [{ input: '0\n', output: '0 0\n' }],
  };
  const printing = (call: string) => `#include <cstdio>\nint main() { int x; scanf("%d", &x); ${call}; }`;
  const sum =
    'int x = inf.readInt(), a = ouf.readInt(0, x), b = ouf.readInt(0, x); quitf(a + b == x ? _ok : _wa, "sum");';
  const script = {
    plan: plan({ answers: 'several', inputSpec: '[{ ints: { x: [0, 1000] } }]' }),
    'plain-draft': cpp(printing('printf("0 %d\\n", x == 777 ? 1 : x)')),
    draft: draft(printing('printf("0 %d\\n", x)')),
    reference: cpp(printing('printf("%d 0\\n", x)'), 'reference') + cpp(testlib(sum), 'checker'),
  };
  const tests = [5, 777].map((x) => ({ input: `${x}\n`, output: `1 ${x - 1}\n` }));

  test("the Oracle's checker accepts another answer, and no wrong one", async () => {
    const grade = await grader(script, split, { repairs: 0 });
    const { plain, drafted } = await grade(tests);
    expect(drafted).toMatchObject({
      strict: { verdict: 'WA' },
      checked: { verdict: 'AC', passed: 3 },
      excuse: 'the Oracle accepts another answer to test 1',
    });
    expect(plain.checked).toMatchObject({ verdict: 'WA', passed: 2, failure: { test: 'test 2' } });

    const own = (text: string) => ({ checker: { language: 'cpp17', text } as const });
    const refusing = await grade(tests, own('int main() { return 1; }'));
    expect(refusing.drafted.checked.verdict).toBe('WA');
    const crashing = await grade(tests, own('int main() { return 3; }'));
    expect(crashing).toMatchObject({ drafted: { strict: { verdict: 'undecided' } }, lesson: { programs: [] } });
  });

  test("a sample that passed only by the Oracle's checker fails strictly", async () => {
    const problem = { ...split, samples: [{ input: '4\n', output: '2 2\n' }] };
    const { plain } = await (await grader(script, problem, { repairs: 0 }))([]);
    expect(plain).toMatchObject({
      strict: { verdict: 'WA', failure: { test: 'sample 1' } },
      checked: { verdict: 'AC' },
    });
  });

  test('without a checker a mismatch is undecided, and teaches nothing', async () => {
    expect(await (await grader(script, split, { singlePass: true }))(tests)).toMatchObject({
      plain: { strict: { verdict: 'WA' }, checked: { verdict: 'undecided' } },
      lesson: { programs: [] },
    });
  });
});
