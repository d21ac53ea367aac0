import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { tryLock, waitForLock } from 'fs-native-extensions';
import { Fault, messageOf } from '../errors.ts';
import { syncFolder } from './blobs.ts';
import type { Entry, Logged } from './event.ts';
import { chainedHash, decodeLine, encodeLine, firstHash, mostLineBytes, peekLine, tooLong } from './line.ts';

/** A place in the log: just after event `seq`. */
export interface Cursor {
  offset: number;
  seq: number;
  hash: string;
}

export const start: Cursor = { offset: 0, seq: 0, hash: firstHash };

/** Decides by type and run whether a line is worth parsing. */
export type Filter = (type: string, run: string | undefined) => boolean;

export class LogDamage extends Fault {
  constructor(path: string, before: Cursor, reason: string) {
    super(`${path} cannot be read at line ${before.seq + 1} (byte ${before.offset}): ${reason}.`);
  }
}

interface Append {
  entries: Entry[] | (() => Entry[]);
  resolve(before: Cursor): void;
  reject(error: unknown): void;
}

const newline = 0x0a;
const chunkBytes = 1 << 18;

function readAt(fd: number, offset: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, fs.readSync(fd, buffer, 0, length, offset));
}

/** The offset at which the line that holds byte `end - 1` starts; `end` itself if that byte ends a line. */
function lineStart(fd: number, end: number): number {
  for (let high = end; high > 0; high -= 4096) {
    const low = Math.max(0, high - 4096);
    const found = readAt(fd, low, high - low).lastIndexOf(newline);
    if (found >= 0) return low + found + 1;
    // An overlong line matches no hash, wherever it starts.
    if (end - low > mostLineBytes) return low;
  }
  return 0;
}

/** The place after the last whole line, found from the end. Absent if that line is damaged. */
function lastPlace(fd: number, size: number): Cursor | undefined {
  const offset = lineStart(fd, size);
  if (offset === 0) return start;
  const lastStart = lineStart(fd, offset - 1);
  const line = readAt(fd, lastStart, offset - 1 - lastStart);
  const hashStart = Math.max(0, lastStart - firstHash.length - '"}\n'.length);
  const hash = chainedHash(line, lastStart === 0 ? firstHash : readAt(fd, hashStart, firstHash.length).toString());
  return hash === undefined ? undefined : { offset, seq: Number(/\d+/.exec(line.toString('latin1', 0, 32))), hash };
}

/** The append-only, hash-chained log. Writers take a kernel lock; readers take none and stop at the last whole line. */
export class EventLog {
  private readonly waiting: Append[] = [];
  private isWriting = false;

  constructor(readonly path: string) {}

  /** Visits the events after `from`, until `visit` returns false, and gives the place reached. The chain is checked for every line. */
  read(from: Cursor, visit: (event: Logged, before: Cursor, line: Buffer) => boolean | void, wanted?: Filter): Cursor {
    let cursor = from;
    for (const { line, isWhole } of this.lines(from.offset)) {
      const before = cursor;
      if (line.length > mostLineBytes) throw new LogDamage(this.path, before, tooLong);
      if (!isWhole) {
        // A kill leaves the start of a line, never all of it with something else in place of its line break.
        if (chainedHash(line.subarray(0, -1), before.hash))
          throw new LogDamage(this.path, before, 'its line break has been changed');
        break;
      }
      const hash = chainedHash(line, before.hash);
      if (!hash) throw new LogDamage(this.path, before, 'the line does not match its hash');
      cursor = { offset: before.offset + line.length + 1, seq: before.seq + 1, hash };
      const event = this.decode(line, before, wanted);
      if (event && visit(event, before, line) === false) break;
    }
    return cursor;
  }

  /** In bytes. An absent log is an empty one. */
  size(): number {
    return fs.statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Whether a place saved earlier is still a place in this log. */
  holds(cursor: Cursor): boolean {
    if (cursor.offset === 0) return true;
    if (this.size() < cursor.offset) return false;
    const ending = `${cursor.hash}"}\n`;
    const fd = fs.openSync(this.path, 'r');
    try {
      return readAt(fd, cursor.offset - ending.length, ending.length).toString() === ending;
    } finally {
      fs.closeSync(fd);
    }
  }

  /**
   * Appends and syncs, and gives the place just before the new events. A function is called under the lock, so it can catch up on the log and decide
   * with the certainty that nothing comes between its reading and its events.
   */
  append(entries: Entry[] | (() => Entry[])): Promise<Cursor> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ entries, resolve, reject });
      if (!this.isWriting) void this.writeWaiting();
    });
  }

  /** Appends that arrive together share one lock and one sync. Each sees the events of those before it. */
  private async writeWaiting(): Promise<void> {
    this.isWriting = true;
    while (this.waiting.length > 0) {
      await setImmediate();
      const batch = this.waiting.splice(0);
      await this.writeLocked(batch).catch((error: unknown) => {
        const reason = `Cannot append to ${this.path}: ${messageOf(error)}`;
        const fault = error instanceof Fault ? error : new Fault(reason, { cause: error });
        for (const append of batch) append.reject(fault);
      });
    }
    this.isWriting = false;
  }

  private async writeLocked(batch: Append[]): Promise<void> {
    fs.mkdirSync(dirname(this.path), { recursive: true });
    const fd = fs.openSync(this.path, 'a+');
    try {
      if (!tryLock(fd)) await waitForLock(fd);
      const first = this.head(fd);
      let head = first;
      const written: [Append, Cursor][] = [];
      for (const append of batch) {
        const lines = this.encode(append, head);
        if (!lines) continue;
        fs.appendFileSync(fd, lines.text);
        written.push([append, head]);
        head = lines.end;
      }
      if (head.seq > first.seq) fs.fdatasyncSync(fd);
      if (first.seq === 0) await syncFolder(dirname(this.path));
      for (const [append, before] of written) append.resolve(before);
    } finally {
      fs.closeSync(fd);
    }
  }

  /** An append that cannot be encoded fails alone. */
  private encode(append: Append, head: Cursor): { text: string; end: Cursor } | undefined {
    try {
      const time = new Date().toISOString();
      let { seq, hash } = head;
      let text = '';
      for (const entry of typeof append.entries === 'function' ? append.entries() : append.entries) {
        const line = encodeLine(entry, ++seq, time, hash);
        hash = line.hash;
        text += `${line.text}\n`;
      }
      return { text, end: { offset: head.offset + Buffer.byteLength(text), seq, hash } };
    } catch (error) {
      append.reject(error);
      return undefined;
    }
  }

  /** The end of the log, after moving a torn last line to a file beside it. */
  private head(fd: number): Cursor {
    const { size } = fs.fstatSync(fd);
    const last = lastPlace(fd, size);
    if (last?.offset === size) return last;
    // Only a reading from the start can name a damaged line.
    const end = this.read(
      last ?? start,
      () => true,
      () => false,
    );
    const tail = readAt(fd, end.offset, size - end.offset);
    if (chainedHash(tail, end.hash)) {
      // The event is whole, and it may have been an editor that dropped its line break.
      fs.appendFileSync(fd, '\n');
      return this.head(fd);
    }
    fs.appendFileSync(`${this.path}.torn`, Buffer.concat([tail, Buffer.of(newline)]), { flush: true });
    fs.ftruncateSync(fd, end.offset);
    return end;
  }

  private decode(line: Buffer, before: Cursor, wanted?: Filter): Logged | undefined {
    try {
      if (!wanted) return decodeLine(line);
      const { type, run } = peekLine(line);
      return wanted(type, run) ? decodeLine(line) : undefined;
    } catch (error) {
      throw new LogDamage(this.path, before, messageOf(error));
    }
  }

  /** Only the last may be unfinished. */
  private *lines(from: number): Generator<{ line: Buffer; isWhole: boolean }> {
    if (this.size() <= from) return;
    const fd = fs.openSync(this.path, 'r');
    try {
      // An unfinished line is read again from its start, because a writer may replace a torn one meanwhile.
      for (let offset = from, length = chunkBytes; ;) {
        const chunk = readAt(fd, offset, Math.min(length, Math.max(0, fs.fstatSync(fd).size - offset)));
        let begin = 0;
        for (let end; (end = chunk.indexOf(newline, begin)) >= 0; begin = end + 1)
          yield { line: chunk.subarray(begin, end), isWhole: true };
        if (chunk.length < length || chunk.length - begin > mostLineBytes) {
          if (begin < chunk.length) yield { line: chunk.subarray(begin), isWhole: false };
          return;
        }
        offset += begin;
        length = begin === 0 ? length * 2 : chunkBytes;
      }
    } finally {
      fs.closeSync(fd);
    }
  }
}
