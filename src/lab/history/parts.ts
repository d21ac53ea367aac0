import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Tracks } from '../../projections/history/tracks.ts';

// A part is a file with the rows of one stretch of the log, grouped by track, so that one track costs two reads.
// It starts with three words for each track: where its rows start, their size, and their checksum.

export interface Part {
  file: string;
  tracks: number;
}

export class PartDamage extends Error {}

const entryWords = 3;
const wordBytes = 4;

// The track's number seeds the checksum, so that an entry of zeros does not pass for an empty track.
const checksumOf = (rows: Int32Array, track: number): number => crc32(rows, crc32(String(track))) | 0;

export function writePart(path: string, { numbers, open, openWords }: Tracks): void {
  const words = new Int32Array(numbers.size * entryWords + openWords);
  for (let track = 0, start = numbers.size * entryWords; track < numbers.size; track++) {
    const rows = open[track] ?? [];
    words.set(rows, start);
    words.set([start, rows.length, checksumOf(words.subarray(start, start + rows.length), track)], track * entryWords);
    start += rows.length;
  }
  const temporary = `${path}.${randomUUID()}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporary, words);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export function readRows(path: string, track: number): Int32Array {
  let fd: number | undefined;
  const read = (start: number, length: number): Int32Array => {
    const words = new Int32Array(length);
    readSync((fd ??= openSync(path, 'r')), words, 0, words.byteLength, start * wordBytes);
    return words;
  };
  try {
    const [start = 0, length = 0, checksum] = read(track * entryWords, entryWords);
    const rows = read(start, length);
    if (checksumOf(rows, track) !== checksum) throw new Error('wrong checksum');
    return rows;
  } catch (error) {
    throw new PartDamage(`${path} cannot be read.`, { cause: error });
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
