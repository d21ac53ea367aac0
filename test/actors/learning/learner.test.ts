import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inspect } from '../../../src/actors/learning/inspect.ts';
import { Learner, type LearnerOptions } from '../../../src/actors/learning/learner.ts';
import { Team } from '../../../src/actors/team.ts';
import { Home } from '../../../src/events/home.ts';
import { loadEmbeddingsConfig } from '../../../src/model/config.ts';
import { openEmbedder } from '../../../src/model/embeddings.ts';
import { roleDigests } from '../../../src/projections/networks/digest.ts';
import { startEndpoint } from '../../support/endpoint.ts';
import { tempFolder } from '../../support/folders.ts';
import { bestStretch, hackedSolve, scriptedModel } from '../../support/script.ts';
import { eventsIn, solveWith } from '../../support/solving.ts';
import { skillFile } from '../../support/tagged.ts';

const circle = 'Children stand in a circle.';

/** A home whose whole library is its own three skills. */
function smallHome() {
  const home = new Home(
    tempFolder({
      'skills/josephus.md': skillFile('The last one', 'math', 'Children leave a circle one by one.'),
      'skills/flood.md': skillFile('Flood fill', 'graphs', 'Water spreads over a grid.'),
      'skills/kmp.md': skillFile('Prefix function', 'strings', 'Occurrences of a pattern.'),
    }),
  );
  const open = (options?: LearnerOptions) => Learner.open(home, { skillFolders: [home.path('skills')], ...options });
  return { home, open };
}

async function route(learner: Learner, home: Home, text: string, signal?: AbortSignal) {
  const request = { of: 'skills' as const, statement: await home.blobs.put(text), tags: [] };
  await learner.choose({ run: 'run', id: 'skills', seed: 1, request, signal });
  return eventsIn(home, 'SkillsRouted').at(-1)!.data;
}

async function reward(home: Home, skill: string) {
  const counts = { withSkills: { passed: 5, total: 5 }, plain: { passed: 0, total: 5 } };
  const data = { routing: 'skills', choices: [], picked: [skill], ...counts };
  await home.log.append([{ type: 'DraftsCompared', run: 'run', data }]);
}

describe('the library', () => {
  test('is logged once, even by two commands that start together', async () => {
    const { home, open } = smallHome();
    await Promise.all([open(), open()]);
    const logged = eventsIn(home).length;
    await open();
    expect(eventsIn(home)).toHaveLength(logged);
    expect(eventsIn(home, 'SkillAdded').map(({ data }) => data.id)).toEqual(['flood', 'josephus', 'kmp']);
    for (const { items } of Object.values((await open()).networks().stores)) expect(items.size).toBeGreaterThan(7);
  });

  test('logs an edit as a new version, which keeps what was learned and leaves history as it was', async () => {
    const { home, open } = smallHome();
    const cardIn = ({ draws }: Awaited<ReturnType<typeof route>>) =>
      home.blobs.read(draws.find(({ id }) => id === 'josephus')!.card);
    const first = await route(await open(), home, circle);
    await reward(home, 'josephus');
    writeFileSync(home.path('skills', 'josephus.md'), skillFile('The survivor', 'math', 'Soldiers in a ring.'));
    const second = await route(await open(), home, 'Soldiers in a ring.');

    expect(cardIn(first)).toContain('Children leave');
    expect(cardIn(second)).toContain('Soldiers in a ring');
    expect(second.pool[0].id).toBe('josephus');
    expect(second.pool[0].standing).toBeGreaterThan(1);
    expect(new Set(eventsIn(home, 'SkillAdded').map(({ data }) => data.version)).size).toBe(4);
  });

  test('drops a deleted skill, and the weights can be rebuilt without any skill file', async () => {
    const { home, open } = smallHome();
    await route(await open(), home, circle);
    await reward(home, 'josephus');
    rmSync(home.path('skills', 'josephus.md'));
    const learner = await open();
    expect((await route(learner, home, circle)).pool.map(({ id }) => id).toSorted()).toEqual(['flood', 'kmp']);
    rmSync(home.path('skills'), { recursive: true });
    expect(roleDigests((await inspect(home)).networks)).toEqual(learner.digests());
  });

  test('lets a later folder replace a skill of the same name', async () => {
    const { home, open } = smallHome();
    const mine = join(tempFolder(), 'mine');
    mkdirSync(mine);
    writeFileSync(join(mine, 'kmp.md'), skillFile('My own', 'strings', 'Patterns.'));
    const { skills } = (await open({ skillFolders: [home.path('skills'), mine] })).networks().graph;
    expect(skills.map(({ title }) => title)).toEqual(['Flood fill', 'The last one', 'My own']);
  });

  const sound = skillFile('Title', 'dp', 'Always.');
  test.each([
    ['no front matter', '## When\nAlways.', 'between two lines of ---'],
    ['no tags', sound.replace('tags: [dp]\n', ''), 'list its tags'],
    ['no cost', sound.replace('O(n).\n', ''), '"## Cost"'],
    ['an open fence', sound.replace(/```\n$/, ''), 'never closed'],
    ['too much text', sound + 'x'.repeat(70_000), 'larger than the limit'],
  ])('refuses a skill with %s by name, and logs nothing', async (_, text, reason) => {
    const { home, open } = smallHome();
    writeFileSync(home.path('skills', 'bad.md'), text);
    await expect(open()).rejects.toThrow(new RegExp(`bad\\.md.*${reason}`));
    expect(eventsIn(home)).toEqual([]);
  });

  test('reads a skill as Windows saves it', async () => {
    const { home, open } = smallHome();
    await open();
    const text = skillFile('Flood fill', 'graphs', 'Water spreads over a grid.');
    writeFileSync(home.path('skills', 'flood.md'), `\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    await open();
    expect(new Set(eventsIn(home, 'SkillAdded').map(({ data }) => data.card)).size).toBe(3);
  });
});

describe('a set of networks', () => {
  test('at a checkpoint, or untrained, chooses without what was learned since', async () => {
    const { home, open } = smallHome();
    const learner = await open();
    await learner.checkpoint('start');
    const before = await route(learner, home, circle);
    await reward(home, 'josephus');
    expect((await route(learner, home, circle)).pool).not.toEqual(before.pool);
    expect(await route(await open({ networks: 'start' }), home, circle)).toMatchObject({
      pool: before.pool,
      networks: 'start',
    });
    expect(await route(await open({ trained: ['planner'] }), home, circle)).toMatchObject({
      pool: before.pool,
      networks: 'untrained',
    });
  });

  test('learns from each choice under the settings that it was made with', async () => {
    const { home, open } = smallHome();
    await route(await open({ policy: 'paper' }), home, circle);
    const learner = await open();
    await reward(home, 'josephus');
    expect(learner.networks().graph.skills.map(({ standing }) => standing)).toEqual([1, 1, 1]);
  });
});

describe('embeddings', () => {
  async function embedding(answer?: () => Promise<never>) {
    // It knows that a lake has to do with water, which no shared word tells.
    const vectorOf = (text: string) =>
      [/water|lake/i.test(text), /circle/.test(text), /pattern/.test(text)].map(Number);
    const endpoint = await startEndpoint(
      answer ??
        (({ body }) => ({
          status: 200,
          body: { data: body.input.map((text: string, index: number) => ({ index, embedding: vectorOf(text) })) },
        })),
    );
    onTestFinished(endpoint.close);
    const config = loadEmbeddingsConfig({ flags: { embeddingsModel: 'e' }, env: endpoint.env, home: tempFolder() });
    return { endpoint, fresh: () => ({ embedder: openEmbedder(config) }) };
  }

  test('are paid for once, and stored, so that neither a later command nor a replay needs the endpoint', async () => {
    const { home, open } = smallHome();
    const { endpoint, fresh } = await embedding();
    const learner = await open(fresh());
    const [first] = await Promise.all([route(learner, home, 'Lake.'), route(learner, home, 'Lake.')]);
    expect(first.pool[0]).toMatchObject({ id: 'flood', score: 4 });
    expect(endpoint.requests.map(({ body }) => body.input.length)).toEqual([4]);

    await endpoint.close();
    expect((await route(await open(fresh()), home, 'Lake.')).pool).toEqual(first.pool);
    await reward(home, 'flood');
    const { networks } = await inspect(home);
    expect(networks.graph.skills[0].standing).toBeGreaterThan(1);
    expect(roleDigests(networks)).toEqual(learner.digests());
  });

  test('are given up at an interrupt, with no choice logged', async () => {
    const { home, open } = smallHome();
    const interruption = new AbortController();
    const { fresh } = await embedding(() => new Promise(() => interruption.abort(new Error('Interrupted.'))));
    await expect(route(await open(fresh()), home, 'Lake.', interruption.signal)).rejects.toThrow('Interrupted.');
    expect(eventsIn(home, 'SkillsRouted')).toEqual([]);
  });
});

test('what one solve taught reaches the prompts of a similar problem', async () => {
  const { home, prompts } = await solveWith(hackedSolve);
  const model = scriptedModel(hackedSolve);
  // With room for all advice, the new hint does not depend on a draw.
  const team = await Team.open({ home, model, learning: { settings: { advice: 20 } } });
  onTestFinished(() => team.close());
  const problem = { ...bestStretch, id: 'next', statement: `Ann keeps a diary. ${bestStretch.statement}` };
  await team.run({ problem, seed: 2, settings: { hackRounds: 0 } });

  const later = (purpose: string) => model.calls.find((call) => call.purpose === purpose)!.prompt;
  for (const [purpose, lesson] of [
    ['draft', 'solved like this: scan once'],
    ['draft', 'went wrong like this: (missing-edge-case) One value is treated apart. It is off here.'],
    ['reference', 'WA on analyst-semantic inputs: One value is treated apart.'],
  ]) {
    expect(prompts(purpose)[0]).not.toContain(lesson);
    expect(later(purpose)).toContain(lesson);
  }
});
