import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

test('the demo solves its three problems from recorded replies, away from the real home', async () => {
  const realHome = join(tempFolder(), 'home');
  const { exitCode, json, stderr } = await solvitaJson(['demo'], {
    env: { SOLVITA_HOME: realHome, TMPDIR: tempFolder() },
  });
  expect(exitCode).toBe(0);
  expect(json.runs).toMatchObject([
    { status: 'verified', recorded: true, hacks: 0, repairs: 0, calls: 5, sequentialCalls: 3 },
    { status: 'verified', recorded: true, hacks: 1, repairs: 1 },
    { status: 'verified', recorded: true, hacks: 0, repairs: 0 },
  ]);
  expect(json.runs[0].promptCharacters).toBeLessThan(60_000);
  expect(readFileSync(json.runs[1].programPath, 'utf8')).toContain('set<string>');
  expect(stderr).toContain('replies are recorded');
  expect(stderr).toMatch(/networks planner \w+→\w+, solver \w+→\w+, oracle \w+→\w+, hacker \w+→\w+/);
  expect(existsSync(realHome)).toBe(false);

  // Cut off in the middle of a line of the second run, it resumes from its recordings.
  const log = join(json.home, 'log.jsonl');
  const text = readFileSync(log, 'utf8');
  writeFileSync(log, text.slice(0, text.indexOf('"HackConfirmed"')));
  rmSync(join(json.home, 'runs'), { recursive: true });
  const resumed = await solvitaJson(['resume', 'last', '--home', json.home]);
  expect(resumed).toMatchObject({
    exitCode: 0,
    json: { run: json.runs[1].run, status: 'verified', hacks: 1, calls: json.runs[1].calls },
  });
  expect(await solvitaJson(['log', 'verify', '--home', json.home])).toMatchObject({ exitCode: 0, json: { ok: true } });
});

test('an unknown run or command exits 2', async () => {
  const home = tempFolder();
  expect(await solvitaJson(['show', 'abc', '--home', home])).toMatchObject({
    exitCode: 2,
    json: { error: expect.stringContaining('no run "abc"') },
  });
  expect((await solvita(['frobnicate'])).exitCode).toBe(2);
  expect(await solvitaJson(['runs', '--home', home])).toMatchObject({ exitCode: 0, json: { runs: [] } });
});
