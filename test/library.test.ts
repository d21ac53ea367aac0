import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { Home, replay, solve, sql, UsageError, why } from '../src/index.ts';
import { packagePath } from '../src/package-path.ts';
import { tempFolder } from './support/folders.ts';
import { bestStretch, hackedSolve, scriptedModel } from './support/script.ts';

test('a run that the library solves can be explained, replayed and queried', async () => {
  const home = new Home(tempFolder());
  const told: string[] = [];
  const model = scriptedModel(hackedSolve);
  const pictured = { ...bestStretch, statement: `${bestStretch.statement} <image>` };
  const { run, status, program, calls } = await solve(home, pictured, {
    model,
    seed: 1,
    onProgress: (text) => told.push(text),
  });
  expect({ status, program }).toEqual({ status: 'verified', program: expect.stringContaining('int main') });
  expect(told[0]).toContain('a picture that the model will not see');
  expect(told.join('\n')).toContain('hacker: ');

  const { skills, hacks } = await why(home, run.slice(0, 6));
  expect(skills.filter(({ stage }) => stage === 'picked')).toHaveLength(1);
  expect(hacks).toMatchObject([{ planner: { length: 3 }, oracle: { isNew: true } }]);

  const tokens: number[] = [];
  await replay(home, { variations: [{ reward: (_, { used }) => void tokens.push(used.run.calls) }] });
  expect(Math.max(...tokens)).toBe(calls);

  const query = `select status, calls, hacks,
    (select count(*) from choices where picked) as picks,
    (select count(*) > 0 from verdicts v join hacks h using (run, program) where v.verdict = 'AC') as joins
    from runs`;
  expect((await sql(home, query)).rows).toEqual([{ status, calls, hacks: 1, picks: 1, joins: true }]);
});

test('a bad problem or option is refused before anything is spent', async () => {
  const [home, model] = [new Home(tempFolder()), scriptedModel({})];
  await expect(solve(home, { statement: '' }, { model })).rejects.toThrow(UsageError);
  await expect(solve(home, bestStretch, { model, loop: { repairs: -1 } })).rejects.toThrow('loop.repairs');
  expect(model.calls).toEqual([]);
});

test('the built package is imported by its name, with its types', async () => {
  const folder = tempFolder({
    'use.mjs': `import { estimate, Home } from 'solvita';
      /** @type {number | null} */
      const value = (await estimate(new Home('home'))).value;
      // @ts-expect-error There is no such kind of choice.
      void (() => estimate(new Home('home'), { of: 'luck' }));
      console.log(value);`,
  });
  cpSync(packagePath('examples', 'rewards', 'token-penalty.mjs'), join(folder, 'reward.mjs'));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packagePath(), join(folder, 'node_modules', 'solvita'));
  const inFolder = execa({ cwd: folder, reject: false });
  expect(await inFolder`${process.execPath} use.mjs`).toMatchObject({ stdout: 'null', exitCode: 0 });
  const flags = ['--noEmit', '--checkJs', '--strict', '--skipLibCheck', '--module', 'nodenext'];
  expect(await inFolder`${packagePath('node_modules', '.bin', 'tsc')} ${flags} use.mjs reward.mjs`).toMatchObject({
    stdout: '',
    exitCode: 0,
  });
});
