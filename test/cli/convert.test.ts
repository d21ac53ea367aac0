import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { layouts } from '../problems/layouts.ts';
import { jsonLines, pair } from '../problems/support.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

const samples = [pair('2\n1 1\n', '1\n')];

test('a statement on stdin', async () => {
  const { exitCode, json } = await solvitaJson(['convert', '-'], { input: layouts['codeforces.txt']!(samples) });
  expect([exitCode, json]).toMatchObject([0, { problems: [{ id: 'stdin', timeLimitMs: 1500, samples }], bad: 0 }]);
});

test('the summary marks defaults and concerns, and shows control characters', async () => {
  const { stdout } = await solvita(['convert', '-', '--time-limit', '500ms'], { input: '# A\u001b[2J\nSee <image>.' });
  expect(stdout).toMatch(/limits +0.5 s, 256 MB \(default\)/);
  expect(stdout).toContain('a picture that the model will not see');
  expect(stdout).toContain('A\\u{1b}[2J');
});

test("Competitive Companion's payload and the flags complete a statement", async () => {
  const payload = { name: 'A. Socks', timeLimit: 3000, memoryLimit: 64, tests: samples };
  const cwd = tempFolder({ 'a.md': 'Pair them.', 'cc.json': JSON.stringify(payload), 'check.py': 'exit(0)' });
  const flags = ['--companion', 'cc.json', '--checker', 'check.py', '--memory-limit', '1GB'];
  expect((await solvitaJson(['convert', 'a.md', ...flags], { cwd })).json.problems).toMatchObject([
    { title: 'A. Socks', statement: 'Pair them.', timeLimitMs: 3000, memoryLimitMb: 1024, samples, checker: {} },
  ]);
});

test('a limit needs its unit', async () => {
  const { exitCode, stderr } = await solvita(['convert', '-', '--time-limit', '2'], { input: 'Go.' });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('with its unit')]);
});

test('bad records fail a set and are counted, unless they are to be skipped', async () => {
  const cwd = tempFolder({ 'a.jsonl': jsonLines([{ statement: 'Go.' }, { statement: 1 }, {}]) });
  const failed = await solvita(['convert', 'a.jsonl', '-o', 'b.jsonl'], { cwd });
  expect(failed.stderr).toMatch(/a.jsonl:2: field statement[^]*a.jsonl:3[^]*Bad records: 2 of 3/);
  expect([failed.exitCode, existsSync(join(cwd, 'b.jsonl'))]).toEqual([2, false]);

  const streamed = await solvitaJson(['convert', 'a.jsonl'], { cwd });
  expect(streamed).toMatchObject({ exitCode: 2, json: { bad: 2, error: expect.stringContaining('2 of 3') } });

  const skipped = await solvitaJson(['convert', 'a.jsonl', '-o', 'b.jsonl', '--skip-bad'], { cwd });
  expect(skipped).toMatchObject({ exitCode: 0, json: { problems: 1, bad: 2 } });
  expect(JSON.parse(readFileSync(join(cwd, 'b.jsonl'), 'utf8'))).toMatchObject({ statement: 'Go.' });
});
