import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Fault, messageOf } from '../errors.ts';

export type BlobRef = `sha256:${string}`;

export function blobRefOf(text: string | Uint8Array): BlobRef {
  return `sha256:${createHash('sha256').update(text).digest('hex')}`;
}

/** Large values by hash. An actor on another host gets another implementation. */
export interface Blobs {
  put(text: string): Promise<BlobRef>;
  get(ref: BlobRef): Promise<string>;
}

// Only creating and syncing wait for the disk. The other calls take less time than handing them to a thread would.
const [open, fsync] = [promisify(fs.open), promisify(fs.fsync)];

/** Makes a new name in the folder durable. */
export async function syncFolder(path: string): Promise<void> {
  const fd = fs.openSync(path, 'r');
  await fsync(fd).finally(() => fs.closeSync(fd));
}

async function writeAndSync(path: string, content: string | Uint8Array): Promise<void> {
  const fd = await open(path, 'w');
  try {
    fs.writeFileSync(fd, content);
    await fsync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** Writes a file whole or not at all, and durably. */
export async function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const temporary = `${path}.${randomUUID()}.tmp`;
  const madeFolder = fs.mkdirSync(dirname(path), { recursive: true });
  if (madeFolder) await syncFolder(dirname(madeFolder));
  try {
    await writeAndSync(temporary, content);
    fs.renameSync(temporary, path);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
  await syncFolder(dirname(path));
}

export class FileBlobs implements Blobs {
  /** A blob exists a moment before it is durable, so a second writer waits for the first. */
  private readonly writing = new Map<BlobRef, Promise<void>>();

  constructor(private readonly folder: string) {}

  path(ref: BlobRef): string {
    const hex = ref.slice('sha256:'.length);
    return join(this.folder, hex.slice(0, 2), hex.slice(2));
  }

  async put(text: string): Promise<BlobRef> {
    const ref = blobRefOf(text);
    if (!this.writing.has(ref) && !fs.existsSync(this.path(ref))) this.writing.set(ref, this.write(ref, text));
    await this.writing.get(ref);
    return ref;
  }

  async get(ref: BlobRef): Promise<string> {
    return this.read(ref);
  }

  read(ref: BlobRef): string {
    const path = this.path(ref);
    if (!fs.existsSync(path)) throw new Fault(`Blob ${ref} is missing from ${path}.`);
    const bytes = fs.readFileSync(path);
    if (blobRefOf(bytes) !== ref) throw new Fault(`Blob ${ref} at ${path} has been changed.`);
    return bytes.toString();
  }

  private async write(ref: BlobRef, text: string): Promise<void> {
    try {
      await writeAtomically(this.path(ref), text);
    } catch (error) {
      throw new Fault(`Cannot store a blob in ${this.folder}: ${messageOf(error)}`, { cause: error });
    } finally {
      this.writing.delete(ref);
    }
  }
}
