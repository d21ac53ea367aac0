import { describe, expect, test } from 'vitest';
import { built, cpp, limits, programText, sharedJudge } from './support.ts';

const judge = await sharedJudge();
const run = async (name: string, input: string, args: string[] = []) =>
  judge.run(await built(judge, cpp(programText(name)), 'jury'), { input, args, limits });

describe('a generator', () => {
  const generate = (...args: string[]) => run('generator.cpp', '', args);

  test('keeps to what it is asked for', async () => {
    const lines = (await generate('word', '-n=50', '--top', '60', '-loud')).stdout.split('\n');
    const [permutation, distinct, parts] = lines.slice(1, 4).map((line) => line.split(' ').map(Number));
    expect(lines[0]).toBe('50 word 1 1');
    expect(permutation!.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 50 }, (_, index) => index + 1));
    expect(new Set(distinct!.filter((value) => value >= 1 && value <= 60)).size).toBe(50);
    expect([parts!.length, parts!.reduce((a, b) => a + b), Math.min(...parts!) >= 2]).toEqual([50, 250, true]);
    expect(lines[4]).toMatch(/^[a-c]{50}(x|yz) \d+ -?\d\d? \d\d? \d\d?$/);
    expect(lines[5]).toMatch(/^[01]\.\d{3}$/);
  });

  test('is seeded by its arguments', async () => {
    const numbers = async (seed: string) => (await generate('word', '-n=20', seed)).stdout;
    expect(await numbers('1')).toBe(await numbers('1'));
    expect(await numbers('1')).not.toBe(await numbers('2'));
  });

  test.each([
    [['word'], '-n is not given'],
    [['word', '-n=many'], 'not a number'],
    [['word', '-n=5', '-top=3'], 'fewer than 5 values'],
  ])('fails on %j', async (args, message) => {
    expect(await generate(...args)).toMatchObject({ exitCode: 3, stderr: expect.stringContaining(message) });
  });
});

describe('a validator', () => {
  const valid = '2 abc\n-5 1000000000000\n0.5 two words\n';

  test('accepts a valid input', async () => {
    expect((await run('validator.cpp', valid)).status).toBe('OK');
  });

  test.each([
    ['2 abc', '0 abc', 'n = 0 violates the range [1, 100] (line 1)'],
    ['2 abc', '02 abc', 'Expected an integer'],
    ['2 abc', '2  abc', 'Expected a token'],
    ['abc', 'abcdef', 'does not match'],
    ['abc\n', 'abc \n', 'Expected the end of the line'],
    ['-5', '7', 'a starts with 7'],
    ['1000000000000', '99999999999999999999', 'Expected an integer'],
    ['0.5', 'nan', 'Expected a real number'],
    ['0.5', '1.5', 'violates the range'],
    ['words\n', 'words', 'Expected the end of the line'],
    ['words\n', 'words\n\n', 'Expected the end of the file'],
  ])('refuses %j changed to %j', async (from, to, message) => {
    const refusal = { exitCode: 3, stderr: expect.stringContaining(message) };
    expect(await run('validator.cpp', valid.replace(from, to))).toMatchObject(refusal);
  });
});

describe('a checker', () => {
  const check = async (output: string, expected = 'YES 1 4') =>
    judge.compare(await judge.comparison({ statement: '', checker: cpp(programText('checker.cpp')) }), {
      input: '5\n',
      output,
      expected,
    });

  test.each([
    ['yes\r\n2 3\r\n', true, 'ok sum 5'],
    ['YES 2 2', false, 'the sum is 4'],
    ['NO', false, 'there is an answer'],
    ['MAYBE', false, 'neither YES nor NO'],
    ['YES 2', false, 'wrong output format'],
    ['YES 2 3 4', false, 'Extra information'],
  ])('decides on %j', async (output, accepted, message) => {
    expect(await check(output)).toEqual({ accepted, message: expect.stringContaining(message) });
  });

  test.each(['NO', 'YES 1 1', 'YES'])("fails on the jury's own answer %j", async (expected) => {
    await expect(check('YES 2 3', expected)).rejects.toThrow('The checker failed (exit code 3)');
  });
});
