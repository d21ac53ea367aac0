import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { packagePath } from '../../src/package-path.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';
import { adder, c, programPath, sharedJudge } from './support.ts';

const sum = {
  statement: 'Add.',
  timeLimitMs: 5000,
  memoryLimitMb: 64,
  samples: [{ input: '1 2\n', output: '3\n' }],
  tests: [
    { input: '2 5\n', output: '7\n' },
    { input: '4 4\n', output: '8\n' },
  ],
};

function workplace(problem: object = sum, files: Record<string, string> = {}) {
  return tempFolder({
    'p.json': JSON.stringify(problem),
    'sum.c': adder.text,
    'three.c': c('puts("3");').text,
    ...files,
  });
}
const judge = (cwd: string, ...args: string[]) => solvita(['judge', '--home', 'home', ...args], { cwd });
const judgeJson = (cwd: string, ...args: string[]) => solvitaJson(['judge', '--home', 'home', ...args], { cwd });

test('accepts right programs in every language, and logs the verdicts', async () => {
  const folder = workplace(sum, {
    'sum.py': '\ufeffprint(sum(map(int, input().split())))\r\n',
    'old.cpp': adder.text,
    'new.cpp': `consteval int unused() { return 0; }\n${adder.text}`,
  });
  const { exitCode, json } = await judgeJson(folder, 'p.json', 'sum.c', 'sum.py', 'old.cpp', 'new.cpp');
  const passed = { verdict: 'AC', cpuMs: expect.any(Number), memoryKb: expect.any(Number) };
  expect(exitCode).toBe(0);
  expect(json.programs).toMatchObject(
    ['c', 'python3', 'cpp17', 'cpp20'].map((language) => ({
      language,
      verdict: 'AC',
      tests: [passed, passed, passed],
    })),
  );
  expect(readFileSync(join(folder, 'home/log.jsonl'), 'utf8').match(/ProgramJudged/g)).toHaveLength(4);
  expect((await judgeJson(folder, 'p.json', 'new.cpp', '--language', 'cpp17')).json.programs[0].verdict).toBe('CE');
});

test('shows each first failure, with no control characters', async () => {
  const crash = c('fputs("\\033[2J", stderr); abort();').text;
  const folder = workplace(sum, { 'crash.c': crash, 'broken.c': 'oops' });
  const { exitCode, stdout } = await judge(folder, 'p.json', 'three.c', 'crash.c', 'broken.c');
  expect(exitCode).toBe(1);
  expect(stdout).toContain(
    'three.c: WA on test 1: line 1, column 1: expected "7", found "3"\ninput:\n  2 5\nexpected:\n  7\n  ^\noutput:\n  3\n  ^\n',
  );
  expect(stdout).toContain('crash.c: RE on sample 1: SIGABRT');
  expect(stdout).toContain('broken.c does not compile:\nmain.c:1');
  expect(stdout).toMatch(/^WA +three\.c +1 of 3 passed/m);
  expect(stdout).not.toContain('\x1b');
});

test('--fail-fast stops at the first failure', async () => {
  const { json } = await judgeJson(workplace(), 'p.json', 'three.c', '--fail-fast');
  expect(json.programs[0].tests).toMatchObject([{ verdict: 'AC' }, { verdict: 'WA' }]);
});

test("applies the problem's time limit and the statement's tolerance", async () => {
  const problem = {
    statement: 'The absolute or relative error must not exceed 10^-2.',
    timeLimitMs: 100,
    samples: [{ input: '', output: '0.333333' }],
  };
  const slow = `#include <time.h>\n${c('while (clock() < CLOCKS_PER_SEC / 5); puts("0.33");').text}`;
  const folder = workplace(problem, { 'slow.c': slow });
  expect((await judgeJson(folder, 'p.json', 'slow.c')).json.programs[0].verdict).toBe('TLE');
  expect((await judgeJson(folder, 'p.json', 'slow.c', '--time-limit', '5s')).json.programs[0].verdict).toBe('AC');
});

test('calls a mismatch inconclusive where several answers are right and no checker tells', async () => {
  const problem = { statement: 'Print any digit other than A+B.', samples: [{ input: '2 5', output: '2' }] };
  expect((await judge(workplace(problem), 'p.json', 'three.c')).stdout).toContain('inconclusive');
  expect((await judge(workplace(), 'p.json', 'three.c')).stdout).not.toContain('inconclusive');
});

test('judges an ICPC package by its own validator', async () => {
  const folder = workplace(sum, {
    'odd/problem.yaml': 'name: Odd\nvalidation: custom\n',
    'odd/problem_statement/problem.en.tex': 'Print an odd number.',
    'odd/data/sample/1.in': '1 1\n',
    'odd/data/sample/1.ans': '1\n',
    'odd/data/secret/big.in': '5 5\n',
    'odd/data/secret/big.ans': '1\n',
    'odd/output_validators/odd/odd.c': c('int x; scanf("%d", &x); return x % 2 ? 42 : 43;').text,
  });
  expect((await judgeJson(folder, 'odd', 'three.c', 'sum.c')).json.programs).toMatchObject([
    { verdict: 'AC', tests: [{ name: 'sample 1' }, { name: 'secret/big' }] },
    { verdict: 'WA' },
  ]);
});

// The command is bundled apart from the others, and each of these formats loads a library late.
test.each(
  Object.entries({
    'p.yaml': stringify(sum),
    'p.jsonl.gz': gzipSync(JSON.stringify(sum)),
    'p.zip': zipSync({ 'p.json': Buffer.from(JSON.stringify(sum)) }),
    'p.html':
      '<html><body><p>Add.</p><h3>Sample Input</h3><pre>1 2</pre><h3>Sample Output</h3><pre>3</pre></body></html>',
    'p.parquet': new Uint8Array(
      parquetWriteBuffer({
        columnData: [
          { name: 'statement', data: ['Add.'] },
          { name: 'samples', data: [sum.samples], type: 'JSON' },
        ],
      }),
    ),
  }),
)('reads %s', async (name, content) => {
  const folder = tempFolder({ [name]: content, 'sum.c': adder.text });
  expect(await judge(folder, name, 'sum.c')).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^AC/) });
});

test.each([
  ['no tests', { statement: 'Add.' }, 'sum.c', 'nothing to judge by'],
  ['no interactor', { ...sum, interactive: true }, 'sum.c', '--interactor'],
  ['a missing program', sum, 'absent.c', 'absent.c'],
  ['another language', sum, 'Sum.java', 'not a program in C, C++ or Python'],
])('%s is a usage error', async (_, problem, program, message) => {
  const result = await judge(workplace(problem), 'p.json', program);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

describe('a fault is exit code 3, and logs no verdict', () => {
  async function expectFault(folder: string, wrapper: string[], args: string[], message: string) {
    const [program, ...rest] = [...wrapper, process.execPath, packagePath('dist/solvita.js'), 'judge', 'p.json'];
    const result = await execa(program!, [...rest, 'sum.c', '--home', 'home', ...args], { cwd: folder, reject: false });
    expect(result).toMatchObject({ exitCode: 3, stdout: '', stderr: expect.stringContaining(message) });
    expect(existsSync(join(folder, 'home/log.jsonl'))).toBe(false);
  }

  test('when the checker crashes', () =>
    expectFault(workplace(sum, { 'check.c': c('abort();').text }), [], ['--checker', 'check.c'], 'The checker failed'));

  test('when there is no compiler', () =>
    expectFault(workplace(), ['env', 'PATH=/absent'], [], 'g++ is not installed'));

  test('when the host refuses the stack', () => {
    // Root may raise a hard limit, though not with this capability gone.
    const unprivileged = process.getuid!() === 0 ? ['setpriv', '--bounding-set=-sys_resource'] : [];
    return expectFault(workplace(), [...unprivileged, 'prlimit', `--stack=${16 << 20}`], [], 'ulimit -Hs');
  });

  test('when the kernel has no Landlock', async () => {
    const folder = workplace();
    await execa('g++', ['-x', 'c', programPath('without-landlock.c'), '-o', join(folder, 'without')]);
    await expectFault(folder, [join(folder, 'without')], [], 'Landlock is not available');
  });
});

const shared = await sharedJudge();

test('the probe finds the compiler and the sandbox', async () => {
  expect(await shared.check()).toMatchObject([
    { name: 'compiler', ok: true },
    { name: 'sandbox', ok: true },
  ]);
});
