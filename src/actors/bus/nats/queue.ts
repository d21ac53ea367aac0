import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer, JsMsg } from 'nats';
import { debug } from '../../../diagnostics.ts';
import { messageOf } from '../../../errors.ts';
import type { Subscription } from '../bus.ts';
import type { Connection } from './connection.ts';

export interface Queue {
  stream: string;
  consumer: string;
  slots: number;
  /** How long to stay away from the queue after the server is back. */
  graceMs: number;
  /** The message is acknowledged when this resolves, refused for good if to false, and given back if it rejects. */
  handle(message: JsMsg): Promise<boolean>;
}

/** A request of a host that has been cut off swallows a message for one ack wait, so requests are short-lived. */
const pullMs = 5000;

/** Keeps the message from being delivered again for as long as its handler takes. */
async function hold(connection: Connection, queue: Queue, message: JsMsg): Promise<void> {
  const { epoch, timing } = connection;
  // Queues made anew count from 1 again, so a signal for an old message would hit another.
  const signal = (how: 'working' | 'ack' | 'term' | 'nak'): void => {
    if (connection.isUp && connection.epoch === epoch && !connection.nc.isClosed()) message[how]();
  };
  const timer = setInterval(() => signal('working'), timing.ackWaitMs / 5);
  try {
    signal((await queue.handle(message)) ? 'ack' : 'term');
  } catch (error) {
    debug('message given back', { subject: message.subject, reason: messageOf(error) });
    signal('nak');
  } finally {
    clearInterval(timer);
  }
}

/** Takes one message at a time, and only with a slot free, so that none waits here while another host is idle. */
export function consume(connection: Connection, queue: Queue): Subscription {
  const stopping = new AbortController();
  const { signal } = stopping;
  const underWay = new Set<Promise<void>>();
  let consumer: Consumer | undefined;
  let onFreeSlot = (): void => {};

  async function pull(link: AbortSignal): Promise<void> {
    const graceLeft = connection.returnedAt + queue.graceMs - performance.now();
    if (graceLeft > 0) await sleep(graceLeft, undefined, { signal });
    consumer ??= await connection.js.consumers.get(queue.stream, queue.consumer);
    if (link.aborted || signal.aborted) return;
    const messages = await consumer.fetch({ max_messages: 1, expires: pullMs });
    const listeners = [link, signal].map((one) => addAbortListener(one, () => void messages.close()));
    try {
      for await (const message of messages) {
        const work: Promise<void> = hold(connection, queue, message).finally(() => {
          underWay.delete(work);
          onFreeSlot();
        });
        underWay.add(work);
      }
    } finally {
      for (const listener of listeners) listener[Symbol.dispose]();
    }
  }

  async function pullUntilStopped(): Promise<void> {
    while (!signal.aborted && !connection.nc.isClosed()) {
      if (underWay.size >= queue.slots) {
        await new Promise<void>((resolve) => (onFreeSlot = resolve));
        continue;
      }
      await connection.persist(pull, signal).catch(async (error: unknown) => {
        if (signal.aborted) return;
        debug('pull failed', { consumer: queue.consumer, reason: messageOf(error) });
        await connection.mend().catch(() => sleep(1000));
      });
    }
  }

  const pulling = pullUntilStopped();
  return {
    async close() {
      stopping.abort();
      await pulling;
      await Promise.all(underWay);
    },
  };
}
