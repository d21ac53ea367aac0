import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { decoderFor } from './text.ts';
import { tooLarge } from './limits.ts';

export type Chunks = AsyncIterable<Buffer>;

/** A stream whose first bytes can be looked at before it is read. */
export interface Peeked {
  head: Buffer;
  chunks: Chunks;
}

const chunkBytes = 256 * 1024;
const headBytes = 4096;

async function peek(source: Chunks): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < headBytes) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* chunks(): Chunks {
    yield head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, chunks: chunks() };
}

export interface Opened extends Peeked {
  wasGzip: boolean;
  close: () => void;
}

/** The bytes of a file or of stdin (`-`), unzipped if they are gzip. */
export async function openBytes(path: string): Promise<Opened> {
  const source = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: chunkBytes });
  const close = (): void => void source.destroy();
  const raw = await peek(source);
  if (raw.head[0] !== 0x1f || raw.head[1] !== 0x8b) return { ...raw, wasGzip: false, close };
  const { createGunzip } = await import('node:zlib');
  // The pipeline destroys the last stream with any error, so its reader sees it.
  const unzipped = pipeline(raw.chunks, createGunzip({ chunkSize: chunkBytes }), () => {});
  return { ...(await peek(unzipped)), wasGzip: true, close };
}

/** The same text as UTF-8 with no byte order mark, in which records can be found without decoding. */
export async function asUtf8(bytes: Peeked): Promise<Peeked> {
  const decoder = decoderFor(bytes.head);
  if (decoder.encoding === 'utf-8' && bytes.head[0] !== 0xef) return bytes;
  async function* recoded(): Chunks {
    for await (const chunk of bytes.chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    yield Buffer.from(decoder.decode());
  }
  return peek(recoded());
}

export async function* bounded(chunks: Chunks, limit: number, what: string): Chunks {
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > limit) throw tooLarge(what, limit);
    yield chunk;
  }
}
