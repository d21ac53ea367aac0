import { UsageError } from '../errors.ts';

export const mebibyte = 2 ** 20;

/** Debug output beyond this is an output-limit verdict. */
export const stderrLimit = 8 * mebibyte;

/** A byte limit that is left out is not set. */
export interface JobLimits {
  cpuMs: number;
  /** Time spent neither running nor waiting for a core or the disk. */
  sleepMs: number;
  residentBytes: number;
  fileBytes: number;
  stackBytes?: number;
  addressBytes?: number;
  /** The largest single allocation. A larger one ends the job with SIGSYS. */
  blockBytes?: number;
}

/**
 * A file is named by its absolute path, or by `pathOf` if it is the workspace's.
 * `pipes` stands for both stdin and stdout, joined to the other job of the request.
 */
export type JobFile = { read: string } | { write: string } | 'pipes';

/** One confined process. It can reach nothing that is not listed here. */
export interface Job {
  command: string[];
  env: string[];
  folder: string;
  /** Its descriptors, from 0. */
  files: JobFile[];
  readable: string[];
  writable?: string[];
  maySpawn?: boolean;
  /** Whether it can read its own folder in /proc. */
  seesItself?: boolean;
  limits: JobLimits;
}

export interface Outcome {
  exitCode?: number;
  signal?: number;
  /** Why the launcher killed it. */
  stopped?: 'cpu' | 'sleep' | 'memory' | 'stderr' | 'threads';
  cpuMs: number;
  memoryKb: number;
  stdoutBytes: number;
  stderrBytes: number;
  /** 1 for the job that ended first. */
  order: number;
}

const maxArguments = 400;

function fileField(file: JobFile): string {
  if (file === 'pipes') return 'p';
  return 'read' in file ? `i${file.read}` : `o${file.write}`;
}

function fieldsOf(job: Job): string[] {
  if (job.command.length > maxArguments) throw new UsageError(`A program takes at most ${maxArguments} arguments.`);
  const { cpuMs, sleepMs, residentBytes, fileBytes, stackBytes = 0, addressBytes = 0, blockBytes = 0 } = job.limits;
  const limits = [cpuMs, sleepMs, residentBytes, stderrLimit, fileBytes, stackBytes, addressBytes, blockBytes];
  return [
    `j${limits.map((limit) => Math.min(Math.ceil(limit), Number.MAX_SAFE_INTEGER)).join(' ')}`,
    `d${job.folder}`,
    ...job.command.map((argument) => `a${argument}`),
    ...job.env.map((variable) => `e${variable}`),
    ...job.files.map(fileField),
    ...job.readable.map((path) => `r${path}`),
    ...(job.writable ?? []).map((path) => `w${path}`),
    ...(job.maySpawn ? ['s'] : []),
    ...(job.seesItself ? ['m'] : []),
  ];
}

/** The request that native/launcher.c reads. */
export function encodeRequest(jobs: Job[]): string {
  const fields = jobs.flatMap(fieldsOf);
  if (fields.some((field) => field.includes('\0')))
    throw new UsageError('An argument or a path cannot hold a NUL character.');
  return `${fields.join('\0')}\0\0`;
}
