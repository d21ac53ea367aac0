import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JsMsg } from 'nats';
import { Fault, messageOf } from '../../../errors.ts';
import { blobRefOf, type Blobs } from '../../../events/blobs.ts';
import { FailureMessage, type Message, type RemarkMessage, TaskMessage } from '../../../events/messages.ts';
import { blobsOf } from '../../../events/named-blobs.ts';
import { excerpt } from '../../../excerpt.ts';
import { lessonId } from '../../steps.ts';
import { circlingFault, lanes, mostDeliveries, type Outcome, type Subscription, type Worker } from '../bus.ts';
import type { Connection } from './connection.ts';
import { againHeader, consumerName, streams, subjects } from './layout.ts';
import { decode, Label, type Parcels, type Texts } from './parcels.ts';
import { bePresent, isPresent } from './presence.ts';
import { consume } from './queue.ts';
import { Unreadable } from './shelf.ts';

/** After an outage, hosts in the middle of a call get this long to come back before others take new calls. */
const graceMs = 1000;

type Work = (step: Message, data: Uint8Array, made: Texts) => Promise<Outcome>;

/** A task's blobs last as long as the task, so a host keeps nothing on disk. */
function blobsFor(given: Texts, made: Texts): Blobs {
  return {
    async put(text) {
      const ref = blobRefOf(text);
      if (!given.has(ref)) made.set(ref, text);
      return ref;
    },
    async get(ref) {
      const text = given.get(ref) ?? made.get(ref);
      if (text === undefined) throw new Fault(`Blob ${ref} did not come with the task. Is it missing from the home?`);
      return text;
    },
  };
}

/** One role's side of the bus. */
export class Service implements Subscription {
  private readonly presences;
  private readonly queues: Subscription[];

  constructor(
    private readonly connection: Connection,
    private readonly parcels: Parcels,
    private readonly worker: Worker,
  ) {
    const { role, slots, signal } = worker;
    const perform: Work = async (step, data, made) => {
      const { message, blobs } = await parcels.unpack(TaskMessage, data, signal);
      const notify = (notice: string): void => this.remark({ ...step, notice: excerpt(notice, 2000) });
      return worker.perform(message, { blobs: blobsFor(blobs, made), notify, isWanted: () => this.isWanted(step) });
    };
    const learn: Work = async (_, data) => ({
      event: worker.lesson((await parcels.unpack(FailureMessage, data, signal)).message),
    });
    const served = lanes.filter((lane) => slots[lane] > 0);
    this.presences = served.map((lane) => bePresent(connection, subjects.who(role, lane)));
    this.queues = [
      ...served.map((lane) =>
        consume(connection, {
          stream: streams.tasks,
          consumer: consumerName(role, lane),
          slots: slots[lane],
          graceMs: lane === 'model' ? graceMs : 0,
          handle: (message) => this.handle(message, (id) => id, perform),
        }),
      ),
      consume(connection, {
        stream: streams.failures,
        consumer: consumerName(role, 'lessons'),
        slots: 8,
        graceMs: 0,
        handle: (message) => this.handle(message, (id) => lessonId(id, role), learn),
      }),
    ];
  }

  async close(): Promise<void> {
    await Promise.all(this.queues.map((queue) => queue.close()));
    for (const presence of this.presences) presence.unsubscribe();
  }

  private async handle(
    { data, headers, info, subject }: JsMsg,
    idOf: (id: string) => string,
    work: Work,
  ): Promise<boolean> {
    const { connection, worker } = this;
    const label = decode(Label, data);
    if (!label) {
      connection.events.emit('notice', `A message on ${subject} is not Solvita's, and was dropped.`);
      return false;
    }
    const step = { run: label.run, id: idOf(label.id) };
    if (!(await this.isWanted(step, info.redelivered || headers?.has(againHeader)))) return true;
    if (info.deliveryCount > mostDeliveries) return this.fail(step, circlingFault(worker.role, step.id));

    const claim = bePresent(connection, subjects.doing(step));
    try {
      const made: Texts = new Map();
      const outcome = await work(step, data, made);
      if ('fault' in outcome) return this.fail(step, outcome.fault);
      const blobs = [...blobsOf(outcome.event)].flatMap((ref) =>
        made.has(ref) ? [[ref, made.get(ref)!] as const] : [],
      );
      // Giving the task back now would pay for it again, and the next answer would fare no better.
      return await this.answer({ ...step, ...outcome }, new Map(blobs)).catch((error: unknown) => {
        worker.signal.throwIfAborted();
        return this.fail(step, `The answer could not be stored. ${messageOf(error)}`);
      });
    } catch (error) {
      if (error instanceof Unreadable) return this.fail(step, error.message);
      throw error;
    } finally {
      claim.unsubscribe();
    }
  }

  /**
   * A step comes again after an outage or a kill. A host gives up its claim only once its answer is stored, and answers
   * go only when the run is no longer wanted, so asking in this order misses neither.
   */
  private async isWanted(step: Message, mayBeClaimed?: boolean): Promise<boolean> {
    const { connection } = this;
    const { signal } = this.worker;
    while (mayBeClaimed && (await connection.persist(() => isPresent(connection, subjects.doing(step)), signal)))
      await sleep(connection.timing.ackWaitMs / 20, undefined, { signal });
    return connection.persist(async () => {
      if (await connection.stored(subjects.result(step))) return false;
      return Boolean((await connection.stored(subjects.wanted(step.run)))?.length);
    }, signal);
  }

  private async answer(result: Message, blobs: Texts): Promise<true> {
    const { connection, parcels, worker } = this;
    const parcel = await parcels.pack(result, blobs, worker.signal);
    await connection.persist(() => connection.js.publish(subjects.result(result), parcel), worker.signal);
    return true;
  }

  /** A fault is not stored, so it cannot stop a later resumption. If it is lost, the coordinator sends the task again. */
  private fail(step: Message, reason: string): false {
    this.remark({ ...step, fault: `${excerpt(reason, 4000)} (The ${this.worker.role} on ${hostname()}.)` });
    return false;
  }

  private remark(remark: RemarkMessage): void {
    const { nc } = this.connection;
    if (!nc.isClosed()) nc.publish(subjects.remark(remark.run), JSON.stringify(remark));
  }
}
