import { hash as digest } from 'node:crypto';
import * as z from 'zod';
import { Fault } from '../errors.ts';
import { type Entry, eventSchemas, type EventType, formatVersion, type Logged } from './event.ts';

// A line is one JSON object that ends in `,"hash":"…"}`. The hash covers the previous hash and the bytes before it.

export const firstHash = '0'.repeat(64);
/** The longest line. Large values go into blobs, so a real event stays under a hundredth of this. */
export const mostLineBytes = 16 << 20;
export const tooLong = `it is longer than the limit of ${mostLineBytes >> 20} MiB for one event`;
const suffixLength = ',"hash":""}'.length + firstHash.length;
const dataKey = Buffer.from(',"data":');

const Envelope = z.object({
  seq: z.int().positive(),
  type: z.string(),
  run: z.string().optional(),
  id: z.string().optional(),
  v: z.int(),
  time: z.string(),
  data: z.unknown(),
});

/** Copying a line here and hashing it in one call is quicker than making a `Hash` for it. */
let hashed = Buffer.alloc(0);

function chain(previousHash: string, body: Buffer): string {
  const length = previousHash.length + body.length;
  if (hashed.length < length) hashed = Buffer.allocUnsafe(2 * length);
  hashed.write(previousHash, 'latin1');
  hashed.set(body, previousHash.length);
  return digest('sha256', hashed.subarray(0, length));
}

export function encodeLine(
  entry: Entry,
  seq: number,
  time: string,
  previousHash: string,
): { text: string; hash: string } {
  const { type, run, id } = entry;
  const data = eventSchemas[type].parse(entry.data);
  const body = JSON.stringify({ seq, type, run, id, v: formatVersion, time, data }).slice(0, -1);
  if (Buffer.byteLength(body) + suffixLength > mostLineBytes) throw new Fault(`Cannot log ${type}: ${tooLong}.`);
  const hash = chain(previousHash, Buffer.from(body));
  return { text: `${body},"hash":"${hash}"}`, hash };
}

/** The line's hash, if the line follows from the hash before it. Bytes are hashed, since different ones can decode alike. */
export function chainedHash(line: Buffer, previousHash: string): string | undefined {
  const bodyLength = Math.max(0, line.length - suffixLength);
  const hash = chain(previousHash, line.subarray(0, bodyLength));
  return line.toString('latin1', bodyLength) === `,"hash":"${hash}"}` ? hash : undefined;
}

/** The type and the run of a line, without parsing its data. */
export function peekLine(line: Buffer): { type: string; run: string | undefined } {
  const pattern = /^\{"seq":\d+,"type":"(\w+)",(?:"run":"([\w-]*)"|"(?:id|v)")/;
  const [, type, run] = pattern.exec(line.toString('latin1', 0, 128)) ?? [];
  if (type !== undefined) return { type, run };
  const envelope = Envelope.parse(JSON.parse(line.toString()));
  return { type: envelope.type, run: envelope.run };
}

/** The JSON of a line's data, for the SQL index. An upgrade in `decodeLine` must be made here too. */
export function dataOfLine(line: Buffer): Buffer {
  // No string before the data can hold its key, since the quotes would be escaped.
  return line.subarray(line.indexOf(dataKey) + dataKey.length, -suffixLength);
}

/** Compiling a schema pays only after many lines, so a short command never does it. */
const compileAfter = 200;
const readers = new Map<z.ZodType, { uses: number; schema: z.ZodType }>();

function parsed<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const reader = readers.get(schema) ?? { uses: 0, schema };
  if (reader.uses === 0) readers.set(schema, reader);
  if (++reader.uses === compileAfter) reader.schema = z.compile(schema);
  return reader.schema.parse(value) as Value;
}

export function decodeLine(line: Buffer): Logged {
  const { v, ...event } = parsed(Envelope, JSON.parse(line.toString()));
  if (v > formatVersion || !Object.hasOwn(eventSchemas, event.type)) {
    throw new Fault(`event ${event.type} (version ${v}) comes from a newer Solvita; upgrade to read it`);
  }
  event.data = parsed<unknown>(eventSchemas[event.type as EventType], event.data);
  return event as Logged;
}
