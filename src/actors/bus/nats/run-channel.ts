import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { headers, type Subscription } from 'nats';
import pLimit from 'p-limit';
import { debug } from '../../../diagnostics.ts';
import { messageOf } from '../../../errors.ts';
import { type FailureMessage, RemarkMessage, ResultMessage, type TaskMessage } from '../../../events/messages.ts';
import { blobsIn, blobsOf } from '../../../events/named-blobs.ts';
import { Role } from '../../../events/schemas/common.ts';
import { unless } from '../../../unless.ts';
import { lessonId } from '../../steps.ts';
import { type Channel, type Lane, laneOf, type Listener } from '../bus.ts';
import type { Connection } from './connection.ts';
import { againHeader, apiErrors, isApiError, reasonOf, streams, subjects } from './layout.ts';
import { decode, Label, type Parcels, type Texts } from './parcels.ts';
import type { Shelf } from './shelf.ts';

export interface Surroundings {
  connection: Connection;
  parcels: Parcels;
  shelf: Shelf;
  isServed(role: Role, lane: Lane): Promise<boolean>;
  onClose(): void;
}

/** A message that is owed answers: a task has one of these, and the four lessons of a failure share one. */
interface Posting {
  subject: string;
  message: TaskMessage | FailureMessage;
  /** When, and into which queues, it was last published. Absent while that is being done. */
  sent?: { at: number; epoch: string };
}

const closingMs = 3000;

/**
 * A coordinator's side of the bus, for one run. Answers normally arrive as they are published. Whatever is missed or
 * lost, a periodic review finds: each awaited step is still queued, or has a stored answer, or is sent again.
 */
export class RunChannel implements Channel {
  private readonly awaited = new Map<string, { role: Role; lane: Lane; posting: Posting }>();
  private readonly closing = new AbortController();
  private readonly subscriptions: Subscription[];
  private readonly connection: Connection;
  /** Whether an earlier coordinator was here, whose answers may be waiting. */
  private hasHistory?: Promise<boolean>;
  private marked?: { epoch: string; done: Promise<unknown> };

  constructor(
    private readonly run: string,
    private readonly listener: Listener,
    private readonly around: Surroundings,
  ) {
    const { nc } = (this.connection = around.connection);
    setMaxListeners(0, this.closing.signal);
    const listen = (subject: string, take: (data: Uint8Array) => unknown): Subscription =>
      nc.subscribe(subject, { callback: (error, message) => error ?? take(message.data) });
    this.subscriptions = [
      listen(subjects.resultsOf(run), (data) => this.receive(decode(Label, data)?.id, data)),
      listen(subjects.remark(run), (data) => this.hear(decode(RemarkMessage, data))),
    ];
    void this.reviewUntilClosed();
  }

  send(role: Role, message: TaskMessage): Promise<void> {
    const lane = laneOf(message);
    const posting = { subject: subjects.task(role, lane, message), message };
    this.awaited.set(message.id, { role, lane, posting });
    return this.post(posting);
  }

  broadcast(message: FailureMessage): Promise<void> {
    const posting = { subject: subjects.failure, message };
    for (const role of Role.options) this.awaited.set(lessonId(message.id, role), { role, lane: 'judge', posting });
    return this.post(posting);
  }

  async close(isFinished: boolean): Promise<void> {
    const { connection, run, around } = this;
    this.closing.abort();
    for (const subscription of this.subscriptions) subscription.unsubscribe();
    around.onClose();
    const tidy = (): Promise<unknown> =>
      isFinished
        ? Promise.all([this.purge(subjects.resultsOf(run)), around.shelf.clear(run)])
        : connection.js.publish(subjects.wanted(run));
    // A server that stays away must not hold up the command. What is left there expires.
    const patience = AbortSignal.timeout(closingMs);
    await unless(patience, connection.persist(tidy, patience)).catch((error: unknown) =>
      debug('not tidied', { run, reason: messageOf(error) }),
    );
  }

  private persist<Value>(work: () => Promise<Value>): Promise<Value> {
    const { signal } = this.closing;
    return this.connection.persist(async () => {
      signal.throwIfAborted();
      return work();
    }, signal);
  }

  private idsOf(posting: Posting): string[] {
    return [...this.awaited].flatMap(([id, step]) => (step.posting === posting ? [id] : []));
  }

  private async post(posting: Posting, isRepeat = false): Promise<void> {
    const { connection, listener, around } = this;
    posting.sent = undefined;
    this.hasHistory ??= this.persist(() => connection.stored(subjects.wanted(this.run))).then(Boolean);
    if (isRepeat || (await this.hasHistory)) await this.collect(posting);
    if (this.idsOf(posting).length === 0) return;
    const blobs: Texts = new Map();
    for (const ref of new Set(blobsIn(posting.message))) {
      // Any text may look like a blob's name. If it is one, and the task needs it, the task fails and names it.
      const text = await listener.blobs.get(ref).catch(() => undefined);
      if (text !== undefined) blobs.set(ref, text);
    }
    const parcel = await around.parcels.pack(posting.message, blobs, this.closing.signal);
    let isAgain = isRepeat || ((await this.hasHistory) && this.awaited.get(posting.message.id)?.lane === 'model');
    await this.persist(async () => {
      const { epoch } = connection;
      const marks = headers();
      if (isAgain) marks.set(againHeader, 'yes');
      isAgain = true;
      await this.markWanted();
      this.closing.signal.throwIfAborted();
      await connection.js.publish(posting.subject, parcel, { headers: marks }).catch((error: unknown) => {
        const isQueued = isApiError(error, apiErrors.notStored) && reasonOf(error).includes('per subject');
        if (!isQueued) throw error;
      });
      posting.sent = { at: performance.now(), epoch };
    });
  }

  private markWanted(): Promise<unknown> {
    const { epoch, js } = this.connection;
    if (this.marked?.epoch !== epoch) {
      const marked = { epoch, done: js.publish(subjects.wanted(this.run), 'yes') };
      marked.done.catch(() => (this.marked = this.marked === marked ? undefined : this.marked));
      this.marked = marked;
    }
    return this.marked.done;
  }

  private async collect(posting: Posting): Promise<void> {
    for (const id of this.idsOf(posting)) {
      const data = await this.persist(() => this.connection.stored(subjects.result({ run: this.run, id })));
      if (data) await this.receive(id, data);
    }
  }

  private async receive(id: string | undefined, data: Uint8Array): Promise<void> {
    const { listener, run, around } = this;
    const { signal } = this.closing;
    if (id === undefined || !this.awaited.delete(id)) return;
    let isSound = false;
    try {
      const { message, blobs } = await around.parcels.unpack(ResultMessage, data, signal);
      // The log must never name a blob that the home lacks.
      for (const ref of new Set(blobsOf(message.event))) if (!blobs.has(ref)) await listener.blobs.get(ref);
      isSound = true;
      await pLimit(16).map(blobs.values(), (text) => listener.blobs.put(text));
      if (!signal.aborted) listener.onEvent(id, message.event);
    } catch (error) {
      if (signal.aborted) return;
      // An answer that cannot be used would stop every resumption too. One that a full disk refused is kept.
      if (!isSound) await this.persist(() => this.purge(subjects.result({ run, id }))).catch(() => undefined);
      listener.onFault(id, messageOf(error));
    }
  }

  private hear(remark: RemarkMessage | undefined): void {
    if (remark && 'notice' in remark) this.listener.onNotice?.(remark.notice);
    else if (remark && this.awaited.delete(remark.id)) this.listener.onFault(remark.id, remark.fault);
  }

  private purge(filter: string): Promise<unknown> {
    return this.connection.manager.streams.purge(streams.results, { filter });
  }

  private async reviewUntilClosed(): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      try {
        await sleep(this.connection.timing.reviewMs, undefined, { signal });
        await this.review();
      } catch (error) {
        if (!signal.aborted) this.fail([...this.awaited.keys()], error);
      }
    }
  }

  private async review(): Promise<void> {
    const { connection, listener, around } = this;
    const due = performance.now() - connection.timing.reviewMs / 2;
    const overdue = [...this.awaited].filter(([, { posting }]) => posting.sent && posting.sent.at < due);
    if (overdue.length === 0) return;
    const { state } = await this.persist(() =>
      connection.manager.streams.info(streams.tasks, { subjects_filter: subjects.tasksOf(this.run) }),
    );
    for (const posting of new Set(overdue.map(([, step]) => step.posting))) {
      if (state.subjects?.[posting.subject]) continue;
      // Watchers see every publication of a failure, so it is repeated only if its stream was lost.
      if (posting.subject === subjects.failure && posting.sent?.epoch === connection.epoch) await this.collect(posting);
      else this.post(posting, true).catch((error: unknown) => this.fail(this.idsOf(posting), error));
    }
    await Promise.all(
      overdue.map(async ([id, { role, lane }]) => {
        if (this.awaited.has(id) && !(await this.persist(() => around.isServed(role, lane)))) listener.onUnserved(id);
      }),
    );
  }

  private fail(ids: string[], error: unknown): void {
    if (!this.closing.signal.aborted) for (const id of ids) this.hear({ run: this.run, id, fault: messageOf(error) });
  }
}
