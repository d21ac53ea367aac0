import { accessSync, constants, createWriteStream, openSync, realpathSync, rmSync, statSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { onExit } from 'signal-exit';
import { UsageError } from '../errors.ts';
import { maxBytes, megabyte, tooLarge } from './files/limits.ts';
import { isFile, isFolder, isInside } from './files/paths.ts';
import { textOf } from './files/test-file.ts';
import type { Data, Problem } from './problem.ts';
import { at, located } from './reading.ts';

type Problems = AsyncIterable<Problem> | Iterable<Problem>;

const sizeOf = (data: Data): number => (typeof data === 'string' ? data.length : statSync(data.path).size);

/** The problem with its tests as text, so that it stands alone as JSON and reads back the same. */
export function canonicalOf(problem: Problem): Problem {
  if (problem.tests.length === 0) return problem;
  return at(problem.id, () => {
    const size = problem.tests.reduce((sum, test) => sum + sizeOf(test.input) + sizeOf(test.output), 0);
    // JSON may double the size, by escaping line ends.
    if (size > maxBytes.record / 2) throw tooLarge('the text of its tests', maxBytes.record / 2);
    const tests = problem.tests.map((test) => ({ ...test, input: textOf(test.input), output: textOf(test.output) }));
    return { ...problem, tests };
  });
}

async function* jsonLines(problems: Problems): AsyncIterable<string> {
  for await (const problem of problems) yield `${JSON.stringify(canonicalOf(problem))}\n`;
}

/** One problem as an object, and any other number as a list. */
async function* json(problems: Problems): AsyncIterable<string> {
  let held = '';
  let count = 0;
  for await (const problem of problems) {
    if (count++ > 0) yield `${count === 2 ? '[\n' : ''}${held},\n`;
    held = JSON.stringify(canonicalOf(problem), undefined, 2);
  }
  yield count === 0 ? '[]\n' : `${held}${count > 1 ? '\n]' : ''}\n`;
}

async function* yaml(problems: Problems): AsyncIterable<string> {
  const { Document, visit } = await import('yaml');
  let size = 0;
  for await (const problem of problems) {
    const document = new Document(canonicalOf(problem), { aliasDuplicateObjects: false });
    visit(document, {
      Scalar(_, scalar) {
        // As a block, text that starts with blanks may lose them.
        if (typeof scalar.value === 'string' && /^\s/.test(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
      },
    });
    const text = `---\n${document.toString({ lineWidth: 0, doubleQuotedAsJSON: true })}`;
    // A larger file could not be read back.
    if ((size += Buffer.byteLength(text)) > maxBytes.yaml) throw tooLarge('as YAML, the set', maxBytes.yaml);
    yield text;
  }
}

/** Joins small pieces, since each write has a fixed cost. */
async function* batched(pieces: AsyncIterable<string>): AsyncIterable<Buffer> {
  let batch = Buffer.alloc(0);
  let size = 0;
  for await (const piece of pieces) {
    // UTF-8 takes at most three bytes for each unit of a string.
    if (size + 3 * piece.length > batch.length) {
      if (size > 0) yield batch.subarray(0, size);
      [batch, size] = [Buffer.allocUnsafe(Math.max(megabyte, Buffer.byteLength(piece))), 0];
    }
    size += batch.write(piece, size);
  }
  yield batch.subarray(0, size);
}

export async function writeStdout(pieces: AsyncIterable<string>): Promise<void> {
  for await (const bytes of batched(pieces)) {
    // A reader such as `head` may leave early.
    if (await new Promise((resolve) => process.stdout.write(bytes, resolve))) return;
  }
}

const writers = new Map([
  ['jsonl', jsonLines],
  ['ndjson', jsonLines],
  ['json', json],
  ['yaml', yaml],
  ['yml', yaml],
]);

function formOf(path: string): { writer: typeof jsonLines; gzip: boolean } {
  const [, extension = '', gzip] = /\.(\w+?)(\.gz)?$/.exec(path.toLowerCase()) ?? [];
  const writer = writers.get(extension);
  if (!writer) throw new UsageError(`${path}: end the name in .jsonl, .json or .yaml, with .gz after it to compress`);
  return { writer, gzip: gzip !== undefined };
}

/** Refuses, before any work, an output that cannot be written or that would replace an input. */
export function checkOutput(path: string, inputs: string[]): void {
  formOf(path);
  at(dirname(path), () => accessSync(dirname(path), constants.W_OK));
  const holdsOutput = (input: string): boolean =>
    isFolder(input) ? isInside(input, path) : isFile(input) && realpathSync(input) === realpathSync(path);
  if (isFile(path) && inputs.some(holdsOutput)) throw new UsageError(`${path} is also an input; write to another file`);
}

/** Streams problems to a file in the form that its name asks for, or to stdout (`-`) as JSON Lines. All or nothing. */
export async function writeSet(path: string, problems: Problems): Promise<void> {
  if (path === '-') return writeStdout(jsonLines(problems));
  const { writer, gzip } = formOf(path);
  const temporary = `${path}.${process.pid}.part`;
  const discard = (): void => rmSync(temporary, { force: true });
  const forget = onExit(discard);
  try {
    const file = createWriteStream('', { fd: openSync(temporary, 'w'), highWaterMark: 1 << 22 });
    const bytes = batched(writer(problems));
    await (gzip ? pipeline(bytes, createGzip({ chunkSize: 1 << 18 }), file) : pipeline(bytes, file));
    await rename(temporary, path);
  } catch (error) {
    throw error instanceof UsageError ? error : located(path, Object.assign(error as Error, { path }));
  } finally {
    forget();
    if (isFile(temporary)) discard();
  }
}
