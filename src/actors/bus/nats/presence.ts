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

/** The server says at once when nobody listens. A listener that stays silent is either busy or cut off. */
export async function ask({ nc }: Connection, subject: string, ms: number): Promise<'present' | 'absent' | 'silent'> {
  try {
    await nc.request(subject, '', { timeout: ms });
    return 'present';
  } catch (error) {
    if (hasCode(error, ErrorCode.NoResponders)) return 'absent';
    if (hasCode(error, ErrorCode.Timeout)) return 'silent';
    throw error;
  }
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
