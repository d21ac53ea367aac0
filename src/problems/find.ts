import { basename, dirname, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import { parsePiece, splitLines, splitObjects } from './files/json.ts';
import { maxBytes } from './files/limits.ts';
import { isFolder } from './files/paths.ts';
import { asUtf8, collect, openBytes, type Peeked } from './files/stream.ts';
import { decoderFor, unixLines } from './files/text.ts';
import { type Candidate, located } from './reading.ts';
import { readRecord } from './records/record.ts';

/** A file, as messages and ids name it. */
interface Origin {
  path: string;
  where: string;
  folder: string;
  name: string;
  /** In lower case, and without `.gz`. */
  extension: string;
}

function originOf(path: string): Origin {
  if (path === '-') return { path, where: 'stdin', folder: '.', name: 'stdin', extension: '' };
  const [, stem = '', extension = ''] = /^(.*?)(?:\.(\w+))??(?:\.gz)?$/is.exec(basename(path))!;
  const folder = dirname(path);
  const name = /^(problem|statement)$/i.test(stem) ? basename(resolve(folder)) : stem;
  return { path, where: path, folder, name, extension: extension.toLowerCase() };
}

function recordAt({ where, folder, name }: Origin, place: string, index: number, value: () => unknown): Candidate {
  return {
    where: `${where}${place}`,
    folder,
    name: index === 0 ? name : `${name}-${index + 1}`,
    read: (reading) => readRecord(value(), reading),
  };
}

async function* jsonRecords(origin: Origin, { head, chunks }: Peeked): AsyncIterable<Candidate> {
  const start = head.toString('latin1');
  const isSpread = /^\s*(\[|\{[ \t\r]*\n)/.test(start);
  const hasLines = /^(jsonl|ndjson)$/.test(origin.extension) || /^\s*\{.*\}\s*\n\{/.test(start);
  let index = 0;
  for await (const piece of hasLines && !isSpread ? splitLines(chunks) : splitObjects(chunks)) {
    yield recordAt(origin, `:${piece.line}`, index++, () => parsePiece(piece));
  }
}

async function wholeText({ chunks }: Peeked, limit: number): Promise<string> {
  const bytes = await collect(chunks, limit, 'the text');
  return unixLines(decoderFor(bytes).decode(bytes));
}

async function* yamlRecords(origin: Origin, text: Peeked): AsyncIterable<Candidate> {
  const { parseYaml } = await import('./files/yaml.ts');
  let index = 0;
  for (const { value, lines } of parseYaml(await wholeText(text, maxBytes.yaml))) {
    const records: unknown[] = Array.isArray(value) ? value : value === null ? [] : [value];
    for (const [item, record] of records.entries()) yield recordAt(origin, `:${lines[item]}`, index++, () => record);
  }
}

function kindOf({ extension }: Origin, head: Buffer): 'json' | 'yaml' | 'page' | 'statement' {
  const start = head.toString('latin1', 0, 4096);
  if (/^(json|jsonl|ndjson)$/.test(extension) || (!/^ya?ml$/.test(extension) && /^\s*(\[\s*)?\{\s*"/.test(start)))
    return 'json';
  if (/^ya?ml$/.test(extension) || (extension !== 'md' && /^(- |  )?statement:/m.test(start))) return 'yaml';
  return /^x?html?$/.test(extension) || /^\s*<(!doctype html|html|!--|div|head|body)/i.test(start)
    ? 'page'
    : 'statement';
}

async function* inFile(origin: Origin): AsyncIterable<Candidate> {
  const bytes = await openBytes(origin.path);
  if (bytes.head.toString('latin1', 0, 5) === '%PDF-')
    throw new UsageError('a PDF is not read; paste its text in a file');
  const text = await asUtf8(bytes);
  const kind = kindOf(origin, text.head);
  if (kind === 'json') yield* jsonRecords(origin, text);
  else if (kind === 'yaml') yield* yamlRecords(origin, text);
  else {
    const { readStatement } = await import('./statement/statement.ts');
    const statement = await wholeText(text, maxBytes.statement);
    yield { ...origin, read: (reading) => readStatement(statement, reading) };
  }
}

/** Every problem at a path, recognised by its shape. What cannot be opened or split is one bad candidate. */
export async function* findProblems(path: string): AsyncIterable<Candidate> {
  const origin = originOf(path);
  try {
    if (path !== '-' && isFolder(path)) {
      const { inFolder } = await import('./folder.ts');
      yield* inFolder(path, findProblems);
    } else yield* inFile(origin);
  } catch (error) {
    yield { ...origin, read: () => Promise.reject(located(origin.where, error)) };
  }
}
