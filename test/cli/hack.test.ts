import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/package-path.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';
import { bestStretch, bruteForce, cleanSolve, hiddenFault, kadane, replying, spec } from '../support/script.ts';
import { setUp } from '../support/workplace.ts';

const read = (path: string) => readFileSync(path, 'utf8');
const withBrute = ['--spec', 'spec.yaml', '--reference', 'brute.cpp'];

/** `hack --no-model` on main.cpp, in a folder of its own and with no key. */
function stress(program: string, flags = withBrute, files = {}) {
  const given = {
    'problem.json': JSON.stringify(bestStretch),
    'spec.yaml': spec,
    'brute.cpp': bruteForce(),
    'main.cpp': program,
  };
  const cwd = tempFolder({ ...given, ...files });
  return solvitaJson(
    ['hack', 'problem.json', 'main.cpp', '--no-model', '--seconds', '0.2', '--seed', '1', '--home', 'home', ...flags],
    { cwd },
  );
}

describe('hack --no-model', () => {
  test('prints the smallest input, both outputs and the cause for the bundled example', async () => {
    const [problem, program, brute] = ['problem.yaml', 'solution.cpp', 'brute.cpp'].map((name) =>
      packagePath(`examples/stress/${name}`),
    );
    const { exitCode, stdout, stderr } = await solvita([
      'hack',
      problem,
      program,
      '--reference',
      brute,
      '--no-model',
      '--home',
      tempFolder(),
    ]);
    expect(exitCode).toBe(1);
    expect(stderr).toContain('broke solution.cpp');
    expect(stdout).toMatch(/^broken: WA[^]*\binput\b[^]*\b1\s+-1\n[^]*expected[^]*-1[^]*likely cause: /);
  });

  test('saves the input and its answer, and blames an overflow by its line', async () => {
    const { exitCode, json } = await stress(kadane({ type: 'int' }));
    expect(exitCode).toBe(1);
    expect(json).toMatchObject({ broken: true, verdict: 'WA', route: 'semantic', calls: 0 });
    expect(json.cause).toMatch(/main\.cpp:9:.*signed integer overflow/);
    const [count, ...values] = read(json.inputPath).trim().split(/\s/).map(Number);
    expect(count).toBe(3);
    expect(Number(read(json.expectedPath))).toBe(values[0] + values[1] + values[2]);
  });

  test('leaves a right program unbroken', async () => {
    expect(await stress(kadane())).toMatchObject({ exitCode: 0, json: { broken: false, caveats: [] } });
  });

  test('does not blame a right program for an overflow in the reference', async () => {
    const files = { 'brute.cpp': bruteForce().replace('long long sum', 'int sum') };
    const { exitCode, json } = await stress(kadane(), withBrute, files);
    expect([exitCode, json.caveats]).toEqual([
      0,
      [expect.stringMatching(/reference has undefined.*main\.cpp:10:.*overflow/)],
    ]);
    expect(read((await stress(kadane({ start: '0' }), withBrute, files)).json.inputPath)).toBe('1\n-1\n');
  });

  test('does not shrink to an edge where the reference is at fault', async () => {
    const files = { 'brute.cpp': bruteForce({ finish: 'if (n == 1) best += a[n - 2] + 1;' }) };
    const { json } = await stress(kadane({ finish: 'if (n > 1 && best < 0) best = 0;' }), withBrute, files);
    expect(read(json.inputPath)).toBe('2\n-1 -1\n');
  });

  test('believes a reference whose undefined behaviour does no harm to the samples', async () => {
    const files = { 'brute.cpp': bruteForce({ finish: 'volatile int hash = 2147483647; hash = hash + n;' }) };
    expect((await stress(kadane({ start: '0' }), withBrute, files)).exitCode).toBe(1);
  });

  test('shrinks a sample that the program fails', async () => {
    const { json } = await stress(kadane({ finish: 'best++;' }));
    expect([json.attack, read(json.inputPath)]).toEqual(['sample', '1\n0\n']);
  });

  test('does not keep quiet about a failure that does not come again', async () => {
    const moody = `#include <random>\n${kadane({ finish: 'if (std::random_device()() % 200 == 0) best++;' })}`;
    const { json } = await stress(moody, [...withBrute, '--seconds', '30']);
    // Once in 200 times it does come again.
    expect(json.broken ? json.inputPath : json.caveats[0]).toMatch(/hack\.in$|got WA once.*suspect\.in$/);
  });

  test('without a reference finds crashes, and says that it judged no answer', async () => {
    const crashing = await stress(kadane({ finish: 'if (n == 1) return 3;' }), ['--spec', 'spec.yaml']);
    expect(crashing).toMatchObject({ exitCode: 1, json: { verdict: 'RE', expectedPath: null } });
    const wrong = await stress(kadane({ start: '0' }), ['--spec', 'spec.yaml']);
    expect(wrong).toMatchObject({ exitCode: 0, json: { caveats: [expect.stringContaining('no reference')] } });
  });

  test('takes a program that includes a file of its own, and a spec under its key', async () => {
    const files = { 'start.h': 'const long long start = 0;\n', 'spec.yaml': `inputSpec: ${spec}` };
    const { json } = await stress(`#include "start.h"\n${kadane({ start: 'start' })}`, withBrute, files);
    expect(read(json.inputPath)).toBe('1\n-1\n');
  });

  test('keeps to the inputs that a validator accepts', async () => {
    const files = { 'valid.py': 'input()\nexit(42 if max(map(int, input().split())) > 0 else 43)\n' };
    const flags = [...withBrute, '--validator', 'valid.py'];
    expect(await stress(kadane({ start: '0' }), flags, files)).toMatchObject({ exitCode: 0, json: { broken: false } });
    const { json } = await stress(kadane({ finish: 'if (n == 1) best++;' }), flags, files);
    expect(read(json.inputPath)).toBe('1\n1\n');
  });

  test.each([
    ['needs an input spec', ['--reference', 'brute.cpp'], {}],
    ['rejects sample 1: line 1: n is 5', withBrute, { 'spec.yaml': spec.replace('200000', '4') }],
    ['unknown name "m"', withBrute, { 'spec.yaml': spec.replace('length: n', 'length: m') }],
    ['The reference is wrong on sample 1', withBrute, { 'brute.cpp': bruteForce({ finish: 'best++;' }) }],
    ['main.cpp does not compile', withBrute, { 'main.cpp': 'int main( {' }],
    ['The validator rejects sample 1', [...withBrute, '--validator', 'valid.py'], { 'valid.py': 'exit(43)\n' }],
  ])('exits with 2 and says: %s', async (message, flags, files) => {
    const { exitCode, stderr } = await stress(kadane(), flags, files);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

test('hack with a model needs only the statement, and finds what only the analyst can', async () => {
  const { json, cwd, endpoint } = await setUp(replying(cleanSolve), bestStretch, {
    'main.cpp': kadane({ finish: hiddenFault }),
  });
  const hacked = await json('hack', 'problem.json', join(cwd, 'main.cpp'), '--seconds', '0.2');
  expect(hacked).toMatchObject({ exitCode: 1, json: { broken: true, cause: 'One value is treated apart.' } });
  expect([read(hacked.json.inputPath), read(hacked.json.expectedPath)]).toEqual(['1\n7777\n', '7777\n']);
  expect(endpoint.requests.map(({ purpose }) => purpose)).not.toContain('draft');
});

test('a hack that a fault stops before any attack does not blame the inputs', async () => {
  const { options } = await setUp(() => ({ status: 401 }), bestStretch, { 'main.cpp': kadane() });
  const { exitCode, stdout } = await solvita(['hack', 'problem.json', 'main.cpp'], options);
  expect([exitCode, stdout.split('\n')[0]]).toEqual([3, 'not attacked yet']);
});
