import * as z from 'zod';
import manifest from '../../../../package.json' with { type: 'json' };
import { messageOf } from '../../../errors.ts';
import { type BlobRef, blobRefOf } from '../../../events/blobs.ts';
import { Message } from '../../../events/messages.ts';
import { Blob, Count } from '../../../events/schemas/common.ts';
import type { Connection } from './connection.ts';
import { type Shelf, Unreadable } from './shelf.ts';

export const { version } = manifest;

/** What every version of Solvita can read of a message. */
export const Label = Message.extend({ version: z.string() });

const Shelved = z.object({ ref: Blob, bytes: Count.max(2 ** 29) });
const Parcel = Label.extend({
  /** Small blobs travel in the message, and are known by their hashes. */
  texts: z.array(z.string()).default([]),
  shelved: z.array(Shelved).default([]),
  /** Stands for the whole of a message that is itself too large. */
  whole: Shelved.optional(),
}).loose();

export type Texts = Map<BlobRef, string>;

export function decode<Value>(schema: z.ZodType<Value>, data: Uint8Array): Value | undefined {
  try {
    return schema.parse(JSON.parse(Buffer.from(data).toString()));
  } catch {
    return undefined;
  }
}

function validated<Value>(what: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Unreadable(`${what} is malformed: ${reason}`);
  }
}

/** Puts a message on the wire with the blobs that its reader needs, and takes it off again. */
export class Parcels {
  constructor(
    private readonly connection: Connection,
    private readonly shelf: Shelf,
  ) {}

  async pack(message: Message, blobs: Texts, signal: AbortSignal): Promise<string> {
    const { run, id } = message;
    const limit = await this.connection.persist(async () => this.connection.nc.info?.max_payload ?? 0, signal);
    const texts: string[] = [];
    const shelved: z.infer<typeof Shelved>[] = [];
    for (const [ref, text] of blobs) {
      if (text.length <= limit / 8) texts.push(text);
      else shelved.push(await this.shelf.put(run, ref, text, signal));
    }
    const parcel = JSON.stringify({ version, ...message, texts, shelved });
    // Headers count towards the limit, and a stored message is read back in base64.
    if (Buffer.byteLength(parcel) <= limit / 2) return parcel;
    return JSON.stringify({ version, run, id, whole: await this.shelf.put(run, blobRefOf(parcel), parcel, signal) });
  }

  async unpack<Value extends Message>(
    schema: z.ZodType<Value>,
    data: Uint8Array,
    signal: AbortSignal,
  ): Promise<{ message: Value; blobs: Texts }> {
    const json: unknown = validated('A message', () => JSON.parse(Buffer.from(data).toString()));
    const { run, id, version: theirs } = validated('A message', () => Label.parse(json));
    const what = `The message for "${id}"`;
    if (theirs !== version)
      throw new Unreadable(
        `${what} comes from Solvita ${theirs}, and its reader is Solvita ${version}. Run one version on all hosts.`,
      );
    const parcel = validated(what, () => Parcel.parse(json));
    if (parcel.whole) return this.unpack(schema, Buffer.from(await this.shelf.get(run, parcel.whole, signal)), signal);

    const message = validated(what, () => schema.parse(parcel));
    const blobs: Texts = new Map(parcel.texts.map((text) => [blobRefOf(text), text]));
    for (const shelved of parcel.shelved) blobs.set(shelved.ref, await this.shelf.get(run, shelved, signal));
    return { message, blobs };
  }
}
