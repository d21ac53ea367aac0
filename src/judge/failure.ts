import type { Data } from '../problems/problem.ts';
import { type Bytes, withBytes } from './bytes.ts';
import type { Difference, Place } from './tokens.ts';

const shownLines = 12;
const contextLines = 3;
const shownColumns = 100;
const readBytes = 1 << 14;

const cut = (line: string): string => (line.length > shownColumns ? `${line.slice(0, shownColumns)}…` : line);
const linesOf = (bytes: Buffer): string[] => bytes.toString().split(/\r?\n/);

/** The first lines, each cut to size. */
function opening(bytes: Bytes): string {
  if (bytes.size === 0) return '(empty)';
  const lines = linesOf(bytes.read(0, readBytes));
  if (lines.at(-1) === '') lines.pop();
  const shown = lines.slice(0, shownLines).map(cut);
  const isWhole = bytes.size <= readBytes && lines.length <= shownLines && lines.every((line) => line === cut(line));
  return [...shown, ...(isWhole ? [] : [`… (${bytes.size} bytes in all)`])].join('\n');
}

/** The lines around a place, with a caret under it. */
export function markedExcerpt(bytes: Bytes, place: Place): string {
  const from = Math.max(0, place.offset - readBytes);
  const before = linesOf(bytes.read(from, place.offset - from));
  const [rest = '', ...after] = linesOf(bytes.read(place.offset, readBytes));
  const start = before.pop() ?? '';
  if (from > 0) before.shift();
  if (after.at(-1) === '') after.pop();
  const above = before.slice(-contextLines);
  const hidden = place.line - 1 - above.length;
  const lead = (start.length > shownColumns / 2 ? `…${start.slice(-shownColumns / 2)}` : start).replaceAll('\t', ' ');
  return [
    ...(hidden > 0 ? [`… (from line ${hidden + 1})`] : []),
    ...above.map(cut),
    cut(lead + rest),
    `${' '.repeat(lead.length)}^${place.offset === bytes.size ? ' (the end)' : ''}`,
    ...after.slice(0, contextLines).map(cut),
    ...(after.length > contextLines ? ['…'] : []),
  ].join('\n');
}

export interface Failure {
  input: Data;
  expected?: Data;
  /** The program's output, or the excerpt of a test's result. */
  output?: Data;
  stderr?: string;
  /** From `compare` or `test`. */
  difference?: Difference & { markedOutput?: string };
}

/** The input, the expected and the actual output, cut to size, with the first difference marked. A `TestResult` can be spread in. */
export function renderFailure({ input, expected, output, stderr, difference }: Failure): string {
  const show = (data?: Data, place?: Place): string | undefined =>
    data === undefined ? undefined : withBytes(data, (bytes) => (place ? markedExcerpt(bytes, place) : opening(bytes)));
  const sections = {
    input: show(input),
    expected: show(expected, difference?.expected),
    output: difference?.markedOutput ?? show(output, difference?.output),
    stderr: show(stderr?.trim() || undefined),
  };
  const rendered = Object.entries(sections).flatMap(([title, text]) =>
    text === undefined ? [] : [`${title}:\n${text.replaceAll(/^/gm, '  ')}`],
  );
  // A round trip through UTF-8 replaces a surrogate pair that a cut has split.
  return Buffer.from(rendered.join('\n')).toString();
}
