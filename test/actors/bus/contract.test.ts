import { describe, expect, test } from 'vitest';
import { type Bus, type Delivery, mostDeliveries } from '../../../src/actors/bus/bus.ts';
import { LocalBus } from '../../../src/actors/bus/local-bus.ts';
import { type BlobRef, blobRefOf } from '../../../src/events/blobs.ts';
import { Role } from '../../../src/events/schemas/common.ts';
import { coordinate, eventually, gate, hire, naming, natsPlace, saying } from './support.ts';

const buses: Record<string, () => Promise<{ here: Bus; there: Bus }>> = {
  async 'in one process'() {
    const bus = new LocalBus();
    return { here: bus, there: bus };
  },
  async 'on NATS'() {
    const { join } = await natsPlace();
    return { here: await join(), there: await join() };
  },
};

describe.each(Object.entries(buses))('the bus %s', (_, open) => {
  test('gives each task to one worker of its role, and each answer to its own run', async () => {
    const { here, there } = await open();
    const [first, second, oracle] = [hire(here, 'solver'), hire(there, 'solver'), hire(there, 'oracle')];
    const [run, other] = [coordinate(here, '76_B. Mice'), coordinate(here, 'other')];
    const ids = ['plan-1#ask1', 'a.b', 'a b', '*', '>', 'WANTED', 'é', 'x'.repeat(5000)];
    await Promise.all([...ids.map((id) => run.send(id)), other.send('own')]);
    await Promise.all([run.answered(...ids), other.answered('own')]);
    expect(run.events).toEqual(Object.fromEntries(ids.map((id) => [id, saying(id)])));
    expect(other.events).toEqual({ own: saying('own') });
    expect([...first.taken, ...second.taken].sort()).toEqual([...ids, 'own'].sort());
    expect(oracle.taken).toEqual([]);
  });

  test('keeps a task for a role that joins later, and a model call for a worker with a model', async () => {
    const { here, there } = await open();
    const run = coordinate(here);
    await Promise.all([run.send('test'), run.ask('call')]);
    await eventually(() => expect(run.unserved).toEqual(new Set(['test', 'call'])));
    const keyless = hire(there, 'solver', { slots: { model: 0, judge: 1 } });
    await run.answered('test');
    const withModel = hire(there, 'solver');
    await run.answered('call');
    expect([keyless.taken, withModel.taken]).toEqual([['test'], ['call']]);
  });

  test('gives a failure to every role, also one that was down', async () => {
    const { here, there } = await open();
    for (const role of ['planner', 'solver', 'solver', 'hacker'] as const) hire(there, role);
    const run = coordinate(here);
    await run.broadcast();
    await run.answered('round-1/failure/planner', 'round-1/failure/solver', 'round-1/failure/hacker');
    expect(run.events).not.toHaveProperty('round-1/failure/oracle');
    hire(there, 'oracle');
    await run.answered('round-1/failure/oracle');
    for (const role of Role.options)
      expect(run.events[`round-1/failure/${role}`]).toEqual(saying(`${role} learns of overflow`));
  });

  test.each([0, 100, 200_000, 2_500_000])('carries blobs of %i characters both ways', async (length) => {
    const { here, there } = await open();
    const text = '\ufeff1 é\0😀\n'.repeat(length / 8);
    hire(there, 'solver', {
      perform: async ({ task }, { blobs }) => ({
        event: naming(await blobs.put(`${await blobs.get(task as BlobRef)}!`)),
      }),
    });
    const run = coordinate(here);
    await run.send('echo', await run.blobs.put(text));
    await run.answered('echo');
    expect(run.events.echo).toEqual(naming(blobRefOf(`${text}!`)));
    expect(run.blobs.read(blobRefOf(`${text}!`)).length).toBe(text.length + 1);
  });

  test('carries a task and an answer that are themselves large', async () => {
    const { here, there } = await open();
    const text = 'long '.repeat(300_000);
    hire(there, 'solver', { perform: async ({ task }) => ({ event: saying(task as string) }) });
    const run = coordinate(here);
    await run.send('echo', text);
    await run.answered('echo');
    expect(run.events.echo).toEqual(saying(text));
  });

  test('keeps an answer for the next coordinator, and pays for no call twice', async () => {
    const { here, there } = await open();
    const gates = { early: gate(), late: gate() };
    const perform = async ({ id }: { id: string }) => (await gates[id as 'early'].opened, { event: saying(id) });
    const [worker, spare] = [hire(there, 'solver', { perform }), hire(here, 'solver', { perform })];
    const taken = () => [...worker.taken, ...spare.taken].sort();
    const first = coordinate(here);
    await Promise.all([first.ask('early'), first.ask('late')]);
    await eventually(() => expect(taken()).toHaveLength(2));
    await first.close(false);
    gates.early.open();

    const second = coordinate(here);
    await Promise.all([second.ask('early'), second.ask('late')]);
    await second.answered('early');
    gates.late.open();
    await second.answered('late');
    await second.close(false);
    const third = coordinate(here);
    await third.ask('early');
    await third.answered('early');
    expect([taken(), first.events]).toEqual([['early', 'late'], {}]);
  });

  test('starts no task of a run that has stopped', async () => {
    const { here, there } = await open();
    const [stopped, running] = [coordinate(here, 'stopped'), coordinate(here, 'running')];
    await stopped.ask('withdrawn');
    await stopped.close(false);
    await running.ask('wanted');
    const worker = hire(there, 'solver', { slots: { model: 1, judge: 1 } });
    await running.answered('wanted');
    expect(worker.taken).toEqual(['wanted']);
  });

  test('tells a worker when its task is no longer wanted', async () => {
    const { here, there } = await open();
    const deliveries: Delivery[] = [];
    hire(there, 'solver', { perform: (_, delivery) => (deliveries.push(delivery), new Promise(() => {})) });
    const run = coordinate(here);
    await run.ask('call');
    await eventually(() => expect(deliveries).toHaveLength(1));
    expect(await deliveries[0].isWanted()).toBe(true);
    await run.close(false);
    expect(await deliveries[0].isWanted()).toBe(false);
  });

  test('passes on notices and faults, and does a task again after its fault', async () => {
    const { here, there } = await open();
    const worker = hire(there, 'solver', {
      async perform({ id }, delivery) {
        delivery.notify('Waiting 20 s.');
        return worker.taken.length === 1 ? { fault: 'The quota is spent.' } : { event: saying(id) };
      },
    });
    const first = coordinate(here);
    await first.ask('call');
    await eventually(() => expect(first.faults.call).toContain('The quota is spent.'));
    expect(first.notices).toContain('Waiting 20 s.');
    await first.close(false);
    const second = coordinate(here);
    await second.ask('call');
    await second.answered('call');
    expect(second.faults).toEqual({});
  });

  test('ends a task that is always given back with a fault', async () => {
    const { here, there } = await open();
    const worker = hire(there, 'solver', { perform: () => Promise.reject(new Error('gone')) });
    const run = coordinate(here);
    await run.send('poison');
    await eventually(() => expect(run.faults.poison).toContain('"poison" was taken 8 times and never finished'));
    expect(worker.taken).toHaveLength(mostDeliveries);
  });

  test('lets a leaving worker finish what it has, and gives it no more', async () => {
    const { here, there } = await open();
    const { open: release, opened } = gate();
    const leaving = hire(there, 'solver', { perform: async ({ id }) => (await opened, { event: saying(id) }) });
    const run = coordinate(here);
    await run.ask('held');
    await eventually(() => expect(leaving.taken).toEqual(['held']));
    let hasLeft = false;
    const left = leaving.close().then(() => (hasLeft = true));
    hire(here, 'solver');
    await run.ask('next');
    await run.answered('next');
    expect(hasLeft).toBe(false);
    release();
    await Promise.all([left, run.answered('held')]);
    expect(leaving.taken).toEqual(['held']);
  });
});
