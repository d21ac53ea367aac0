import { rmSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'nats';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseAddress } from '../../../src/actors/bus/nats/address.ts';
import { streams, subjects } from '../../../src/actors/bus/nats/layout.ts';
import { version } from '../../../src/actors/bus/nats/parcels.ts';
import { UsageError } from '../../../src/errors.ts';
import { type BlobRef, blobRefOf, FileBlobs } from '../../../src/events/blobs.ts';
import { Role } from '../../../src/events/schemas/common.ts';
import { tempFolder } from '../../support/folders.ts';
import { coordinate, eventually, gate, hire, naming, natsPlace, saying } from './support.ts';

/** Any other NATS client. */
async function outsider(url: string) {
  const nc = await connect({ servers: url });
  onTestFinished(() => nc.close());
  const manager = await nc.jetstreamManager();
  const holdings = async () =>
    Object.fromEntries((await manager.streams.list().next()).map(({ config, state }) => [config.name, state.messages]));
  return { nc, js: nc.jetstream(), manager, holdings };
}

const empty = { [streams.tasks]: 0, [streams.failures]: 0, [streams.results]: 0 };
const large = '123456789\n'.repeat(30_000);

function slowly() {
  const { open, opened } = gate();
  return { open, perform: async ({ id }: { id: string }) => (await opened, { event: saying(id) }) };
}

describe('work queues', () => {
  test('a call that outlasts the ack wait is delivered once', async () => {
    const { server, join } = await natsPlace();
    const { open, perform } = slowly();
    const workers = [hire(await join(), 'solver', { perform }), hire(await join(), 'solver', { perform })];
    const run = coordinate(await join());
    await run.ask('slow');
    await sleep(2500);
    const { delivered } = await (await outsider(server.url)).manager.consumers.info(streams.tasks, 'solver-model');
    open();
    await run.answered('slow');
    expect([delivered.consumer_seq, workers.flatMap(({ taken }) => taken)]).toEqual([1, ['slow']]);
  });

  test('a full worker leaves tasks to others, and one that dies loses its own to them', async () => {
    const { join } = await natsPlace();
    const doomed = await join();
    const full = hire(doomed, 'solver', { slots: { model: 1, judge: 1 }, perform: slowly().perform });
    const run = coordinate(await join());
    await run.ask('a');
    await eventually(() => expect(full.taken).toEqual(['a']));
    await run.ask('b');
    const other = hire(await join(), 'solver');
    await run.answered('b');
    await doomed.close();
    await run.answered('a');
    expect([full.taken, other.taken]).toEqual([['a'], ['b', 'a']]);
  });

  test('a missing role is named once, however many runs wait and whoever watches', async () => {
    const { server, join } = await natsPlace();
    const { nc } = await outsider(server.url);
    const watched: string[] = [];
    nc.subscribe('solvita.>', { callback: (_, { subject }) => watched.push(subject) });
    const bus = await join();
    const runs = [coordinate(bus, 'a'), coordinate(bus, 'b')];
    await Promise.all(runs.map((run) => run.ask('call')));
    await eventually(() => expect(runs.map(({ unserved }) => unserved.size)).toEqual([1, 1]));
    expect(runs.flatMap(({ notices }) => notices)).toEqual([
      `Waiting: no host serves the solver with a model. Start one with "solvita actor solver --nats ${bus.name}".`,
    ]);
    hire(bus, 'solver');
    await runs[0].answered('call');
    // A watcher turns the instant "nobody" into a timeout, so a first delivery must not ask who else has the step.
    expect(watched.filter((subject) => subject.startsWith('solvita.doing'))).toEqual([]);
  });
});

describe('a server that is killed', () => {
  test.each(['keeps', 'loses'])('and %s its disk costs no task, failure or call', async (fate) => {
    const { server, folder, join } = await natsPlace();
    const { open, perform } = slowly();
    const workers = [hire(await join(), 'solver', { perform }), hire(await join(), 'solver', { perform })];
    const taken = () => workers.flatMap((worker) => worker.taken).sort();
    const run = coordinate(await join());
    await Promise.all([run.ask('under-way'), run.broadcast()]);
    await eventually(() => expect(taken()).toEqual(['under-way']));
    await server.kill();
    await eventually(() => expect(run.notices.join()).toContain('is away'));
    const sent = run.send('meanwhile', await run.blobs.put(large));
    if (fate === 'loses') rmSync(joinPath(folder, 'nats-data'), { recursive: true });
    await server.start();
    await sent;

    const { manager } = await outsider(server.url);
    await eventually(async () =>
      expect((await manager.consumers.info(streams.tasks, 'solver-model')).num_ack_pending).toBe(1),
    );
    open();
    hire(await join(), 'oracle');
    await run.answered('under-way', 'meanwhile', 'round-1/failure/oracle');
    await Promise.all(workers.map((worker) => worker.close()));
    expect([taken(), run.faults]).toEqual([['meanwhile', 'under-way'], {}]);
    expect(run.notices.join()).toContain('is back');
  });

  test('gets the answer that arrived while it was away', async () => {
    const { server, join } = await natsPlace();
    const { open, perform } = slowly();
    const worker = hire(await join(), 'solver', { perform });
    const first = coordinate(await join());
    await first.ask('call');
    await eventually(() => expect(worker.taken).toEqual(['call']));
    await first.close(false);
    await server.kill();
    open();
    await server.start();
    await worker.close();
    await server.kill();
    await server.start();
    const second = coordinate(await join());
    await second.ask('call');
    await second.answered('call');
  });
});

describe('messages', () => {
  test('large blobs go through the object store at any payload limit, and a finished run leaves nothing', async () => {
    const { server, join } = await natsPlace('max_payload: 16384\njetstream { store_dir: data }');
    const { holdings } = await outsider(server.url);
    hire(await join(), 'solver', {
      async perform({ task }, { blobs }) {
        const texts = await Promise.all((task as BlobRef[]).map((ref) => blobs.get(ref)));
        return { event: naming(await blobs.put(texts.join(''))) };
      },
    });
    const run = coordinate(await join());
    const texts = [large, ...Array.from({ length: 30 }, (_, index) => `${index}`.repeat(900))];
    await run.send('join', await Promise.all(texts.map((text) => run.blobs.put(text))));
    await run.answered('join');
    expect(run.blobs.read(blobRefOf(texts.join('')))).toHaveLength(texts.join('').length);
    expect((await holdings())['OBJ_solvita-run']).toBeGreaterThan(0);
    await run.close(true);
    await eventually(async () => expect(await holdings()).toEqual(empty));
  });

  test('a blob that was changed in the object store is named, and sent afresh on resumption', async () => {
    const { server, join } = await natsPlace();
    const bus = await join();
    const first = coordinate(bus);
    const ref = await first.blobs.put(large);
    await first.send('test', ref);
    const store = await (await outsider(server.url)).js.views.os('solvita-run');
    await store.putBlob({ name: `${ref}/0` }, Buffer.from('changed'));
    const worker = hire(await join(), 'solver');
    await eventually(() => expect(first.faults.test).toContain(`${ref} has been changed`));
    await first.close(false);
    const second = coordinate(bus, 'run', first.blobs);
    await second.send('test', ref);
    await second.answered('test');
    expect(worker.taken).toEqual(['test']);
  });

  test('the bucket of an abandoned run goes once it has expired', async () => {
    const { server, join } = await natsPlace();
    const { js, holdings } = await outsider(server.url);
    await Promise.all(['solvita-old', 'not-ours'].map((name) => js.views.os(name, { ttl: 100e6 })));
    await js.views.os('solvita-young', { ttl: 3600e9 });
    await sleep(150);
    await join();
    await eventually(async () =>
      expect(await holdings()).toEqual({ ...empty, 'OBJ_not-ours': 0, 'OBJ_solvita-young': 0 }),
    );
  });

  test('an answer that the home cannot take waits on the server', async () => {
    const { join } = await natsPlace();
    const worker = hire(await join(), 'solver', {
      perform: async (_, { blobs }) => ({ event: naming(await blobs.put('paid for')) }),
    });
    const bus = await join();
    const first = coordinate(bus, 'run', new FileBlobs(joinPath(tempFolder({ file: '' }), 'file')));
    await first.ask('call');
    await eventually(() => expect(first.faults.call).toContain('Cannot store a blob'));
    await first.close(false);
    const second = coordinate(bus);
    await second.ask('call');
    await second.answered('call');
    expect([first.events, second.blobs.read(blobRefOf('paid for')), worker.taken]).toEqual([{}, 'paid for', ['call']]);
  });

  test('an answer that the server has no room for is a fault, and is not paid for again', async () => {
    const { join } = await natsPlace('jetstream { store_dir: data, max_file_store: 100000 }');
    const worker = hire(await join(), 'solver', {
      perform: async (_, { blobs }) => ({ event: naming(await blobs.put(large)) }),
    });
    const run = coordinate(await join());
    await run.ask('call');
    await eventually(() => expect(run.faults.call).toMatch(/could not be stored.*resource/));
    expect(worker.taken).toEqual(['call']);
  });

  test('any client can watch failures', async () => {
    const { server, join } = await natsPlace();
    const { nc, holdings } = await outsider(server.url);
    const seen: unknown[] = [];
    nc.subscribe('solvita.failure', { callback: (_, message) => void seen.push(message.json()) });
    await nc.flush();
    const bus = await join();
    const run = coordinate(bus);
    await run.broadcast();
    await eventually(() => expect(run.unserved.size).toBe(4));
    for (const role of Role.options) hire(bus, role);
    await run.answered(...Role.options.map((role) => `round-1/failure/${role}`));
    expect(seen).toMatchObject([{ run: 'run', problemId: '76_B. Mice', verdict: 'WA', cause: 'overflow' }]);
    await eventually(async () => expect((await holdings())[streams.failures]).toBe(0));
  });

  const step = { run: 'run', id: 'step' };
  test.each([
    [{ version: '9.0.0', event: saying('') }, `comes from Solvita 9.0.0, and its reader is Solvita ${version}`],
    [{ version, event: { type: 'ReplyRejected', data: {} } }, 'is malformed'],
    [{ version, event: naming(blobRefOf('lost')) }, 'is missing'],
    [{ version, event: saying(''), shelved: [{ ref: blobRefOf('lost'), bytes: 4 }] }, 'missing from the object store'],
  ])('an unusable answer is a fault, and the next attempt is free of it: %#', async (answer, reason) => {
    const { server, join } = await natsPlace();
    const bus = await join();
    const first = coordinate(bus);
    await first.send(step.id);
    await (await outsider(server.url)).js.publish(subjects.result(step), JSON.stringify({ ...step, ...answer }));
    await eventually(() => expect(first.faults.step).toContain(reason));
    await first.close(false);
    const second = coordinate(bus);
    await second.send(step.id);
    hire(bus, 'solver');
    await second.answered(step.id);
  });

  test("a worker names another version's task and a malformed one, and drops what is not a message", async () => {
    const { server, join } = await natsPlace();
    const { js, holdings } = await outsider(server.url);
    const run = coordinate(await join());
    const tasks = { old: { version: '0.0.1', job: 'test', task: {} }, bad: { version, job: 7 } };
    for (const [id, task] of Object.entries(tasks)) {
      await js.publish(subjects.task('solver', 'judge', { ...step, id }), JSON.stringify({ ...step, id, ...task }));
      await run.send(id);
    }
    await js.publish('solvita.task.solver.judge.junk.junk', 'not JSON');
    const notices: string[] = [];
    const worker = hire(await join({ onNotice: (text) => notices.push(text) }), 'solver');
    await eventually(() => expect(Object.keys(run.faults)).toHaveLength(2));
    expect(run.faults.old).toContain(`comes from Solvita 0.0.1, and its reader is Solvita ${version}`);
    expect(run.faults.bad).toMatch(/malformed[^]*job/);
    await eventually(async () => expect((await holdings())[streams.tasks]).toBe(0));
    expect([worker.taken, notices]).toEqual([[], [expect.stringContaining("is not Solvita's")]]);
  });
});

describe('addresses', () => {
  test.each([
    ['example.test', 'nats://example.test:4222', {}],
    [' nats://example.test:5/ ', 'nats://example.test:5', {}],
    ['nats://s3cret@[::1]:80', 'nats://[::1]:80', { token: 's3cret' }],
    ['tls://a:p%2F@ss@example.test', 'tls://example.test:4222', { user: 'a', pass: 'p/@ss', tls: {} }],
  ])('%s', (text, name, options) => {
    expect(parseAddress(text)).toMatchObject({ name, options });
  });

  test.each(['http://example.test', 'nats://', 'nats://a:s3cret/x@b', 'nats://a:s3cret%@b', 'a:1,b:2', 'b:99999'])(
    '%s is refused without being repeated',
    (text) => {
      expect(() => parseAddress(text)).toThrow(UsageError);
      expect(() => parseAddress(text)).not.toThrow('s3cret');
    },
  );
});
