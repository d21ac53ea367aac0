import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CheckerFault } from '../../src/judge/jury.ts';
import type { JuryProgram } from '../../src/problems/problem.ts';
import { tempFolder } from '../support/folders.ts';
import { built, c, cpp, limits, ownJudge, programText, python, sharedJudge } from './support.ts';

const judge = await sharedJudge();
const otherDigit = { input: '2 5', expected: '2' };

async function decide(checker: JuryProgram, output: string, using = judge) {
  return using.compare(await using.comparison({ statement: '', checker }), { ...otherDigit, output });
}

describe('any digit other than A+B', () => {
  const checkers = {
    'testlib, in C':
      c(`int a, b, x; fscanf(fopen(argv[1], "r"), "%d %d", &a, &b); fscanf(fopen(argv[2], "r"), "%d", &x);
      return x == a + b ? fputs("that is the sum", stderr), 1 : 0;`),
    'ICPC, in C': c(`int a, b, x; fscanf(fopen(argv[1], "r"), "%d %d", &a, &b); scanf("%d", &x);
      char path[999]; sprintf(path, "%sjudgemessage.txt", argv[3]);
      return x == a + b ? fputs("that is the sum", fopen(path, "w")), 43 : 42;`),
    'ICPC, in Python': python(`import os, sys
if int(input()) != sum(map(int, open(sys.argv[1]).read().split())): sys.exit(42)
with open(os.path.join(sys.argv[3], 'judgemessage.txt'), 'a') as file: file.write('that is the sum')
sys.exit(43)`),
  };

  test.each(Object.entries(checkers))('%s', async (_, checker) => {
    const comparison = await judge.comparison({ statement: '', checker });
    const print = async (digit: number) =>
      judge.test(await built(judge, c(`puts("${digit}");`)), otherDigit, { limits, comparison });
    expect(await print(7)).toMatchObject({ verdict: 'WA', message: 'that is the sum' });
    expect(await print(9)).toMatchObject({ verdict: 'AC', message: '' });
  });
});

test('a checker gets the input, the output, the answer and its flags, from memory or from files', async () => {
  const text = 'import sys; print(*[open(path).read() for path in sys.argv[1:4]], *sys.argv[4:])';
  const comparison = await judge.comparison({ statement: '', checker: { ...python(text), args: ['flag'] } });
  const texts = { input: 'in', output: 'out', expected: 'ans' };
  const folder = tempFolder(texts);
  const file = (name: string) => ({ path: join(folder, name) });
  for (const files of [texts, { input: file('input'), output: file('output'), expected: file('expected') }])
    expect(await judge.compare(comparison, files)).toEqual({ accepted: true, message: 'in out ans flag' });
});

test('a checker may be in C++20', async () => {
  expect((await decide(cpp('consteval int zero() { return 0; } int main() { return zero(); }'), '')).accepted).toBe(
    true,
  );
});

test("the problem's own testlib.h comes first, then the setting's", async () => {
  const checker = cpp('#include "testlib.h"\nint main() { return EXIT_CODE; }');
  const own = await ownJudge({ testlibPath: tempFolder({ 'testlib.h': '#define EXIT_CODE 1' }) });
  expect((await decide(checker, '', own)).accepted).toBe(false);
  expect((await decide({ ...checker, files: { 'testlib.h': '#define EXIT_CODE 0' } }, '', own)).accepted).toBe(true);
  await expect(decide(checker, '', await ownJudge({ testlibPath: tempFolder() }))).rejects.toThrow('SOLVITA_TESTLIB');
});

test.each<[string, JuryProgram, string]>([
  ['crashes', c('abort();'), 'SIGABRT'],
  ['reports its own failure', c('fputs("bad answer", stderr); return 3;'), '(exit code 3): bad answer'],
  ['runs out of time', c('for (;;);'), 'ran for more than 300 ms'],
  ['raises an exception', python('1 // 0'), 'ZeroDivisionError'],
  ['forgets the ICPC codes', { ...c(''), protocol: 'icpc' }, '42 or 43'],
  ['does not compile', c('oops'), 'does not compile'],
])('a checker that %s is a fault, not a verdict', async (_, checker, message) => {
  const strict = await ownJudge({ checkerLimits: { timeMs: 300, memoryMb: 256 } });
  const error = await decide(checker, '9', strict).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CheckerFault);
  expect(error.message).toContain(message);
});

describe('an interactor', () => {
  const guessing = c(`int secret, guess; fscanf(fopen(argv[1], "r"), "%d", &secret);
    for (int left = 10; left-- && scanf("%d", &guess) == 1; fflush(stdout)) {
      printf("%d\\n", (secret > guess) - (secret < guess));
      if (guess == secret) return 42;
    }
    return 43;`);
  const search = `int low = 1, high = 1000, reply;
    do {
      int guess = (low + high) / 2;
      printf("%d\\n", guess), FLUSH, scanf("%d", &reply);
      if (reply > 0) low = guess + 1; else high = guess - 1;
    } while (reply);`;
  const flushing = search.replace('FLUSH', 'fflush(stdout)');
  const play = async (body: string, interactor = guessing, checker?: JuryProgram) =>
    judge.test(
      await built(judge, c(body)),
      { input: '777', expected: '10' },
      {
        limits: { ...limits, timeMs: 200 },
        comparison: await judge.comparison({ statement: '', interactor, checker }),
      },
    );

  test.each([
    ['searches', flushing, 'AC'],
    ['leaves at once', '', 'WA'],
    ['guesses wrongly for ever', 'for (;;) puts("1"), fflush(stdout);', 'WA'],
    ['crashes on the closed pipe', 'do puts("1"), fflush(stdout); while (getchar() != EOF); abort();', 'WA'],
    ['crashes first', 'abort();', 'RE'],
    ['crashes after winning', `${flushing} abort();`, 'RE'],
    ['spins', 'for (;;);', 'TLE'],
    ['never flushes', search.replace('FLUSH', '0'), 'TLE'],
  ])('judges a program that %s', async (_, body, verdict) => {
    expect((await play(body)).verdict).toBe(verdict);
  });

  test('that crashes is a fault', async () => {
    await expect(play('while (getchar() != EOF);', c('abort();'))).rejects.toThrow('The interactor failed (SIGABRT');
  });

  test("in testlib's protocol leaves a file for the checker", async () => {
    const interactor = cpp(programText('interactor.cpp'));
    const checker = python('import sys; print(open(sys.argv[2]).read(), "guesses"); sys.exit(1)');
    expect(await play(flushing, interactor)).toMatchObject({ verdict: 'AC' });
    expect(await play('puts("0");', interactor)).toMatchObject({ verdict: 'WA' });
    expect(await play(flushing, interactor, checker)).toMatchObject({ verdict: 'WA', message: '8 guesses' });
  });
});
