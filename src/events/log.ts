import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { waitForLock } from 'fs-native-extensions';
import { Fault, messageOf } from '../errors.ts';
import type { Entry, Logged } from './event.ts';
import { decodeLine, encodeLine, firstHash, hashOfLine, isChained, peekLine } from './line.ts';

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
  }
  return 0;
}

/** The append-only, hash-chained log. Writers take a kernel lock; readers take none and stop at the last whole line. */
export class EventLog {
  private turn: Promise<unknown> = Promise.resolve();

  constructor(readonly path: string) {}

  /** Visits the events after `from`, until `visit` returns false, and gives the place reached. The chain is checked for every line. */
  read(from: Cursor, visit: (event: Logged, before: Cursor) => boolean | void, wanted?: Filter): Cursor {
    let cursor = from;
    for (const bytes of this.lines(from.offset)) {
      const line = bytes.toString();
      const before = cursor;
      if (!isChained(line, before.hash)) throw new LogDamage(this.path, before, 'the line does not match its hash');
      cursor = { offset: before.offset + bytes.length + 1, seq: before.seq + 1, hash: hashOfLine(line) };
      if (wanted) {
        const { type = '', run } = peekLine(line);
        if (!wanted(type, run)) continue;
      }
      if (visit(this.decode(line, before), before) === false) break;
    }
    return cursor;
  }

  /** Whether a place saved earlier is still a place in this log. */
  holds(cursor: Cursor): boolean {
    if (cursor.offset === 0) return true;
    if (!fs.existsSync(this.path)) return false;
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
    // Waiting for the lock holds a thread of Node's small pool, so this process's appends queue here first.
    const appended = this.turn.then(() => this.appendLocked(entries));
    this.turn = appended.catch(() => undefined);
    return appended;
  }

  private async appendLocked(entries: Entry[] | (() => Entry[])): Promise<Cursor> {
    fs.mkdirSync(dirname(this.path), { recursive: true });
    const fd = fs.openSync(this.path, 'a+');
    try {
      await waitForLock(fd);
      const head = this.head(fd);
      const time = new Date().toISOString();
      let { seq, hash } = head;
      let text = '';
      for (const entry of typeof entries === 'function' ? entries() : entries) {
        const line = encodeLine(entry, ++seq, time, hash);
        hash = hashOfLine(line);
        text += `${line}\n`;
      }
      if (text !== '') this.write(fd, text, head);
      return head;
    } finally {
      fs.closeSync(fd);
    }
  }

  private write(fd: number, text: string, head: Cursor): void {
    try {
      fs.appendFileSync(fd, text);
      fs.fdatasyncSync(fd);
    } catch (error) {
      throw new Fault(`Cannot append to ${this.path}: ${messageOf(error)}`, { cause: error });
    }
    if (head.offset > 0) return;
    const folder = fs.openSync(dirname(this.path), 'r');
    fs.fsyncSync(folder);
    fs.closeSync(folder);
  }

  /** The end of the log, after moving a torn last line to a file beside it. */
  private head(fd: number): Cursor {
    const { size } = fs.fstatSync(fd);
    const offset = lineStart(fd, size);
    if (offset < size) {
      fs.appendFileSync(`${this.path}.torn`, Buffer.concat([readAt(fd, offset, size - offset), Buffer.of(newline)]), {
        flush: true,
      });
      fs.ftruncateSync(fd, offset);
    }
    if (offset === 0) return start;
    const lastStart = lineStart(fd, offset - 1);
    const line = readAt(fd, lastStart, offset - 1 - lastStart).toString();
    const previousHash =
      lastStart === 0 ? firstHash : hashOfLine(readAt(fd, Math.max(0, lastStart - 80), 79).toString());
    // Only a reading from the start can name the damaged line.
    if (!isChained(line, previousHash))
      return this.read(
        start,
        () => true,
        () => false,
      );
    return { offset, seq: Number(/\d+/.exec(line)), hash: hashOfLine(line) };
  }

  private decode(line: string, before: Cursor): Logged {
    try {
      return decodeLine(line);
    } catch (error) {
      throw new LogDamage(this.path, before, messageOf(error));
    }
  }

  private *lines(from: number): Generator<Buffer> {
    if (!fs.existsSync(this.path)) return;
    const fd = fs.openSync(this.path, 'r');
    try {
      // An unfinished line is read again from its start, because a writer may replace a torn one meanwhile.
      for (let offset = from, length = chunkBytes; ;) {
        const chunk = readAt(fd, offset, Math.min(length, Math.max(0, fs.fstatSync(fd).size - offset)));
        let begin = 0;
        for (let end; (end = chunk.indexOf(newline, begin)) >= 0; begin = end + 1) yield chunk.subarray(begin, end);
        if (chunk.length < length) return;
        offset += begin;
        length = begin === 0 ? length * 2 : chunkBytes;
      }
    } finally {
      fs.closeSync(fd);
    }
  }
}
