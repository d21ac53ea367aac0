import { describe, expect, test } from 'vitest';
import {
  analysis,
  bestStretch,
  bruteForce,
  cleanSolve,
  cpp,
  draft,
  hiddenFault,
  kadane,
  patch,
  plan,
  repair,
} from '../support/script.ts';
import { solveWith } from '../support/solving.ts';

const noHacking = { settings: { hackRounds: 0 } };
const partsAsked = (prompt: string) => [...prompt.matchAll(/^## The (\w+) \(opens/gm)].map(([, part]) => part);
const reference = (options = {}) => cpp(bruteForce(options), 'reference');

describe('a subtly wrong reference', () => {
  const ignoresLosses = reference({ start: '0' });

  test('cannot fail a right program: a second brute force overrules it, and its tests are retracted', async () => {
    const { result, events, prompts, purposes } = await solveWith({ ...cleanSolve, reference: ignoresLosses });
    expect(result).toMatchObject({
      status: 'verified',
      repairs: 0,
      hacks: 0,
      program: { id: 'draft-1' },
      tests: { certified: 50 },
    });
    expect(events('TestRetracted').length).toBeGreaterThan(0);
    expect(events('SuiteConcluded')).toMatchObject([{ independentJudge: 'contradicts' }]);
    expect(purposes.filter((purpose) => purpose === 'arbiter')).toHaveLength(1);
    expect(prompts('arbiter')[0]).not.toMatch(/scanf|Sketch/);
  });

  test('cannot make a hack of a right program either', async () => {
    const { result, events } = await solveWith({ ...cleanSolve, reference: reference({ finish: hiddenFault }) });
    expect(result).toMatchObject({ status: 'verified', repairs: 0, hacks: 0 });
    expect(events('TestRetracted')).toHaveLength(1);
    expect(events('PlanPenalised')).toEqual([]);
  });

  test('blames nobody when the second brute force cannot settle the matter', async () => {
    const thirdOpinion = cpp(bruteForce({ finish: 'if (best < 0) best = 42;' }));
    const { result } = await solveWith(
      { ...cleanSolve, reference: ignoresLosses, arbiter: thirdOpinion },
      { settings: { oracleAttempts: 1 } },
    );
    expect(result).toMatchObject({ status: 'unverified', repairs: 0, hacks: 0 });
    expect(result.reasons.join()).toContain('could not be settled');
  });

  test('loses a hack that it shared with a wrong program, once the Solver contests it', async () => {
    const script = {
      ...cleanSolve,
      reference: reference({ finish: hiddenFault }),
      'plain-draft': cpp(kadane({ start: '0', finish: hiddenFault })),
      repair: repair('wrong-answer'),
    };
    const { result, events } = await solveWith(script);
    const [hack] = events('HackConfirmed');
    expect(hack.program).toBe('draft-1');
    expect(events('TestRetracted')).toMatchObject([{ test: hack.test.id }]);
    expect(result).toMatchObject({ status: 'verified', hacks: 0, program: { id: 'draft-1' } });
  });
});

describe('a right reference', () => {
  test('is not outvoted by two fast programs that agree', async () => {
    const wrong = kadane({ start: '0' });
    const script = {
      ...cleanSolve,
      'plain-draft': cpp(`${wrong}// plain`),
      draft: draft(wrong),
      repair: patch('best = 0;', 'best = -2000000000;'),
    };
    const { result, events, purposes } = await solveWith(script, noHacking);
    expect(purposes.slice(-2)).toEqual(['arbiter', 'repair']);
    expect(events('TestRetracted')).toEqual([]);
    expect(events('SuiteConcluded')).toMatchObject([{ independentJudge: 'agrees' }]);
    expect(result).toMatchObject({ program: { id: 'repair-1' }, tests: { certified: 50 } });
  });

  test('needs no more tests than the problem has inputs', async () => {
    const problem = { ...bestStretch, samples: [{ input: '1\n1\n', output: '1\n' }] };
    const script = {
      ...cleanSolve,
      plan: plan({ inputSpec: '[{ ints: { n: [1, 2] } }, { array: { length: n, values: [0, 1] } }]' }),
    };
    expect((await solveWith(script, { problem })).result).toMatchObject({
      status: 'verified',
      tests: { certified: 6, target: 6 },
    });
  });
});

describe('the gate', () => {
  test.each([
    ['fails a sample', reference({ finish: 'best++;' }), 'failed-self-check', 'On sample 1 it prints'],
    ['crashes', reference({ finish: 'return 3;' }), 'crashed', 'It crashes on sample 1'],
  ])('tries another family after a reference that %s', async (_, bad, ending, reason) => {
    const { result, events, prompts } = await solveWith({ ...cleanSolve, reference: [bad, reference()] }, noHacking);
    const families = events('ItemsChosen').flatMap(({ kind, draws }) => (kind === 'family' ? [draws[0].id] : []));
    expect(new Set(families).size).toBe(2);
    expect(prompts('reference')[1]).toContain(reason);
    expect(events('SuiteConcluded').map((outcome) => outcome.ending)).toEqual([ending, 'built']);
    expect(result.tests.certified).toBe(50);
  });

  test('refuses a suite with too few answers, and never calls a program verified without one', async () => {
    const timid = reference({
      finish: 'if (n != 5 || a[0] > 2 || a[0] < 0 || a[1] > 0 || a[2] < 1 || a[3] > 0 || a[4] < 2) return 77;',
    });
    const { result, events, prompts } = await solveWith(
      { ...cleanSolve, reference: timid },
      { settings: { oracleAttempts: 2, hackRounds: 0, replyAttempts: 1 } },
    );
    expect(prompts('reference')[1]).toMatch(
      /of 50 inputs were answered\. \d+ were too large for the reference, such as "1\\n/,
    );
    expect(result.status).toBe('unverified');
    expect(result.reasons[0]).toMatch(/^No suite was accepted/);
    expect(events('DraftsCompared')).toEqual([]);
  });
});

describe('where the spec cannot serve', () => {
  const validator = (body: string) =>
    cpp(
      `#include "testlib.h"\nint main(int argc, char** argv) { registerValidation(argc, argv); ${body} }`,
      'validator',
    );
  const strict = (more = '') =>
    validator(
      `int n = inf.readInt(1, 200000); inf.readEoln(); auto a = inf.readInts(n, -1000000000, 1000000000); inf.readEoln(); inf.readEof(); ${more}`,
    );
  const generator = (least = -9) =>
    cpp(
      `#include "testlib.h"
int main(int argc, char** argv) {
  registerGen(argc, argv, 1);
  int n = argv[1][0] == 'm' ? 200000 : rnd.next(1, 6);
  printf("%d\\n", n);
  for (int i = 1; i <= n; i++) printf("%d%c", rnd.next(${least}, 9), i < n ? ' ' : '\\n');
}`,
      'generator',
    );
  const withoutSpec = { ...cleanSolve, plan: plan({ inputSpec: 'null' }) };

  test('testlib programs do', async () => {
    const { result } = await solveWith({ ...withoutSpec, reference: reference() + strict() + generator() });
    expect(result).toMatchObject({ status: 'verified', calls: 5, tests: { certified: 50 } });
  });

  test('a validator that accepts anything is refused', async () => {
    const lax = validator('while (!inf.eof()) inf.readChar(); inf.readEof();');
    const { events, prompts, result } = await solveWith(
      { ...withoutSpec, reference: [reference() + lax + generator(), strict()] },
      noHacking,
    );
    expect(partsAsked(prompts('reference')[1])).toEqual(['validator']);
    expect(result.tests.certified).toBe(50);
    expect(events('SuiteAbandoned')).toMatchObject([
      { ending: 'failed-self-check', reason: expect.stringContaining('accepts the invalid input') },
    ]);
  });

  test('a generator whose inputs are all invalid is refused', async () => {
    const script = {
      ...withoutSpec,
      reference: reference() + strict('ensuref(a[1 % n] < 0, "no loss");') + generator(1),
    };
    const { events, result } = await solveWith(script, { settings: { oracleAttempts: 1 } });
    expect(events('SuiteConcluded')).toMatchObject([{ ending: 'invalid-tests' }]);
    expect(result.status).toBe('unverified');
  });

  test('the Solver can have an input checked against the statement', async () => {
    const needsAProfit = kadane({ start: '0' });
    const someProfit = 'bool any = false; for (int x : a) any |= x > 0; ensuref(any, "no profit");';
    const script = {
      ...cleanSolve,
      'plain-draft': cpp(`${needsAProfit}// plain`),
      draft: draft(needsAProfit),
      repair: repair('invalid-input'),
      reference: [reference(), strict(someProfit) + generator()],
      analysis: analysis('1\\n-5\\n'),
    };
    const { result, prompts } = await solveWith(script);
    expect(prompts('reference')[1]).toContain('is said to break the statement: It is off here.');
    expect(partsAsked(prompts('reference')[1])).toEqual(['validator', 'generator']);
    expect(result).toMatchObject({ status: 'verified', hacks: 0, program: { id: 'draft-1' } });
  });
});

describe('outputs that differ and are right', () => {
  const printing = (statement: string) => `#include <cstdio>\nint main() { int x; scanf("%d", &x); ${statement}; }`;
  const oneNumber = '[{ ints: { x: [1, 1000] } }]';
  const scriptOf = (answers: string, ours: string, theirs: string) => ({
    plan: plan({ answers, inputSpec: oneNumber }),
    'plain-draft': cpp(`${printing(ours)}// plain`),
    draft: draft(printing(ours)),
    reference: cpp(printing(theirs), 'reference'),
    analysis: analysis('7\\n'),
  });
  const checker = (body: string) =>
    cpp(
      `#include "testlib.h"\nint main(int argc, char** argv) { registerTestlibCmd(argc, argv); int x = inf.readInt(); ${body} }`,
      'checker',
    );
  const sound = checker(
    'int a = ouf.readInt(0, x), b = ouf.readInt(0, x); quitf(a + b == x ? _ok : _wa, "the sum is %d", a + b);',
  );
  const split = {
    id: 'split',
    statement: 'Print any two non-negative integers whose sum is x.',
    samples: [{ input: '5\n', output: '2 3\n' }],
  };
  const splitting = scriptOf('several', 'printf("0 %d\\n", x)', 'printf("%d 0\\n", x)');

  test('nine digits pass where the reference prints six', async () => {
    const problem = {
      id: 'third',
      statement: 'Print a third of x.',
      samples: [{ input: '1\n', output: '0.333333\n' }],
    };
    const { result } = await solveWith(
      scriptOf('tolerance', 'printf("%.9f\\n", x / 3.0)', 'printf("%.6f\\n", x / 3.0)'),
      { problem },
    );
    expect(result).toMatchObject({ status: 'verified', repairs: 0 });
  });

  test("another valid answer passes the Oracle's checker", async () => {
    const { result } = await solveWith({ ...splitting, reference: splitting.reference + sound }, { problem: split });
    expect(result).toMatchObject({ status: 'verified', repairs: 0, calls: 5 });
  });

  test('a checker that was not at fault is not paid for again', async () => {
    const wrong = cpp(printing('printf("%d 1\\n", x)'), 'reference');
    const script = { ...splitting, reference: [wrong + sound, splitting.reference] };
    const { result, prompts } = await solveWith(script, { problem: split });
    expect(prompts('reference').map(partsAsked)).toEqual([['reference', 'checker'], ['reference']]);
    expect(result).toMatchObject({ status: 'verified', calls: 6 });
  });

  test('a checker that refuses two references is written again', async () => {
    const narrow = checker('int a = ouf.readInt(), b = ouf.readInt(); quitf(a == 2 && b == x - 2 ? _ok : _wa, "no");');
    const replies = [splitting.reference + narrow, splitting.reference, splitting.reference + sound];
    const { result, prompts } = await solveWith({ ...splitting, reference: replies }, { problem: split });
    expect(partsAsked(prompts('reference')[2])).toEqual(['reference', 'checker']);
    expect(result).toMatchObject({ status: 'verified', repairs: 0 });
  });

  test.each([
    ['anything', 'while (!ouf.seekEof()) ouf.readToken(); quitf(_ok, "fine");'],
    ['any two numbers of the right size', 'ouf.readInt(0, x + 1); ouf.readInt(0, x + 1); quitf(_ok, "fine");'],
  ])('a checker that accepts %s is refused, and without one a mismatch teaches nothing', async (_, body) => {
    const { result, events } = await solveWith(
      { ...splitting, reference: splitting.reference + checker(body) },
      { problem: split, settings: { hackRounds: 0 } },
    );
    expect(events('SuiteAbandoned').map(({ reason }) => reason)).toEqual(
      Array(3).fill(expect.stringMatching(/checker accepts/)),
    );
    expect(result).toMatchObject({ status: 'unverified', repairs: 0 });
    expect(result.reasons[0]).toContain('inconclusive');
    expect([...events('DraftsCompared'), ...events('PlanConcluded')]).toEqual([]);
  });

  test("a checker's failure is not the program's wrong answer", async () => {
    const fragile = checker(
      'int a = ouf.readInt(0, x), b = ouf.readInt(0, x); if (a == 0 && b == x && x > 5) abort(); quitf(a + b == x ? _ok : _wa, "sum");',
    );
    const script = {
      ...splitting,
      reference: splitting.reference + fragile,
      arbiter: cpp(printing('printf("%d %d\\n", x, 0)')),
    };
    const { result, events } = await solveWith(script, { problem: split, settings: { hackRounds: 0 } });
    expect(new Set(events('ProgramTested').flatMap(({ outcomes }) => outcomes.map(({ verdict }) => verdict)))).toEqual(
      new Set(['AC', 'undecided']),
    );
    expect(result).toMatchObject({ status: 'unverified', repairs: 0, hacks: 0 });
  });

  test('our own program must spell yes and no as the samples do', async () => {
    const problem = { id: 'even', statement: 'Is x even?', samples: [{ input: '2\n', output: 'Yes\n' }] };
    const shouting = 'puts(x % 2 ? "NO" : "YES")';
    const script = { ...scriptOf('exact', shouting, shouting), repair: patch('"NO" : "YES"', '"No" : "Yes"') };
    expect((await solveWith(script, { problem })).result).toMatchObject({
      status: 'verified',
      program: { id: 'repair-1' },
    });
  });
});
