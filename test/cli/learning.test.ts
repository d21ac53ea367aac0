import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { solvita, solvitaJson } from '../support/cli.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { tempFolder } from '../support/folders.ts';
import { jsonLines, skillFile, taggedSet } from '../support/tagged.ts';

function workplace(files: Record<string, string> = {}, env: Record<string, string> = {}) {
  const cwd = tempFolder({ 'set.jsonl': jsonLines(taggedSet(30)), 'tmp/.keep': '', ...files });
  const options = { cwd, env: { SOLVITA_HOME: join(cwd, 'home'), TMPDIR: join(cwd, 'tmp'), ...env } };
  return {
    path: (...parts: string[]) => join(cwd, ...parts),
    text: (line: string) => solvita(line.split(' '), options),
    json: async (line: string) => (await solvitaJson(line.split(' '), options)).json,
  };
}

describe('route', () => {
  test('gives the whole pool, best first, with the user’s own skill, and writes nothing', async () => {
    const { json, text, path } = workplace({
      'home/skills/quokkas.md': skillFile('Feeding', 'greedy', 'Zorg feeds quokkas on an island.'),
      'statement.md': 'Zorg feeds n quokkas.',
    });
    const [{ skills }] = (await json('route statement.md')).problems;
    const scores = skills.map(({ score }: { score: number }) => score);
    expect(skills).toHaveLength(20);
    expect(skills[0]).toMatchObject({ id: 'quokkas', tags: ['greedy'] });
    expect(scores).toEqual(scores.toSorted((one: number, other: number) => other - one));
    expect((await text('route statement.md')).stdout).toMatch(/^quokkas +\d\.\d{3} +[\d.]+% +greedy$/m);
    expect(readdirSync(path('home'))).toEqual(['skills']);
  });

  test('uses a warm start, and a problem’s own tags only when asked', async () => {
    const [unseen] = taggedSet(1, 2);
    const { json, path } = workplace({ 'new.jsonl': jsonLines([{ ...unseen, tags: ['games'] }]) });
    expect(await json('train set.jsonl --warm-start')).toMatchObject({ problems: 30 });
    const log = readFileSync(path('home', 'log.jsonl'), 'utf8');
    const [[blind], [told]] = [
      (await json('route new.jsonl')).problems,
      (await json('route new.jsonl --with-tags')).problems,
    ];
    const tagsOf = ({ skills }: typeof blind) => skills.flatMap(({ tags }: { tags: string[] }) => tags);
    expect(blind.skills[0].tags).toContain('graphs');
    expect(tagsOf(blind)).not.toContain('games');
    expect(tagsOf(told)).toContain('games');
    expect(readFileSync(path('home', 'log.jsonl'), 'utf8')).toBe(log);
  });

  test('compares by the embeddings that a run would use', async () => {
    const endpoint = await startEndpoint(({ body }) => {
      const vectorOf = (text: string) => (/^Fence|^# convex-hull:/.test(text) ? [1, 0] : [0, 1]);
      return {
        status: 200,
        body: { data: body.input.map((text: string, index: number) => ({ index, embedding: vectorOf(text) })) },
      };
    });
    onTestFinished(endpoint.close);
    const { json } = workplace(
      { 'statement.md': 'Fence', 'home/config.yaml': 'embeddings: { model: e }' },
      endpoint.env,
    );
    expect((await json('route statement.md')).problems[0].skills[0]).toMatchObject({ id: 'convex-hull', score: 4 });
  });
});

describe('simulate', () => {
  test('repeats for a seed, says that it is simulated, and leaves nothing behind', async () => {
    const { json, text, path } = workplace();
    const { curve, simulated } = await json('simulate set.jsonl --problems 20 --seed 3');
    expect(simulated).toBe(true);
    expect(curve.map(({ problems }: { problems: number }) => problems)).toEqual([0, 20]);
    const { stdout, stderr } = await text('simulate set.jsonl --problems 20 --seed 3');
    expect(stdout).toMatch(new RegExp(`^20 +${curve[1].regret.toFixed(4)} `, 'm'));
    const sentences = `${stdout}\n${stderr}`.split('\n').filter((line) => !/^\d/.test(line));
    expect(sentences.filter((line) => !/simulated/i.test(line))).toEqual([]);
    expect(existsSync(path('home'))).toBe(false);
    expect(readdirSync(path('tmp'))).toEqual(['.keep']);
  });

  test('keeps a sound history with --home, which `networks` shows with or without its snapshot', async () => {
    const { json, text, path } = workplace();
    const untrained = await json('networks');
    expect(untrained.graph.skills.length).toBeGreaterThan(100);
    expect(existsSync(path('home'))).toBe(false);

    await json('simulate set.jsonl --problems 80 --home home');
    const trained = await json('networks');
    expect(trained.simulatedRuns).toBe(80);
    for (const role of Object.keys(trained.roles))
      expect(trained.roles[role].digest).not.toBe(untrained.roles[role].digest);
    rmSync(path('home', 'snapshots'), { recursive: true });
    const { stdout } = await text('networks');
    expect(stdout).toContain(`Digest: ${trained.digest}`);
    expect(stdout).toContain('80 simulated runs');
    expect(await json('log verify')).toMatchObject({ ok: true });
  });
});

test.each([
  ['simulate untagged.md --home home', /2 or more problems with tags/],
  ['simulate set.jsonl --problems -1', /whole number/],
  ['route set.jsonl --networks best', /No networks are named "best"/],
  ['route missing.md', /missing\.md/],
])('`%s` is refused, and logs nothing', async (line, reason) => {
  const { text, path } = workplace({ 'untagged.md': 'Add two numbers.' });
  expect(await text(line)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(reason) });
  expect(existsSync(path('home', 'log.jsonl'))).toBe(false);
});
