import type * as z from 'zod';
import { UsageError } from '../errors.ts';
import type { Problem } from './problem.ts';

export interface ReadOptions {
  /** Picks one problem from a set. */
  id?: string;
  /** Replace what the file says. */
  timeLimitMs?: number;
  memoryLimitMb?: number;
  /** For formats that give a limit as a bare number. */
  timeUnit?: 'ms' | 's';
  memoryUnit?: 'B' | 'KB' | 'MB';
  /** Told what was inferred or left out; each remark once per set. */
  onNote?: (text: string) => void;
  /** Takes each bad record. Without it, the first one throws. */
  onBad?: (error: UsageError) => void;
}

/** What a format's reader is given besides its data. */
export interface Reading {
  /** The folder that paths are relative to. */
  folder: string;
  options: ReadOptions;
  note: (text: string) => void;
}

/** What a format's reader gives. The rest has defaults, and tags are still in the source's words. */
export type Draft = Partial<Problem> & { statement: string; format: string };

/** A problem that has been found but not read, so that a bad one does not end its set. */
export interface Candidate {
  /** The file, and the line or row. */
  where: string;
  folder: string;
  /** The id, unless the problem has its own. */
  name: string;
  read: (reading: Reading) => Draft | Promise<Draft>;
}

type Issue = z.core.$ZodIssue;

/** Of the alternatives of a union, the one that got furthest says best what is wrong. */
function deepest(issue: Issue): Issue {
  if (issue.code !== 'invalid_union') return issue;
  const [inner] = issue.errors
    .flatMap((issues) => issues.slice(0, 1).map(deepest))
    .sort((a, b) => b.path.length - a.path.length);
  return inner?.path.length ? { ...inner, path: [...issue.path, ...inner.path] } : issue;
}

/** The value as the schema types it, or an error that names the field. */
export function parseFields<T>(schema: z.ZodType<T>, value: unknown, ...under: string[]): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = deepest(result.error.issues[0]!);
  const field = [...under, ...path]
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index > 0 ? '.' : ''}${String(key)}`))
    .join('');
  const cause = message.replace('Invalid input: ', '').replace(/(.*), received undefined/, 'missing; $1');
  throw new UsageError(field ? `field ${field}: ${cause}` : cause);
}

/** An error met while reading, as one that says where. Faults of the machine and of our own code pass unchanged. */
export function located(where: string, error: unknown): unknown {
  if (error instanceof UsageError) {
    const isLocated = [':', '/'].some((next) => error.message.startsWith(where + next));
    return isLocated ? error : new UsageError(`${where}: ${error.message}`);
  }
  const { code = '', path = where } = error as NodeJS.ErrnoException;
  const cause = fileErrors[code];
  if (cause === undefined) return error;
  return new UsageError(path === where ? `${where}: ${cause}` : `${where}: ${path}: ${cause}`);
}

const fileErrors: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'a folder, where a file is needed',
  ELOOP: 'a loop of symbolic links',
  ENAMETOOLONG: 'the name is too long',
  ERR_INVALID_ARG_VALUE: 'a path holds a NUL character',
  Z_DATA_ERROR: 'the compressed data is damaged',
  Z_BUF_ERROR: 'the compressed data is cut short',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'the text is not valid Unicode; save it as UTF-8',
};

export function at<T>(where: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw located(where, error);
  }
}
