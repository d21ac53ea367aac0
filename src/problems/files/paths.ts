import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../errors.ts';
import { maxNesting } from './limits.ts';

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** For work that reads its sets more than once. */
export function refusePipes(paths: string[]): void {
  const pipe = paths.find((path) => path === '-' || statSync(path, { throwIfNoEntry: false })?.isFIFO());
  if (pipe === undefined) return;
  throw new UsageError(
    `The set is read more than once, so it cannot come from a pipe. Save it first: solvita convert ${pipe} -o set.jsonl`,
  );
}

export function isInside(root: string, path: string): boolean {
  return relative(realpathSync.native(root), realpathSync.native(path)).split(sep)[0] !== '..';
}

/** A path named by a problem. It may not lead out of the problem's folder, or a download could read the user's files. */
export function inside(root: string, name: string): string {
  const path = resolve(root, name.replaceAll('\\', '/'));
  if (!isInside(root, path)) throw new UsageError(`${relative(root, path)} leads out of the problem's folder`);
  return path;
}

const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, '0'));

/** A folder's entries with 2 before 10, less what editors and archivers leave behind. None if there is no folder. */
export function namesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !/^(\.|__MACOSX$|__pycache__$|node_modules$)/.test(name))
    .map((name) => ({ name, key: padded(name) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ name }) => name);
}

/** Every file under a folder of `root`, as a path from that folder. */
export function filesUnder(root: string, folder: string, above: string[] = []): string[] {
  if (!isFolder(resolve(root, folder))) return [];
  const real = realpathSync.native(inside(root, folder));
  if (above.includes(real)) throw new UsageError(`${folder} is a loop of symbolic links`);
  if (above.length > maxNesting.folders) throw new UsageError(`folders are nested deeper than ${maxNesting.folders}`);
  return namesIn(real).flatMap((name) =>
    isFolder(join(real, name))
      ? filesUnder(root, join(folder, name), [...above, real]).map((inner) => `${name}/${inner}`)
      : [name],
  );
}
