import { onTestFinished, vi } from 'vitest';
import type { Bus, Worker } from '../../../src/actors/bus/bus.ts';
import { NatsBus, type NatsOptions } from '../../../src/actors/bus/nats/nats-bus.ts';
import { type BlobRef, blobRefOf, FileBlobs } from '../../../src/events/blobs.ts';
import type { Event } from '../../../src/events/event.ts';
import type { FailureMessage } from '../../../src/events/messages.ts';
import type { Role } from '../../../src/events/schemas/common.ts';
import { tempFolder } from '../../support/folders.ts';
import { startNats } from '../../support/nats.ts';

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 240_000, interval: 10 });

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** A server of the test's own. Each `join` is another host. */
export async function natsPlace(config?: string) {
  const folder = tempFolder(config ? { 'nats.conf': config } : {});
  const server = await startNats({ folder, config: config && 'nats.conf' });
  onTestFinished(server.kill);
  async function join(options: NatsOptions = {}, url = server.url) {
    const bus = await NatsBus.connect(url, { reviewMs: 100, ackWaitMs: 1000, ...options });
    onTestFinished(() => bus.close());
    return bus;
  }
  return { server, folder, join };
}

export const saying = (reason: string): Event => ({ type: 'ReplyRejected', data: { role: 'solver', reason } });
export const naming = (text: BlobRef): Event => ({
  type: 'ArbiterWritten',
  data: { code: { text, language: 'cpp17' } },
});

export function failureOf(run: string, id = 'round-1/failure'): FailureMessage {
  const blob = blobRefOf('');
  return {
    run,
    id,
    problemId: '76_B. Mice',
    statement: blob,
    tags: [],
    program: blob,
    test: 'abc',
    verdict: 'WA',
    route: 'stress',
    attack: 'random',
    cause: 'overflow',
    planChoices: [],
    round: { order: 'order', choices: [], routes: [] },
  };
}

/** A worker that notes the ids of the tasks that it takes. By default it answers with the id. */
export function hire(bus: Bus, role: Role, changes: Partial<Worker> = {}) {
  const taken: string[] = [];
  const leaving = new AbortController();
  const { perform = async ({ id }) => ({ event: saying(id) }) } = changes;
  const subscription = bus.serve({
    role,
    slots: { model: 4, judge: 4 },
    lesson: ({ cause }) => saying(`${role} learns of ${cause}`),
    signal: leaving.signal,
    ...changes,
    perform: (task, delivery) => (taken.push(task.id), perform(task, delivery)),
  });
  onTestFinished(() => leaving.abort());
  return { taken, close: () => subscription.close() };
}

/** A coordinator that notes what it hears. */
export function coordinate(bus: Bus, run = 'run', blobs = new FileBlobs(tempFolder())) {
  const heard = {
    events: {} as Record<string, Event>,
    faults: {} as Record<string, string>,
    notices: [] as string[],
    unserved: new Set<string>(),
  };
  const channel = bus.open(run, {
    blobs,
    onEvent: (id, event) => (heard.events[id] = event),
    onFault: (id, reason) => (heard.faults[id] = reason),
    onNotice: (text) => heard.notices.push(text),
    onUnserved: (id) => heard.unserved.add(id),
  });
  let closing: Promise<void> | undefined;
  const close = (isFinished: boolean) => (closing ??= channel.close(isFinished));
  onTestFinished(() => close(false));
  return {
    ...heard,
    blobs,
    close,
    broadcast: () => channel.broadcast(failureOf(run)),
    send: (id: string, task: unknown = {}) => channel.send('solver', { run, id, job: 'test', task }),
    ask: (id: string) =>
      channel.send('solver', { run, id, job: 'draft', task: {}, turn: { attempt: 1, isLast: true } }),
    answered: (...ids: string[]) =>
      eventually(() => {
        if (!ids.every((id) => id in heard.events)) throw new Error(`So far: ${JSON.stringify(heard)}`);
      }),
  };
}
