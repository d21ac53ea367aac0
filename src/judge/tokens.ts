import type { TokenRules } from '../problems/problem.ts';
import { type Bytes, bytesOf, windowBytes, windowFor } from './bytes.ts';

/** Where a token starts. Lines and columns count from 1, columns in bytes. */
export interface Place {
  offset: number;
  line: number;
  column: number;
}

/** The first pair of tokens that do not match. Long tokens are placed at their first unequal byte. */
export interface Difference {
  output: Place;
  expected: Place;
}

export interface Decision {
  accepted: boolean;
  message: string;
  difference?: Difference;
}

export const defaultTolerance = 1e-6;
const longestNumber = 4096;
const shownBytes = 40;
const end = -1;
const newline = 0x0a;
const byteOrderMark = Buffer.from('\ufeff');

const isSpace = (byte: number): boolean => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d);
const isWord = (byte: number): boolean => byte !== end && !isSpace(byte);
const lower = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte);

class Scanner {
  offset = 0;
  private window: Buffer = Buffer.alloc(0);
  private windowStart = 0;

  private readonly space?: Buffer;

  constructor(private readonly bytes: Bytes) {
    this.space = windowFor(bytes);
  }

  peek(): number {
    const index = this.offset - this.windowStart;
    if (index >= 0 && index < this.window.length) return this.window[index] as number;
    if (this.offset >= this.bytes.size) return end;
    this.window = this.bytes.read(this.offset, windowBytes, this.space);
    this.windowStart = this.offset;
    return this.window[0] ?? end;
  }

  skipSpaces(): void {
    while (isSpace(this.peek())) this.offset++;
  }

  /** Reads up to `limit` bytes of the token at `start`. */
  token(start: number, limit: number, encoding: BufferEncoding = 'latin1'): string {
    for (this.offset = start; this.offset - start < limit && isWord(this.peek());) this.offset++;
    if (start < this.windowStart) return this.bytes.read(start, this.offset - start).toString(encoding);
    return this.window.toString(encoding, start - this.windowStart, this.offset - this.windowStart);
  }

  place(offset: number): Place {
    let line = 1;
    let lineStart = 0;
    for (this.offset = 0; this.offset < offset; this.offset++) {
      if (this.peek() !== newline) continue;
      line++;
      lineStart = this.offset + 1;
    }
    return { offset, line, column: offset - lineStart + 1 };
  }
}

const number = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const integer = /^[-+]?\d+$/;

function areClose(output: string, expected: string, rules: TokenRules): boolean {
  if (!number.test(output) || !number.test(expected)) return false;
  const stated = rules.absoluteTolerance !== undefined || rules.relativeTolerance !== undefined;
  // Where real numbers are asked for, the jury's `2` may be a program's `2.000000`.
  if (stated ? integer.test(expected) && integer.test(output) : !expected.includes('.')) return false;
  const [found, wanted] = [Number(output), Number(expected)];
  if (!Number.isFinite(found) || !Number.isFinite(wanted)) return false;
  const absolute = stated ? (rules.absoluteTolerance ?? 0) : defaultTolerance;
  const relative = stated ? (rules.relativeTolerance ?? 0) : defaultTolerance;
  // An error of exactly the tolerance must survive the rounding to binary.
  const rounding = Number.EPSILON * Math.max(Math.abs(found), Math.abs(wanted));
  return Math.abs(found - wanted) <= Math.max(absolute, relative * Math.abs(wanted)) + rounding;
}

function areEquivalent(output: string, expected: string, rules: TokenRules): boolean {
  if (output.length === longestNumber || expected.length === longestNumber) return false;
  if (rules.ignoreCase !== 'none' && /^(yes|no)$/i.test(expected))
    return output.toLowerCase() === expected.toLowerCase();
  return areClose(output, expected, rules);
}

function areIdentical(a: Bytes, b: Bytes): boolean {
  if (a.size !== b.size) return false;
  const [left, right] = [windowFor(a), windowFor(b)];
  for (let offset = 0; offset < a.size; offset += windowBytes)
    if (!a.read(offset, windowBytes, left).equals(b.read(offset, windowBytes, right))) return false;
  return true;
}

function describe(scanner: Scanner, offset: number, isCut: boolean): string {
  const token = scanner.token(offset, shownBytes, 'utf8');
  const next = scanner.peek();
  if (token !== '') return `"${isCut ? '…' : ''}${token}${isWord(next) ? '…' : ''}"`;
  return next === end ? 'the end of the output' : JSON.stringify(String.fromCharCode(next));
}

/** `shared` is the number of bytes on which the two tokens agree. */
function reject(output: Scanner, expected: Scanner, starts: [number, number], shared: number): Decision {
  const skipped = shared < shownBytes ? 0 : shared - shownBytes / 2;
  const wanted = describe(expected, starts[1] + skipped, skipped > 0);
  const found = describe(output, starts[0] + skipped, skipped > 0);
  const marked = skipped > 0 ? shared : 0;
  const places = { output: output.place(starts[0] + marked), expected: expected.place(starts[1] + marked) };
  const message = `line ${places.output.line}, column ${places.output.column}: expected ${wanted}, found ${found}`;
  return { accepted: false, message, difference: places };
}

/** Compares token by token, in constant memory. Line breaks count as any other space, unless `exactSpaces` is set. */
export function compareTokens(
  outputText: Bytes | string,
  expectedText: Bytes | string,
  rules: TokenRules = {},
): Decision {
  const outputBytes = typeof outputText === 'string' ? bytesOf(outputText) : outputText;
  const expectedBytes = typeof expectedText === 'string' ? bytesOf(expectedText) : expectedText;
  if (areIdentical(outputBytes, expectedBytes)) return { accepted: true, message: '' };
  const output = new Scanner(outputBytes);
  const expected = new Scanner(expectedBytes);
  if (expectedBytes.read(0, 3).equals(byteOrderMark)) expected.offset = 3;
  const anyCase = rules.ignoreCase === 'all';

  for (;;) {
    if (rules.exactSpaces) {
      for (; isSpace(expected.peek()) && output.peek() === expected.peek(); expected.offset++) output.offset++;
      if (isSpace(expected.peek()) || isSpace(output.peek()))
        return reject(output, expected, [output.offset, expected.offset], 0);
    }
    output.skipSpaces();
    expected.skipSpaces();
    const outputStart = output.offset;
    const expectedStart = expected.offset;
    let found = output.peek();
    let wanted = expected.peek();
    if (found === end && wanted === end) return { accepted: true, message: '' };
    while (isWord(wanted) && (found === wanted || (anyCase && lower(found) === lower(wanted)))) {
      output.offset++;
      expected.offset++;
      found = output.peek();
      wanted = expected.peek();
    }
    if (!isWord(found) && !isWord(wanted)) continue;
    const shared = output.offset - outputStart;
    if (!areEquivalent(output.token(outputStart, longestNumber), expected.token(expectedStart, longestNumber), rules))
      return reject(output, expected, [outputStart, expectedStart], shared);
  }
}
