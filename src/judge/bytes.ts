import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { messageOf, UsageError } from '../errors.ts';
import type { Data } from '../problems/problem.ts';

export const windowBytes = 1 << 16;

/** Bytes of any number, read a piece at a time. */
export interface Bytes {
  readonly size: number;
  /** Shorter than `length` at the end. `space` may be used for the result, which spares a long scan its garbage. */
  read(offset: number, length: number, space?: Buffer): Buffer;
}

/** Space for `read`, where the bytes take more than one window. */
export function windowFor(bytes: Bytes): Buffer | undefined {
  return bytes.size > windowBytes ? Buffer.allocUnsafe(windowBytes) : undefined;
}

export function bytesOf(content: string | Buffer): Bytes {
  const buffer = typeof content === 'string' ? Buffer.from(content) : content;
  return { size: buffer.length, read: (offset, length) => buffer.subarray(offset, offset + length) };
}

export function bytesOfDescriptor(fd: number, size: number): Bytes {
  const read = (offset: number, length: number, space?: Buffer): Buffer => {
    const wanted = Math.max(0, Math.min(length, size - offset));
    const buffer = space ?? Buffer.allocUnsafe(wanted);
    return buffer.subarray(0, wanted && readSync(fd, buffer, 0, wanted, offset));
  };
  return size <= windowBytes ? bytesOf(read(0, size)) : { size, read };
}

export function withBytes<Result>(data: Data, use: (bytes: Bytes) => Result): Result {
  if (typeof data === 'string') return use(bytesOf(data));
  const fd = openSync(data.path, 'r');
  try {
    return use(bytesOfDescriptor(fd, fstatSync(fd).size));
  } finally {
    closeSync(fd);
  }
}

export function sizeOf(data: Data): number {
  if (typeof data === 'string') return Buffer.byteLength(data);
  try {
    return statSync(data.path).size;
  } catch (error) {
    throw new UsageError(`Cannot read the test file ${data.path}: ${messageOf(error)}`, { cause: error });
  }
}

/** Both ends of the bytes as text, without reading what lies between. */
export function excerptOfBytes(bytes: Bytes, limit: number): string {
  if (bytes.size <= limit) return bytes.read(0, limit).toString();
  const head = Math.ceil(limit * 0.75);
  const tail = bytes.read(bytes.size - (limit - head), limit - head).toString();
  return `${bytes.read(0, head).toString()} …[${bytes.size - limit} bytes left out]… ${tail}`;
}
