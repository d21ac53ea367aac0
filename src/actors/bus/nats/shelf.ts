import { LRUCache } from 'lru-cache';
import { ErrorCode, nanos, NatsError, type ObjectStore } from 'nats';
import pLimit from 'p-limit';
import { Fault, messageOf } from '../../../errors.ts';
import { type BlobRef, blobRefOf } from '../../../events/blobs.ts';
import { unless } from '../../../unless.ts';
import { type Connection, requestMs } from './connection.ts';
import { apiErrors, isApiError, keepMs, token } from './layout.ts';

/** The package sends all of an object at once, under one timeout, and pings queue behind it. So objects stay small. */
const partBytes = 1 << 20;
const cacheBytes = 128 << 20;
const prefix = 'solvita-';

/** A message that no retry will make readable. */
export class Unreadable extends Fault {}

/** Where a large value lies in the object store. */
export interface Shelved {
  ref: BlobRef;
  bytes: number;
}

function partsOf({ ref, bytes }: Shelved): string[] {
  return Array.from({ length: Math.ceil(bytes / partBytes) }, (_, index) => `${ref}/${index}`);
}

/** A read has no timeout of its own, and never ends if a chunk is gone. */
async function readObject(store: ObjectStore, name: string): Promise<Uint8Array[] | undefined> {
  const object = await store.get(name);
  if (!object) return undefined;
  object.error.catch(() => undefined);
  const reader = object.data.getReader();
  const chunks: Uint8Array[] = [];
  try {
    for (let next; !(next = await unless(AbortSignal.timeout(requestMs), reader.read())).done;) chunks.push(next.value);
    return chunks;
  } catch {
    reader.cancel().catch(() => undefined);
    throw NatsError.errorForCode(ErrorCode.Timeout);
  }
}

/** Values too large for a message. Each run that has any gets a bucket of the object store, which goes when the run ends. */
export class Shelf {
  private readonly cache = new LRUCache<BlobRef, string>({
    maxSize: cacheBytes,
    sizeCalculation: ({ length }) => length + 1,
  });
  /** One upload at a time, so that a second task with the same test finds it there. */
  private readonly uploading = pLimit(1);

  constructor(private readonly connection: Connection) {}

  async put(run: string, ref: BlobRef, text: string, signal: AbortSignal): Promise<Shelved> {
    this.cache.set(ref, text);
    const shelved = { ref, bytes: Buffer.byteLength(text) };
    let bytes: Buffer | undefined;
    for (const [index, name] of partsOf(shelved).entries()) {
      const upload = async (): Promise<void> => {
        const store = await this.bucket(run);
        const there = await store.info(name);
        if (there && !there.deleted) return;
        bytes ??= Buffer.from(text);
        await store.putBlob({ name }, bytes.subarray(index * partBytes, (index + 1) * partBytes));
      };
      await this.connection.persist((link) => this.uploading(() => unless(link, upload())), signal);
    }
    return shelved;
  }

  async get(run: string, shelved: Shelved, signal: AbortSignal): Promise<string> {
    const { ref } = shelved;
    const cached = this.cache.get(ref);
    if (cached !== undefined) return cached;
    const { epoch } = this.connection;
    try {
      const text = await this.download(run, shelved, signal);
      this.cache.set(ref, text);
      return text;
    } catch (error) {
      // After a restart of the server, the task comes again with whatever was lost.
      if (signal.aborted || epoch !== this.connection.epoch) throw error;
      // Left there, a damaged object would never be sent afresh.
      await Promise.allSettled(partsOf(shelved).map(async (name) => (await this.bucket(run)).delete(name)));
      throw new Unreadable(messageOf(error));
    }
  }

  async clear(run: string): Promise<void> {
    await this.connection.manager.streams.delete(`OBJ_${prefix}${token(run)}`).catch((error: unknown) => {
      if (!isApiError(error, apiErrors.noStream)) throw error;
    });
  }

  /** Removes the buckets of runs that were never finished, once all that they held has expired. */
  async sweep(): Promise<void> {
    const { streams } = this.connection.manager;
    for await (const { config, state, created } of streams.list()) {
      const isStale = state.messages === 0 && nanos(Date.now() - Date.parse(created)) > config.max_age;
      if (config.name.startsWith(`OBJ_${prefix}`) && isStale) await streams.delete(config.name);
    }
  }

  private async download(run: string, shelved: Shelved, signal: AbortSignal): Promise<string> {
    const chunks: Uint8Array[] = [];
    for (const name of partsOf(shelved)) {
      const part = await this.connection.persist(async () => readObject(await this.bucket(run), name), signal);
      if (!part) throw new Fault(`Blob ${shelved.ref} is missing from the object store.`);
      chunks.push(...part);
    }
    const bytes = Buffer.concat(chunks);
    if (blobRefOf(bytes) !== shelved.ref) throw new Fault(`Blob ${shelved.ref} has been changed in the object store.`);
    return bytes.toString();
  }

  private bucket(run: string): Promise<ObjectStore> {
    return this.connection.js.views.os(`${prefix}${token(run)}`, { ttl: nanos(keepMs) });
  }
}
