import { createHash } from 'node:crypto';
import * as z from 'zod';
import { Fault } from '../errors.ts';
import { type Entry, eventSchemas, type EventType, formatVersion, type Logged } from './event.ts';

// A line is one JSON object that ends in `,"hash":"…"}`. The hash covers the previous hash and the bytes before it.

export const firstHash = '0'.repeat(64);
const suffixLength = ',"hash":""}'.length + firstHash.length;

const Envelope = z.object({
  seq: z.int().positive(),
  type: z.string(),
  run: z.string().optional(),
  id: z.string().optional(),
  v: z.int(),
  time: z.string(),
  data: z.unknown(),
});

function chain(previousHash: string, body: string): string {
  return createHash('sha256')
    .update(previousHash + body)
    .digest('hex');
}

export function hashOfLine(line: string): string {
  return line.slice(-firstHash.length - 2, -2);
}

export function encodeLine(entry: Entry, seq: number, time: string, previousHash: string): string {
  const { type, run, id } = entry;
  const data = eventSchemas[type].parse(entry.data);
  const body = JSON.stringify({ seq, type, run, id, v: formatVersion, time, data }).slice(0, -1);
  return `${body},"hash":"${chain(previousHash, body)}"}`;
}

/** Whether the line follows from the hash before it. */
export function isChained(line: string, previousHash: string): boolean {
  return line.endsWith(`,"hash":"${chain(previousHash, line.slice(0, -suffixLength))}"}`);
}

/** The type and the run of a line, without parsing its data. */
export function peekLine(line: string): { type: string | undefined; run: string | undefined } {
  const [, type, run] = /^\{"seq":\d+,"type":"(\w+)"(?:,"run":"([^"]*)")?/.exec(line) ?? [];
  return { type, run };
}

export function decodeLine(line: string): Logged {
  const { v, ...event } = Envelope.parse(JSON.parse(line));
  if (v > formatVersion || !Object.hasOwn(eventSchemas, event.type)) {
    throw new Fault(`event ${event.type} (version ${v}) comes from a newer Solvita; upgrade to read it`);
  }
  return { ...event, data: eventSchemas[event.type as EventType].parse(event.data) } as Logged;
}
