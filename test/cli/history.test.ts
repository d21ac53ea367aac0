import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package-path.ts';
import { sharedHome } from '../lab/history/support.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

const set = packagePath('examples', 'tagged.yaml');
const { home } = sharedHome(({ folder }) => solvita(['simulate', set, '--problems', '80', '--home', folder]));
const run = (...args: string[]) => solvita([...args, '--home', home.folder]);
const json = async (...args: string[]) => (await solvitaJson([...args, '--home', home.folder])).json;

test('replay gives the digest of the networks, and of a set that it names', async () => {
  const { digest } = await json('networks');
  expect(await run('replay')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(`equal the live ones[^]*${digest}`),
  });
  const absolute = packagePath('examples', 'rewards', 'absolute.yaml');
  const kept = await run('replay', '--reward', absolute, '--as', 'absolute');
  const named = await json('networks', '--networks', 'absolute');
  expect(named.digest).not.toBe(digest);
  expect(kept.stdout).toMatch(
    new RegExp(`importance-weighted[^]*Items:[^]*Skills:[^]*Links:[^]*Routings:[^]*${named.digest}`),
  );
  expect((await run('why', 'last', '--networks', 'absolute')).stdout).toContain('the weights of "absolute"');
});

test('a list makes a table and a plot', async () => {
  const plot = join(tempFolder(), 'rates.svg');
  const { stdout } = await run('replay', '--rate', '0.001, 0.05,0.3', '--plot', plot);
  expect(stdout).toMatch(/rate=0.001 .*\nrate=0.05 +0 of 80 .*\nrate=0.3 /);
  expect(readFileSync(plot, 'utf8')).toMatch(/simulated runs[^]*>rate</);
});

test('why tells of the skills and of all advice, or of one skill or item', async () => {
  const { skills, advice } = await json('why', 'last');
  const picked = skills.find(({ stage }: { stage: string }) => stage === 'picked').id;
  const passedOver = advice[0].items.at(-1).id;
  expect((await run('why', 'last')).stdout).toMatch(
    /\(simulated\)[^]*Nearest of[^]*planner's advice[^]*oracle's family/,
  );
  expect((await run('why', 'last', picked)).stdout).toMatch(/The model picked it[^]*= contribution/);
  expect((await run('why', 'last', passedOver)).stdout).toContain('It was not drawn');
});

test('estimate answers with 0, and refuses with 1', async () => {
  expect(await run('estimate', '--set', 'temperature=0.4')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/simulated[^]*doubly robust[^]*self-normalised[^]*IPS/),
  });
  expect((await run('estimate', '--set', 'temperature=0.4,0.5,50')).stdout).toMatch(
    /as logged.*\ntemperature=50 +refused/,
  );
  expect(await solvitaJson(['estimate', '--set', 'slate=2', '--home', home.folder])).toMatchObject({
    exitCode: 1,
    json: { value: null, interval: null, effectiveSamples: 0 },
  });
});

test.each([
  [['replay', '--alpha', '2'], 'from 0 to 1'],
  [['replay', '--rate', '0,05'], 'with a point'],
  [['replay', '--set', 'temprature=1'], 'There is no setting "temprature"'],
  [['replay', '--reward', 'absent.yaml'], 'absent.yaml'],
  [['replay', '--plot', 'notes.md'], 'should end in .svg'],
])('%j exits 2', async (args, message) => {
  expect(await run(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
