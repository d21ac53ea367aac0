import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inspect } from '../../../src/actors/learning/inspect.ts';
import type { Logged } from '../../../src/events/event.ts';
import { Follower } from '../../../src/events/follower.ts';
import { Home } from '../../../src/events/home.ts';
import { verify } from '../../../src/events/verify.ts';
import { replay } from '../../../src/lab/replay.ts';
import { readReward, variationsOf } from '../../../src/lab/replay/variations.ts';
import { packagePath } from '../../../src/package-path.ts';
import { digestOf, roleDigests } from '../../../src/projections/networks/digest.ts';
import { type Networks, networksProjection } from '../../../src/projections/networks/networks.ts';
import { policies } from '../../../src/projections/networks/policies.ts';
import { endsRun } from '../../../src/projections/networks/earnings.ts';
import { Refolding } from '../../../src/projections/refold/refolding.ts';
import type { Variation } from '../../../src/projections/refold/variation.ts';
import { tempFolder } from '../../support/folders.ts';
import { eventsIn } from '../../support/solving.ts';
import { call, grow, retraction, sharedHome } from './support.ts';

const digest = (networks: Networks) => digestOf(roleDigests(networks));
const example = (name: string) => readReward(packagePath('examples', 'rewards', name));

let atCheckpoint: string;
const { home, copy } = sharedHome(async (fresh) => {
  const extra = (run: string) => [call(run, 'solver', 20_000), retraction(run, 'no-such-test')];
  const learner = await grow(fresh, 25, { extra });
  await learner.checkpoint('early');
  atCheckpoint = digest(learner.networks());
  await grow(fresh, 35, { extra });
});

/** Every reward of a history, by run and outcome. */
function rewardsOf(events: Logged[], variation?: Variation) {
  const fold = new Refolding(variation);
  const rewards: Record<string, number> = {};
  for (const event of events) {
    const earnings = endsRun(event) ? fold.earningsOf(event.run) : [];
    for (const { outcome, reward } of earnings) rewards[`${event.run} ${outcome.type}`] = reward;
    fold.learn(event);
  }
  return rewards;
}

describe('a rebuild', () => {
  test('agrees bit for bit with the live weights, and with a snapshot and its tail', async () => {
    const stretch = fc.record({
      seed: fc.nat(1000),
      policy: fc.constantFrom('default' as const, 'paper' as const),
      retracted: fc.constantFrom('hack', 't3', 'none'),
    });
    const property = fc.asyncProperty(
      stretch,
      stretch,
      fc.integer({ min: 1, max: 12 }),
      async (first, second, tail) => {
        const fresh = new Home(tempFolder());
        const options = ({ retracted, ...rest }: typeof first) => ({
          ...rest,
          extra: (run: string) => [retraction(run, retracted)],
        });
        await grow(fresh, 80, options(first));
        const learner = await grow(fresh, tail, options(second));
        const follower = new Follower(fresh, networksProjection);
        const snapshotAt = follower.cursor.seq;
        const rebuilt = await replay(fresh);
        expect(snapshotAt).toBeGreaterThan(0);
        expect(snapshotAt).toBeLessThan(rebuilt.events);
        expect(rebuilt.digest).toBe(digest(learner.networks()));
        expect(digest(follower.catchUp())).toBe(rebuilt.digest);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 4 });
  });

  test('stops at a checkpoint or a position', async () => {
    const early = await replay(home, { until: 'early' });
    expect(early.digest).toBe(atCheckpoint);
    expect((await replay(home, { until: early.events })).digest).toBe(atCheckpoint);
    expect(early.results[0].links.moved).toBeGreaterThan(0);
    expect((await replay(home, { until: 1e9 })).events).toBe(eventsIn(home).length);
    await expect(replay(home, { until: 'late' })).rejects.toThrow('There are: early');
  });

  test('of an absent log has no events', async () => {
    expect(await replay(new Home(join(tempFolder(), 'absent')))).toMatchObject({ events: 0, operation: 'rebuild' });
  });
});

test('a retracted test changes just the rewards that rested on it', () => {
  const events = eventsIn(home);
  const before = rewardsOf(events);
  const hacked = eventsIn(home, 'RouteRewarded').map(({ run }) => run!);
  const runs = eventsIn(home, 'RunSimulated').map(({ run }) => run!);
  const property = fc.property(
    fc.oneof(fc.constantFrom(...hacked), fc.constantFrom(...runs)),
    fc.constantFrom('hack', 't3'),
    (run, retracted) => {
      const amended = events.map((event) =>
        event.type === 'TestRetracted' && event.run === run ? { ...event, ...retraction(run, retracted) } : event,
      );
      const after = rewardsOf(amended as Logged[]);
      const rested = events.filter(
        (event) =>
          event.run === run &&
          `${run} ${event.type}` in before &&
          JSON.stringify(event.data).includes(`"${retracted}"`),
      );
      const changed = Object.keys(before).filter((key) => after[key] !== before[key]);
      expect(changed).toEqual(rested.map(({ type }) => `${run} ${type}`));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 16 });
});

describe('a refold', () => {
  test('with the logged settings equals the rebuild, and moves nothing', async () => {
    const { digest: refolded, comparedWith, results } = await replay(home, { variations: [{ policy: 'default' }] });
    expect(refolded).toBe(comparedWith.digest);
    expect(results[0]).toMatchObject({ links: { moved: 0 }, routings: { compared: 60, differing: 0 } });
  });

  test('at rate 0 leaves the skills where they started, and the bandits as they are', async () => {
    const [{ skills, items, routings }] = (await replay(home, { variations: [{ settings: { rate: 0 } }], top: 3 }))
      .results;
    expect(new Set(skills.map(({ after }) => after!.standing))).toEqual(new Set([1]));
    for (const { before, after } of items) expect(after).toEqual(before);
    expect(routings.largest).toHaveLength(3);
    for (const { problemId, gained, lost } of routings.largest) {
      expect(problemId).toMatch(/^p1-/);
      expect(gained).toHaveLength(lost.length);
    }
  });

  test('of part of the log is compared with that part', async () => {
    const { comparedWith } = await replay(home, { until: 'early', variations: [{ settings: { alpha: 0.2 } }] });
    expect(comparedWith.digest).toBe(atCheckpoint);
  });

  test('gives the same in a sweep as alone', async () => {
    const variations = variationsOf({ policies: ['paper'], values: { rate: [0.01, 0.2], baselineWeight: [0] } });
    const { results } = await replay(home, { variations });
    expect(results.map(({ label }) => label)).toEqual([
      'policy=paper rate=0.01 baselineWeight=0',
      'policy=paper rate=0.2 baselineWeight=0',
    ]);
    expect(results[0].digest).not.toBe(results[1].digest);
    expect((await replay(home, { variations: [variations[1]] })).results).toEqual([results[1]]);
  });

  test.each([
    [{ settings: { alpha: 2 } }, 'alpha'],
    [{ settings: { alfa: 0.1 } }, 'alfa'],
    [{ policy: 'constructor' }, 'There are: default, paper'],
    [{ reward: () => NaN }, /failed on event \d+ \(\w+\): it gave NaN/],
    [{ reward: async () => 1 }, 'not a number'],
  ])('refuses %j', async (variation, message) => {
    await expect(replay(home, { variations: [variation as Variation] })).rejects.toThrow(message);
  });
});

describe('the example rewards', () => {
  const changes = async (name: string) => {
    const [before, after] = [rewardsOf(eventsIn(home)), rewardsOf(eventsIn(home), await example(name))];
    const keys = Object.keys(before).filter((key) => before[key] !== after[key]);
    return { before, after, keys, types: new Set(keys.map((key) => key.split(' ')[1])) };
  };

  test('absolute: the Solver earns R_with', async () => {
    const { after, types } = await changes('absolute.yaml');
    expect(types).toEqual(new Set(['DraftsCompared']));
    for (const { run, data } of eventsIn(home, 'DraftsCompared'))
      expect(after[`${run} DraftsCompared`]).toBe(data.withSkills.passed / 20);
  });

  test('breaks only: only the Hacker earns otherwise', async () => {
    expect((await changes('breaks-only.yaml')).types).toEqual(new Set(['HackRoundSurvived', 'RouteRewarded']));
  });

  test('token penalty: a role pays for what it had used by then', async () => {
    const events = eventsIn(home).sort(
      (one, other) => Number(other.type === 'ModelReplied') - Number(one.type === 'ModelReplied'),
    );
    const [before, after] = [rewardsOf(events), rewardsOf(events, await example('token-penalty.mjs'))];
    for (const [key, reward] of Object.entries(before)) {
      expect(after[key]).toBeCloseTo(key.endsWith('DraftsCompared') ? Math.max(-1, reward - 0.2) : reward, 12);
    }
    // In the log itself the calls come after the outcomes.
    expect((await changes('token-penalty.mjs')).keys).toEqual([]);
  });

  test.each([
    ['r.yaml', 'baselineWieght: 0', /baselineWieght.*\n.*baselineWeight/],
    ['r.yaml', 'baselineWeight: 0,5', 'expected number'],
    ['r.json', '', 'sets no constant'],
    ['r.mjs', 'export const reward = () => 1;', 'default export must be a function'],
  ])('a bad %s is named: %s', async (name, text, message) => {
    await expect(readReward(join(tempFolder({ [name]: text }), name))).rejects.toThrow(message);
  });

  test('constants saved on Windows read the same', async () => {
    const path = join(
      tempFolder({ 'r.json': Buffer.from('\uFEFF{\r\n"baselineWeight": 0}\r\n', 'utf16le') }),
      'r.json',
    );
    expect((await readReward(path)).settings).toEqual({ rewards: { baselineWeight: 0 } });
  });
});

describe('a named set', () => {
  test('folds again from the log alone, even if its module was not pure and is gone', async () => {
    const own = copy();
    const before = readFileSync(own.log.path);
    const module = join(tempFolder(), 'luck.mjs');
    writeFileSync(
      module,
      'export default (outcome) => (outcome.type === "SuiteConcluded" ? undefined : Math.random());',
    );
    const kept = await replay(own, {
      variations: [{ ...(await readReward(module)), settings: { alpha: 0.1 } }],
      as: 'luck',
    });
    rmSync(module);
    await grow(own, 3);
    rmSync(own.path('snapshots'), { recursive: true });

    const { networks } = await inspect(new Home(own.folder), 'luck');
    expect(digest(networks)).toBe(kept.digest);
    expect(networks.settings).toEqual({ ...policies.default, alpha: 0.1 });
    expect(readFileSync(own.log.path).subarray(0, before.length).equals(before)).toBe(true);
    expect(verify(own).ok).toBe(true);
  });

  test('leaves the live weights alone, and its name never comes to mean other weights', async () => {
    const own = copy();
    const options = { variations: [{ settings: { rate: 0.2 } }], as: 'fast' };
    const { comparedWith } = await replay(own, options);
    await replay(own, options);
    expect(eventsIn(own, 'RefoldNamed')).toHaveLength(1);
    expect((await replay(own)).digest).toBe(comparedWith.digest);
    await expect(replay(own, { as: 'fast' })).rejects.toThrow('already named "fast"');
    await expect(replay(own, { as: 'early' })).rejects.toThrow('already named "early"');
    for (const as of ['untrained', '../up', '12', '']) await expect(replay(own, { as })).rejects.toThrow('cannot name');
    await expect(replay(own, { variations: [{}, {}], as: 'two' })).rejects.toThrow('not to a sweep');
  });

  test('keeps its own settings beside another with the same weights', async () => {
    const own = copy();
    for (const epsilon of [0.2, 0.3]) {
      await replay(own, { variations: [{ settings: { epsilon } }], until: eventsIn(home).length, as: `e${epsilon}` });
      expect((await inspect(own, `e${epsilon}`)).networks.settings!.epsilon).toBe(epsilon);
    }
  });

  test('is not made of nothing', async () => {
    const empty = new Home(tempFolder());
    await expect(replay(empty, { as: 'none' })).rejects.toThrow('no history');
    expect(existsSync(empty.log.path)).toBe(false);
  });
});
