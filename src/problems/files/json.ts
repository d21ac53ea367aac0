import { isAscii } from 'node:buffer';
import { messageOf, UsageError } from '../../errors.ts';
import { at } from '../reading.ts';
import { maxBytes, tooLarge } from './limits.ts';
import type { Chunks } from './stream.ts';
import { readText } from './text.ts';

/** The bytes of one JSON value, and the line on which it starts. */
export interface Piece {
  bytes: Buffer;
  line: number;
}

const [newline, space, quote, comma, backslash] = [10, 32, 34, 44, 92];
const [openList, closeList, openObject, closeObject] = [91, 93, 123, 125];

/** The start of a record that spans chunks. */
class Pending {
  private parts: Buffer[] = [];
  private size = 0;

  add(part: Buffer, line: number): void {
    this.size += part.length;
    if (this.size > maxBytes.record) throw tooLarge(`the record on line ${line}`, maxBytes.record);
    this.parts.push(part);
  }

  finish(last: Buffer, line: number): Piece {
    if (this.parts.length === 0) return { bytes: last, line };
    this.add(last, line);
    const bytes = Buffer.concat(this.parts);
    [this.parts, this.size] = [[], 0];
    return { bytes, line };
  }
}

const isBlank = ({ bytes }: Piece): boolean => bytes.every((byte) => byte <= space);

/** JSON Lines. A damaged line spoils only itself. */
export async function* splitLines(chunks: Chunks): AsyncIterable<Piece> {
  const pending = new Pending();
  let line = 1;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(newline); end >= 0; end = chunk.indexOf(newline, start)) {
      const piece = pending.finish(chunk.subarray(start, end), line++);
      if (!isBlank(piece)) yield piece;
      start = end + 1;
    }
    pending.add(chunk.subarray(start), line);
  }
  const last = pending.finish(Buffer.alloc(0), line);
  if (!isBlank(last)) yield last;
}

/** Finds objects that stand alone, one after another, or in one list, by counting brackets outside strings. */
class ObjectScanner {
  private readonly pending = new Pending();
  private state = { depth: 0, inString: false, escaped: false, line: 1 };
  private startLine = 1;
  private inList = false;

  scan(chunk: Buffer): Piece[] {
    const pieces: Piece[] = [];
    let { depth, inString, escaped, line } = this.state;
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index]!;
      if (byte === newline) line++;
      if (inString) {
        inString = escaped || byte !== quote;
        escaped = !escaped && byte === backslash;
      } else if (depth > 0) {
        if (byte === quote) inString = true;
        else if (byte === openObject) depth++;
        else if (byte === closeObject && --depth === 0) {
          pieces.push(this.pending.finish(chunk.subarray(start, index + 1), this.startLine));
        }
      } else if (byte === openObject) [depth, start, this.startLine] = [1, index, line];
      else if (byte === (this.inList ? closeList : openList)) this.inList = !this.inList;
      else if (byte > space && byte !== comma) throw new UsageError(`line ${line}: expected a JSON object`);
    }
    if (depth > 0) this.pending.add(chunk.subarray(start), this.startLine);
    this.state = { depth, inString, escaped, line };
    return pieces;
  }

  /** An object that was never closed, which the parser will describe. */
  end(): Piece[] {
    if (this.state.depth > 0) return [this.pending.finish(Buffer.alloc(0), this.startLine)];
    if (this.inList) throw new UsageError(`line ${this.state.line}: the list is cut short`);
    return [];
  }
}

export async function* splitObjects(chunks: Chunks): AsyncIterable<Piece> {
  const scanner = new ObjectScanner();
  for await (const chunk of chunks) yield* scanner.scan(chunk);
  yield* scanner.end();
}

/** `firstLine` is that of the text in its file. */
export function parseJson(text: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [cause, position] = messageOf(error)
      .replace(/\s+/g, ' ')
      .split(/(?: in JSON)? at position (\d+)/);
    const breaks = text.slice(0, Number(position ?? 0)).split('\n').length - 1;
    throw new UsageError(`not valid JSON${breaks > 0 ? ` on line ${firstLine + breaks}` : ''}: ${cause}`);
  }
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function parsePiece({ bytes, line }: Piece): unknown {
  return parseJson(isAscii(bytes) ? bytes.toString('latin1') : utf8.decode(bytes), line);
}

export function readJson(path: string): unknown {
  return at(path, () => parseJson(readText(path)));
}
