import { hostname } from 'node:os';
import { ErrorCode, RequestStrategy, type Subscription } from 'nats';
import * as z from 'zod';
import type { Role } from '../../../events/schemas/common.ts';
import type { Lane } from '../bus.ts';
import { type Connection, hasCode } from './connection.ts';
import { subjects } from './layout.ts';
import { decode, version } from './parcels.ts';

const Presence = z.object({ host: z.string(), pid: z.int(), version: z.string() });
export type Presence = z.infer<typeof Presence>;

/** Answers whoever asks on the subject, until it is unsubscribed. */
export function bePresent({ nc }: Connection, subject: string): Subscription {
  const presence = JSON.stringify({ host: hostname(), pid: process.pid, version });
  return nc.subscribe(subject, { callback: (error, question) => error ?? question.respond(presence) });
}

/**
 * The server says at once when nobody listens, but a client that watches every subject counts as a listener, and so
 * does a host that has been cut off. Silence is tried twice, since it may be this process that was busy.
 */
export async function isPresent({ nc, timing }: Connection, subject: string): Promise<boolean> {
  for (let tries = 0; tries < 2; tries++) {
    try {
      await nc.request(subject, '', { timeout: timing.ackWaitMs / 5 });
      return true;
    } catch (error) {
      if (hasCode(error, ErrorCode.NoResponders)) break;
      if (!hasCode(error, ErrorCode.Timeout)) throw error;
    }
  }
  return false;
}

export async function hostsOf({ nc }: Connection, role: Role, lane: Lane): Promise<Presence[]> {
  const hosts: Presence[] = [];
  try {
    const options = { strategy: RequestStrategy.Timer, maxWait: 1000 };
    for await (const { data } of await nc.requestMany(subjects.who(role, lane), '', options)) {
      const presence = decode(Presence, data);
      if (presence) hosts.push(presence);
    }
  } catch (error) {
    if (!hasCode(error, ErrorCode.NoResponders)) throw error;
  }
  return hosts;
}
