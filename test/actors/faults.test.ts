import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import type { Bus } from '../../src/actors/bus/bus.ts';
import { LocalBus } from '../../src/actors/bus/local-bus.ts';
import { drive } from '../../src/actors/coordinator/drive.ts';
import { startRun } from '../../src/actors/coordinator/start-run.ts';
import { hostActors, openJudge } from '../../src/actors/host.ts';
import { Learner } from '../../src/actors/learning/learner.ts';
import { Home } from '../../src/events/home.ts';
import { Role } from '../../src/events/schemas/common.ts';
import { verify } from '../../src/events/verify.ts';
import { replay } from '../../src/lab/replay.ts';
import { digestOf } from '../../src/projections/networks/digest.ts';
import { outcomeTypes } from '../../src/projections/networks/rewards.ts';
import type { RunPlace } from '../../src/projections/run/index-of-runs.ts';
import { seededRandom } from '../../src/random.ts';
import { tempFolder } from '../support/folders.ts';
import { remembering } from '../support/remembering.ts';
import { scriptedModel } from '../support/script.ts';
import { smallProblem, smallSolve } from '../support/small-problem.ts';
import { eventsIn } from '../support/solving.ts';

/** Every message arrives one to three times, each after its own delay, and so out of order. */
function unreliable(bus: Bus, random: () => number): Bus {
  const scatter = (deliver: () => unknown) =>
    Promise.all(Array.from({ length: 1 + Math.floor(3 * random()) }, () => sleep(40 * random() ** 3).then(deliver)));
  return {
    serve: (worker) => bus.serve(worker),
    open(run, listener) {
      let isOpen = true;
      const whileOpen = async (deliver: () => unknown) => {
        await scatter(() => isOpen && deliver());
      };
      const channel = bus.open(run, {
        ...listener,
        onEvent: (id, event) => void whileOpen(() => listener.onEvent(id, event)),
      });
      return {
        send: (role, task) => whileOpen(() => channel.send(role, task)),
        broadcast: (failure) => whileOpen(() => channel.broadcast(failure)),
        close: (isFinished) => ((isOpen = false), channel.close(isFinished)),
      };
    },
  };
}

/** Lets each run in the map append that many more events. After them it can write nothing, like a dead process. */
function fuse(home: Home) {
  const left = new Map<string | undefined, number>();
  const append = home.log.append.bind(home.log);
  home.log.append = (entries) =>
    append(() => {
      const list = typeof entries === 'function' ? entries() : entries;
      for (const { run } of list.filter(({ run }) => left.has(run))) {
        if (left.get(run) === 0) throw new Error('crashed');
        left.set(run, left.get(run)! - 1);
      }
      return list;
    });
  return left;
}

test('repeated, late and reordered messages, and a crash after any event, change no run and no reward', async () => {
  const random = seededRandom(7);
  const home = new Home(tempFolder());
  const eventsLeft = fuse(home);
  const [judge, learner] = await Promise.all([openJudge(), Learner.open(home)]);
  onTestFinished(() => judge.close());
  const memory = new Map();
  const eventsOf = ({ run }: RunPlace) => eventsIn(home).filter((event) => event.run === run);
  const begin = () => startRun(home, { problem: smallProblem('p'), seed: 1, settings: { hackRounds: 2 } });

  /** One process's time with a run: a bus and actors of its own, and only the log in common with the one before. */
  async function live(place: RunPlace, disturb = unreliable) {
    const bus = remembering(disturb(new LocalBus(), random), memory);
    const model = scriptedModel(smallSolve());
    const actors = hostActors(Role.options, { bus, judge, model, signal: new AbortController().signal });
    const state = await drive(place, { home, bus, learner: async () => learner }).finally(() => actors.close());
    return { state, calls: model.calls.length };
  }

  const calm = await begin();
  const expected = await live(calm, (bus) => bus);
  const calmEvents = eventsOf(calm);
  expect([expected.state.finished?.status, expected.state.hacks.length]).toEqual(['verified', 1]);

  const crashes = await Promise.all(
    calmEvents.slice(1).map(async (_, events) => {
      const place = await begin();
      eventsLeft.set(place.run, events);
      await expect(live(place)).rejects.toThrow('crashed');
      return place;
    }),
  );
  eventsLeft.clear();
  const before = eventsIn(home);
  const resumed = await Promise.all(crashes.map((place) => live(place)));

  const all = eventsIn(home);
  const stepsOf = (events: typeof all) => events.map(({ type, id }) => `${type} ${id}`).sort();
  for (const [index, { run }] of crashes.entries()) {
    const survived = before.filter((event) => event.run === run);
    const journalled = survived.filter(({ type }) => type === 'ModelReplied').length;
    expect(survived).toHaveLength(1 + index);
    expect(resumed[index].state.finished).toEqual(expected.state.finished);
    expect(resumed[index].calls).toBe(expected.calls - journalled);
    expect(stepsOf(all.filter((event) => event.run === run))).toEqual(stepsOf(calmEvents));
  }
  expect(new Set(calmEvents.map(({ id }) => id)).size).toBe(calmEvents.length);
  expect(calmEvents.map(({ type }) => type)).toEqual(expect.arrayContaining([...outcomeTypes]));
  expect(verify(home).ok).toBe(true);
  expect((await replay(new Home(home.folder))).digest).toBe(digestOf(learner.digests()));
});
