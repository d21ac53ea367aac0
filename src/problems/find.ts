import { basename, dirname, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import { parsePiece, splitLines, splitObjects } from './files/json.ts';
import { maxBytes } from './files/limits.ts';
import { isFile, isFolder } from './files/paths.ts';
import { asUtf8, bounded, openBytes, type Opened, type Peeked } from './files/stream.ts';
import { decoderFor, unixLines } from './files/text.ts';
import type { Trail } from './folder.ts';
import { type Candidate, located } from './reading.ts';
import { readRecord } from './records/record.ts';
import { languageOf } from './source.ts';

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
  const parts: Buffer[] = [];
  for await (const chunk of bounded(chunks, limit, 'the text')) parts.push(chunk);
  const bytes = Buffer.concat(parts);
  return unixLines(decoderFor(bytes).decode(bytes));
}

async function* yamlRecords(origin: Origin, text: Peeked): AsyncIterable<Candidate> {
  const { yamlValues } = await import('./files/yaml.ts');
  let index = 0;
  for (const { line, value } of yamlValues(await wholeText(text, maxBytes.yaml))) {
    yield recordAt(origin, `:${line}`, index++, value);
  }
}

function kindOf({ extension }: Origin, head: Buffer): 'json' | 'yaml' | 'statement' {
  if (/^(json|jsonl|ndjson)$/.test(extension)) return 'json';
  if (/^ya?ml$/.test(extension)) return 'yaml';
  const start = head.toString('latin1', 0, 4096);
  // JSON under a comment or in a fence is damaged JSON, and no statement.
  if (/^\s*((\/\/|```).*\s+)?(\[\s*)?\{\s*"/.test(start)) return 'json';
  return extension !== 'md' && /^(- |  )?statement:/m.test(start) ? 'yaml' : 'statement';
}

/** Parquet and zip are read from the end, so what comes through a pipe or gzip is saved first. */
async function seekable({ path }: Origin, bytes: Opened): Promise<string> {
  if (path !== '-' && isFile(path) && !bytes.wasGzip) return path;
  const { spooled } = await import('./files/scratch.ts');
  return spooled(bytes.chunks);
}

async function* parquetRecords(origin: Origin, path: string): AsyncIterable<Candidate> {
  const { parquetRows } = await import('./files/parquet.ts');
  let index = 0;
  for await (const row of parquetRows(path)) yield recordAt(origin, `, row ${index + 1}`, index++, () => row);
}

async function* inArchive(origin: Origin, path: string, trail: Trail): AsyncIterable<Candidate> {
  const { unzip, Allowance } = await import('./files/zip.ts');
  const allowance = trail.allowance ?? new Allowance();
  const root = await unzip(path, origin.name, allowance);
  const renamed = (text: string): string => text.replaceAll(root, origin.where);
  for await (const found of findProblems(root, { ...trail, allowance })) {
    const read: Candidate['read'] = async (reading) => {
      try {
        return await found.read({ ...reading, note: (text) => reading.note(renamed(text)) });
      } catch (cause) {
        const error = located(found.where, cause);
        throw error instanceof UsageError ? new UsageError(renamed(error.message)) : error;
      }
    };
    yield { ...found, where: renamed(found.where), read };
  }
}

async function* inFile(origin: Origin, trail: Trail): AsyncIterable<Candidate> {
  const bytes = await openBytes(origin.path);
  try {
    const magic = bytes.head.toString('latin1', 0, 64);
    if (magic.startsWith('PK\x03\x04')) return yield* inArchive(origin, await seekable(origin, bytes), trail);
    if (magic.startsWith('PAR1')) return yield* parquetRecords(origin, await seekable(origin, bytes));
    if (magic.startsWith('%PDF-')) throw new UsageError('a PDF is not read; paste its text in a file');
    if (magic.startsWith('version https://git-lfs')) throw new UsageError('a Git LFS pointer; run git lfs pull');
    if (languageOf(origin.path)) throw new UsageError('a program, where a problem is expected');
    const text = await asUtf8(bytes);
    const kind = kindOf(origin, text.head);
    if (kind === 'json') return yield* jsonRecords(origin, text);
    if (kind === 'yaml') return yield* yamlRecords(origin, text);
    const { readStatementFile } = await import('./statement/statement-file.ts');
    const statement = await wholeText(text, maxBytes.page);
    yield { ...origin, read: (reading) => readStatementFile(statement, origin.path, reading) };
  } finally {
    bytes.close();
  }
}

/** Every problem at a path, recognised by its shape. What cannot be opened or split is one bad candidate. */
export async function* findProblems(path: string, trail: Trail = { folders: [] }): AsyncIterable<Candidate> {
  const origin = originOf(path);
  try {
    if (path !== '-' && isFolder(path)) yield* (await import('./folder.ts')).inFolder(path, findProblems, trail);
    else yield* inFile(origin, trail);
  } catch (error) {
    yield { ...origin, read: () => Promise.reject(located(origin.where, error)) };
  }
}
