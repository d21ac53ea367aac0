import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { UsageError } from '../../errors.ts';
import type { Data } from '../problem.ts';
import { maxBytes, megabyte } from './limits.ts';
import { asUtf8, type Chunks, openBytes } from './stream.ts';
import { readText, testText } from './text.ts';

function ends(path: string, size: number): { head: Buffer; tail: Buffer } {
  const [head, tail] = [Buffer.alloc(Math.min(size, 1024)), Buffer.alloc(Math.min(size, 2))];
  const file = openSync(path, 'r');
  try {
    readSync(file, head, 0, head.length, 0);
    readSync(file, tail, 0, tail.length, size - tail.length);
  } finally {
    closeSync(file);
  }
  return { head, tail };
}

async function cleanCopy(path: string): Promise<string> {
  const { spooled } = await import('./scratch.ts');
  async function* withoutReturns(): Chunks {
    for await (const chunk of (await asUtf8(await openBytes(path))).chunks) {
      yield Buffer.from(chunk.toString('latin1').replaceAll('\r', ''), 'latin1');
    }
  }
  return spooled(withoutReturns());
}

/** A test's file, left on disk to be streamed. One saved on Windows is cleaned, or a program would read its marks. */
export async function testFile(path: string): Promise<Data> {
  const stats = statSync(path);
  if (!stats.isFile()) throw new UsageError(`${path} is not a file`);
  const { head, tail } = ends(path, stats.size);
  const hasMark = /^(efbbbf|fffe|feff)/.test(head.toString('hex', 0, 3));
  const isWindows = hasMark || head.includes('\r') || tail.includes('\r');
  if (stats.size > megabyte) return { path: isWindows ? await cleanCopy(path) : path };
  if (!isWindows && (stats.size === 0 || tail.at(-1) === 10)) return { path };
  return hasMark || isUtf8(readFileSync(path)) ? testText(readText(path)) : { path };
}

export function textOf(data: Data, limit: number = maxBytes.record): string {
  return typeof data === 'string' ? data : readText(data.path, limit);
}
