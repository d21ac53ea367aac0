import { join } from 'node:path';
import type { ReadOptions } from '../../src/problems/read.ts';
import { type Entry, readEntries } from '../../src/problems/read.ts';
import { canonicalOf } from '../../src/problems/write.ts';
import { tempFolder } from '../support/folders.ts';

export type Files = Record<string, string | Uint8Array>;

/** All that is read at `path` among the files, with tests as text, and the notes and bad records met on the way. */
export async function readAll(files: Files, path = Object.keys(files)[0]!, options: ReadOptions = {}) {
  const folder = tempFolder(files);
  const [entries, notes, bad] = [[] as Entry[], [] as string[], [] as string[]];
  const local = (text: string) => text.replaceAll(`${folder}/`, '');
  const reading: ReadOptions = {
    onNote: (text) => notes.push(local(text)),
    onBad: ({ message }) => bad.push(local(message)),
    ...options,
  };
  for await (const entry of readEntries([join(folder, path)], reading)) entries.push(entry);
  return { problems: entries.map(({ problem }) => canonicalOf(problem)), format: entries[0]?.format, notes, bad };
}

/** The one problem there, or the error of the first bad record. */
export async function readOne(...args: Parameters<typeof readAll>) {
  const { problems, bad, ...rest } = await readAll(...args);
  if (bad.length > 0 || problems.length !== 1) throw new Error(bad[0] ?? `${problems.length} problems`);
  return { problem: problems[0]!, ...rest };
}

export const readRecord = (record: object, options?: ReadOptions) =>
  readOne({ 'a.json': JSON.stringify(record) }, 'a.json', options);

export const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const pair = (input: string, output: string) => ({ input, output });

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

/** The ways in which editors save one text. */
export const savedForms: Record<string, (text: string) => string | Uint8Array> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a byte order mark': (text) => `\ufeff${text}`,
  'UTF-16 LE and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'no final line end': (text) => text.replace(/\n$/, ''),
};

/** A protocol 4 pickle of one string. */
export function pickled(text: string) {
  const bytes = Buffer.from(text);
  const [frame, length] = [Buffer.alloc(8), Buffer.alloc(4)];
  frame.writeUInt32LE(bytes.length + 7);
  length.writeUInt32LE(bytes.length);
  return Buffer.concat([Buffer.of(0x80, 4, 0x95), frame, Buffer.from('X'), length, bytes, Buffer.of(0x94, 0x2e)]);
}
