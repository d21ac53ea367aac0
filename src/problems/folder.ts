import { realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import { maxBytes, maxNesting } from './files/limits.ts';
import { isFolder, namesIn } from './files/paths.ts';
import { readText } from './files/text.ts';
import type { Allowance } from './files/zip.ts';
import type { Candidate } from './reading.ts';
import { isStatementName } from './statement/beside.ts';

/** What led to a path: the folders above it, and what the archive around it may still unpack. */
export interface Trail {
  folders: string[];
  allowance?: Allowance;
}

const recordFile = /\.((jsonl?|ndjson|ya?ml)(\.gz)?|parquet|zip)$/i;
const otherFile = /^(dataset_infos?|dataset_dict|state|package|package-lock|tsconfig)\.json$/;

/** The reader of a folder that is one problem, if it is. */
function packageReader(folder: string, names: string[]): Candidate['read'] | undefined {
  const has = (...wanted: string[]): boolean => wanted.some((name) => names.includes(name));
  if (has('problem.xml')) return async (reading) => (await import('./packages/polygon.ts')).readPolygonPackage(reading);
  if (has('question.txt') && has('input_output.json', 'metadata.json')) {
    return async (reading) => (await import('./records/apps.ts')).readAppsFolder(reading);
  }
  const isCanonical = has('problem.yaml') && /^statement:/m.test(readText(join(folder, 'problem.yaml'), maxBytes.yaml));
  const isIcpc = has('problem.yaml', 'domjudge-problem.ini')
    ? has('data', 'problem_statement', 'statement')
    : has('problem_statement');
  return isIcpc && !isCanonical
    ? async (reading) => (await import('./packages/icpc.ts')).readIcpcPackage(reading)
    : undefined;
}

/** A folder is a package, or holds one file named `problem` or `statement`, or is a set of all that it holds. */
export async function* inFolder(
  folder: string,
  find: (path: string, trail: Trail) => AsyncIterable<Candidate>,
  trail: Trail,
): AsyncIterable<Candidate> {
  const real = realpathSync.native(folder);
  if (trail.folders.includes(real)) throw new UsageError('a loop of symbolic links');
  if (trail.folders.length > maxNesting.folders)
    throw new UsageError(`folders are nested deeper than ${maxNesting.folders}`);
  const names = namesIn(folder);
  const read = packageReader(folder, names);
  if (read) return yield { where: folder, folder, name: basename(resolve(folder)), read };
  const isProblemFile = (name: string): boolean =>
    isStatementName(name) || (recordFile.test(name) && !otherFile.test(name));
  const main = names.filter((name) => /^(problem|statement)\.(?!jsonl|zip)\w+$/i.test(name) && isProblemFile(name));
  const only = main.find((name) => recordFile.test(name)) ?? main[0];
  for (const name of only === undefined ? names : [only]) {
    const path = join(folder, name);
    // A browser saves a page's pictures and frames in `NAME_files`.
    if (isFolder(path) ? !name.endsWith('_files') : isProblemFile(name))
      yield* find(path, { ...trail, folders: [...trail.folders, real] });
  }
}
