import { UsageError } from '../../errors.ts';

export const megabyte = 2 ** 20;

/** Sizes in bytes past which input is refused. Each is well above what published problems need. */
export const maxBytes = {
  /** Just under the longest string that Node can hold. */
  record: 500 * megabyte,
  statement: 4 * megabyte,
  source: 8 * megabyte,
  yaml: 32 * megabyte,
  page: 32 * megabyte,
  archive: 4096 * megabyte,
};

export const maxCount = { yamlTokens: 500_000, tags: 500_000, archiveEntries: 200_000 };

export const maxNesting = { value: 64, markup: 512, folders: 16 };

export function tooLarge(what: string, limit: number): UsageError {
  return new UsageError(`${what} is larger than the limit of ${limit / megabyte} MB`);
}

export function tooDeep(what: string): UsageError {
  return new UsageError(`${what} is nested deeper than ${maxNesting.value} levels`);
}

export function checkStatement(text: string): void {
  if (text.length > maxBytes.statement) throw tooLarge('the statement', maxBytes.statement);
}

/** Refuses a value that recursive code could not walk. */
export function checkNesting(value: unknown, what: string, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= maxNesting.value) throw tooDeep(what);
  for (const inner of Object.values(value)) checkNesting(inner, what, depth + 1);
}
