import { rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Workspace } from '../../src/judge/workspace.ts';
import { tempFolder } from '../support/folders.ts';
import { adder, built, byTokens, c, cpp, limits, ownJudge, python, sharedJudge } from './support.ts';

const judge = await sharedJudge();

test.each([
  [cpp('int main() { oops; }'), /^main\.cpp:1:14: error: 'oops' was not declared/m],
  [cpp(''), /undefined reference to .main/],
  [cpp('int main() { std::vector<int> numbers; }'), /'vector' is not a member of 'std'/],
  [python('print('), /SyntaxError/],
])('%j does not compile', async (source, log) => {
  expect(await judge.compile(source)).toMatchObject({ ok: false, log: expect.stringMatching(log) });
});

test('C is not taken for C++, nor C++17 for C++20', async () => {
  const newer = cpp('consteval int zero() { return 0; } int main() { return zero(); }');
  expect((await judge.compile(c('int *class = malloc(4);'))).ok).toBe(true);
  expect((await judge.compile(newer)).ok).toBe(false);
  expect(await judge.compileInEitherStandard(newer)).toMatchObject({ program: { source: { language: 'cpp20' } } });
});

test('C has its maths library', async () => {
  const { text } = c('return pow(argc + 1, argc + 2);');
  const program = await built(judge, { language: 'c', text: `#include <math.h>\n${text}` });
  expect((await judge.run(program, { input: '', limits })).exitCode).toBe(8);
});

test('no name in a program is taken for an attack', async () => {
  const program = await built(judge, cpp('int execute(int system) { return system; } int main() { execute(0); }'));
  expect((await judge.run(program, { input: '', limits })).status).toBe('OK');
});

test("a program's own files are at hand, and must lie within its folder", async () => {
  const source = cpp('#include "lib/code.h"\nint main() { return CODE; }');
  const program = await built(judge, { ...source, files: { 'lib/code.h': '#define CODE 7' } });
  expect((await judge.run(program, { input: '', limits })).exitCode).toBe(7);
  await expect(judge.compile({ ...source, files: { '../code.h': '' } })).rejects.toThrow('within its folder');
});

describe('the limits of compiling', () => {
  const doubled = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} M${n} M${n}\n`).join('');

  test.each([
    ['time', `#define M0\n${doubled}M40`, { timeMs: 300, memoryMb: 2048 }],
    ['memory', `#define M0 1,\n${doubled}int cells[] = {M40};`, { timeMs: 100_000, memoryMb: 128 }],
    ['waiting', '#include "/dev/stdout"', { timeMs: 300, memoryMb: 2048 }],
  ])('hold for %s', async (_, text, compilerLimits) => {
    const strict = await ownJudge({ compilerLimits });
    const refusal = { ok: false, log: expect.stringContaining('Compiling takes more than') };
    expect(await strict.compileInEitherStandard(cpp(text))).toMatchObject(refusal);
  });
});

describe('the cache', () => {
  test('spares a second judge the compiler', async () => {
    await built(judge, adder);
    const launch = vi.spyOn(Workspace.prototype, 'launch');
    onTestFinished(() => launch.mockRestore());
    await built(await ownJudge({}), adder);
    expect(launch).not.toHaveBeenCalled();
  });

  test('may be deleted while its programs are in use', async () => {
    const cacheFolder = tempFolder();
    const own = await ownJudge({ cacheFolder });
    const program = await built(own, adder);
    rmSync(cacheFolder, { recursive: true });
    expect((await own.test(program, { input: '1 2', expected: '3' }, byTokens)).verdict).toBe('AC');
  });

  test('precompiles the standard header once it pays, which changes no program', async () => {
    const own = await ownJudge({ cacheFolder: tempFolder() });
    const launch = vi.spyOn(Workspace.prototype, 'launch');
    onTestFinished(() => launch.mockRestore());
    const commands = () => launch.mock.calls.map(([job]) => job.command.join(' '));
    const header = '#include <bits/stdc++.h>\n';
    // These two only mention the header, so they count without costing its time.
    for (const name of ['a', 'b']) await built(own, cpp(`// ${header}int ${name}; int main() {}`));
    expect(commands().join()).not.toContain('.gch');
    await built(own, cpp(`${header}${header}int main() { std::vector<int> numbers; }`));
    expect(commands().slice(2)).toEqual([expect.stringContaining('.gch'), expect.stringContaining(' -I/')]);
    expect((await own.compile(cpp(`// ${header}int main() { std::vector<int> numbers; }`))).ok).toBe(false);
    await built(own, cpp(`#define _GLIBCXX_ASSERTIONS\n#pragma GCC optimize("O3")\n${header}int main() {}`));
  });
});
