import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Learner } from '../../../src/actors/learning/learner.ts';
import type { Logged } from '../../../src/events/event.ts';
import { Home } from '../../../src/events/home.ts';
import { progress, weightHistory } from '../../../src/lab/history.ts';
import { replay } from '../../../src/lab/replay.ts';
import { why } from '../../../src/lab/why.ts';
import { emptyNetworks, learn, type Networks } from '../../../src/projections/networks/networks.ts';
import { loggedNeighbours } from '../../../src/projections/networks/reinforce.ts';
import { scoreSkills } from '../../../src/projections/networks/routing.ts';
import { eventsIn } from '../../support/solving.ts';
import { skillFile } from '../../support/tagged.ts';
import { tempFolder } from '../../support/folders.ts';
import { grow, retraction, sharedHome } from './support.ts';

// Long enough for the archive to seal a part.
const runCount = 1400;
let events: Logged[];
let routings: Logged<'SkillsRouted'>[];
const { home, copy } = sharedHome(async (fresh) => {
  await grow(fresh, runCount, { extra: (run) => (run.endsWith('7') ? [retraction(run, 'hack')] : []) });
  events = eventsIn(fresh);
  routings = events.filter((event) => event.type === 'SkillsRouted');
});

function networksAt(position: number) {
  return events.slice(0, position).reduce<Networks>((networks, event) => learn(networks, event), emptyNetworks());
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

test('paths sum to the logged score, terms to an item’s score, and first chances to 1', async () => {
  const property = fc.asyncProperty(fc.nat(runCount - 1), async (at) => {
    const { run, data } = routings[at];
    const { skills, advice } = await why(home, run!);
    expect(skills.map(({ id, score }) => ({ id, score }))).toEqual(data.pool.map(({ id, score }) => ({ id, score })));
    for (const { score, paths } of skills)
      expect(sum(paths.map(({ contribution }) => contribution))).toBeCloseTo(score, 10);
    expect(sum(skills.map(({ probability }) => probability))).toBeCloseTo(1, 12);
    expect(skills.find(({ draw }) => draw === 1)!.probability).toBe(data.draws[0].probability);
    expect(new Set(advice.map(({ role }) => role)).size).toBeGreaterThanOrEqual(3);
    // The bonus is what the archive's weights leave of the logged score.
    for (const { terms } of advice.flatMap(({ items }) => items.filter(({ draw }) => draw)))
      expect([0, 0.05]).toContain(terms!.tagBonus);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('every skill is told where it dropped out, with its score as it stood then', async () => {
  const { run, data } = routings[300];
  const { graph, settings } = networksAt(data.position);
  const scores = scoreSkills(graph, loggedNeighbours(graph, data, settings!));
  const { picked } = events.find((event) => event.run === run && event.type === 'DraftsCompared')!.data as {
    picked: string[];
  };
  const stages = new Set<string>();
  for (const [place, { id }] of graph.skills.entries()) {
    const [story] = (await why(home, run!, { skill: id })).skills;
    let stage = scores[place] === -Infinity ? 'no-path' : 'below-pool';
    if (data.pool.some((member) => member.id === id)) stage = 'not-drawn';
    if (data.draws.some((member) => member.id === id)) stage = picked.includes(id) ? 'picked' : 'not-picked';
    expect(story.stage).toBe(stage);
    expect(story.score).toBeCloseTo(Math.max(0, scores[place]), 5);
    stages.add(stage);
  }
  expect([...stages]).toEqual(expect.arrayContaining(['no-path', 'below-pool', 'not-drawn', 'picked']));
});

test('an edge’s history, and the runs that moved it most, are those of the fold', async () => {
  const [{ id: skill, paths }] = (await why(home, 'last')).skills;
  const { q, m, kind } = paths.find((path) => path.kind === 'analysis')!;
  const networks = emptyNetworks();
  const moves: { run?: string; value: number; change: number }[] = [];
  for (const event of events) {
    const { graph } = learn(networks, event);
    const branch = graph.sources.get(q)?.branches.find(({ id }) => id === m);
    const value = Math.fround(branch?.weights[branch.skills.indexOf(graph.skillPlaces.get(skill)!)] ?? 0);
    const change = value - (moves.at(-1)?.value ?? 0);
    if (change !== 0) moves.push({ run: event.run, value, change });
  }
  const { points, movers } = await weightHistory(home, { of: 'edge', q, m, kind, skill });
  expect(points.length).toBeGreaterThan(20);
  expect(points).toMatchObject(moves.map(({ run, value }) => ({ run, value })));
  expect(points[0].reward).toBeNull();
  const largest = moves.slice(1).sort((one, other) => Math.abs(other.change) - Math.abs(one.change));
  expect(movers).toMatchObject(largest.slice(0, 5).map(({ run, change }) => ({ run, change })));
  await expect(weightHistory(home, { of: 'edge', q, m: 1e9, kind })).rejects.toThrow('no edge');
});

test('a hack’s effect on all four networks is that of the fold', async () => {
  const lessons = events.filter((event) => event.type === 'PlanPenalised');
  const { run, seq } = lessons.find((event) => !event.run!.endsWith('7'))!;
  const [hack] = (await why(home, run!)).hacks;
  const scoreAt = (position: number) => {
    const item = networksAt(position).stores.planner.items.get(hack.planner[0].id)!;
    return item.bias + (item.weights.get('state:first-plan') ?? 0);
  };
  expect(hack.planner).toHaveLength(3);
  expect(hack.planner[0]).toMatchObject({
    reward: -0.5,
    before: expect.closeTo(scoreAt(seq - 1), 6),
    after: expect.closeTo(scoreAt(seq), 6),
  });
  expect(sum(hack.solver!.links.map(({ weight }) => weight))).toBeCloseTo(8, 5);
  expect(hack).toMatchObject({ retracted: false, oracle: { item: expect.stringMatching(/^hint-/) } });
  expect(hack.hacker.length).toBeGreaterThan(3);
  expect((await why(home, lessons.find((event) => event.run!.endsWith('7'))!.run!)).hacks[0].retracted).toBe(true);
});

test('progress holds every run, in few points', async () => {
  const points = await progress(home);
  expect(points.length).toBeLessThanOrEqual(64);
  expect(points.at(-1)!.runs).toBe(runCount);
  const first = events.slice(0, points[0].position).filter((event) => event.type === 'DraftsCompared');
  const rate = (draft: 'withSkills' | 'plain') => sum(first.map(({ data }) => data[draft].passed / 20)) / first.length;
  expect(points[0].passRate.withSkills).toBeCloseTo(rate('withSkills'), 12);
  expect(points[0].rewards.solver).toBeCloseTo(rate('withSkills') - rate('plain'), 12);
});

test('a run is found by its id or its problem, and a slip is named', async () => {
  const { run, problemId } = await why(home, 'last');
  expect((await why(home, problemId)).run).toBe(run);
  await expect(why(home, 'simulated-')).rejects.toThrow(`${runCount} runs start with`);
  await expect(why(home, 'nothing')).rejects.toThrow('There is no run "nothing"');
  await expect(why(home, 'last', { skill: 'dijk' })).rejects.toThrow('It has: dijkstra');
});

test('a damaged or missing part of the archive is made again', async () => {
  const expected = await why(home, 'last');
  const own = copy();
  const part = own.path('history', readdirSync(own.path('history'))[0]);
  writeFileSync(part, Buffer.alloc(readFileSync(part).length));
  expect(await why(own, 'last')).toEqual(expected);
  rmSync(part);
  expect(await why(new Home(own.folder), 'last')).toEqual(expected);
});

describe('later events', () => {
  test('change no explanation, and a later skill was not in the library', async () => {
    const own = new Home(tempFolder());
    await grow(own, 12);
    const before = await why(own, 'last');
    const skills = tempFolder({ 'late.md': skillFile('Late', 'dp', 'Choose items of the largest value.') });
    await grow(own, 12, { skillFolders: [skills] });
    expect(await why(own, before.run)).toEqual(before);
    expect((await why(own, before.run, { skill: 'late' })).skills[0].stage).toBe('not-in-library');
  });

  test('a run that used a named set is explained with that set’s weights', async () => {
    const own = new Home(tempFolder());
    await grow(own, 30);
    await replay(own, { variations: [{ settings: { rate: 0.3, alpha: 0.2 } }], as: 'fast' });
    const { run, data } = eventsIn(own, 'SkillsRouted').at(-1)!;
    const hypothetical = await why(own, run!, { networks: 'fast' });

    const learner = await Learner.open(own, { networks: 'fast' });
    const ask = { run: 'real', seed: data.seed };
    await learner.choose({
      ...ask,
      id: 'skills',
      request: { of: 'skills', statement: data.statement, tags: data.tags },
    });
    await learner.choose({
      ...ask,
      id: 'advice',
      request: { of: 'items', role: 'planner', kind: 'advice', features: ['state:first-plan'], tags: [] },
    });
    const actual = await why(own, 'real');
    expect(actual.routings[0].networks).toBe('fast');
    expect(actual.skills).toEqual(hypothetical.skills);
    expect(actual.skills).not.toEqual((await why(own, run!)).skills);
    expect(actual.advice[0].items[0].terms!.tagBonus).toBe(0);
  });
});
