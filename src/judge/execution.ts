import { constants } from 'node:os';
import { Fault } from '../errors.ts';
import type { Limits } from '../problems/problem.ts';
import { excerptOfBytes } from './bytes.ts';
import { type Job, type JobFile, mebibyte, type Outcome, stderrLimit } from './job.ts';
import type { Program } from './program.ts';
import type { Workspace, MemoryFile } from './workspace.ts';

export type Status = 'OK' | 'TLE' | 'MLE' | 'RE' | 'OLE';

export interface Execution {
  status: Status;
  /** Why it did not end well: the signal, the exit code or the limit that was passed. */
  message: string;
  exitCode?: number;
  /** A name, such as SIGSEGV. */
  signal?: string;
  cpuMs: number;
  memoryKb: number;
  stdout: string;
  /** Both ends of it. */
  stderr: string;
}

export type Ending = Omit<Execution, 'stdout'>;

export interface RunLimits extends Limits {
  outputBytes: number;
  /** When to kill the program, as a multiple of its time limit. */
  overtime?: number;
}

export const defaultOutputBytes = 64 * mebibyte;
const stderrExcerptBytes = 4000;

const sanitizerEnv = [
  'ASAN_OPTIONS=detect_leaks=0:print_legend=0:quarantine_size_mb=32:handle_abort=1',
  'UBSAN_OPTIONS=print_stacktrace=0',
];
const failedAllocation =
  /\bstd::bad_alloc\b|^MemoryError\b|AddressSanitizer: (out.of.memory|allocat|requested allocation)/m;

const signalMeanings: Record<string, string> = {
  SIGSEGV: 'invalid memory access',
  SIGABRT: 'aborted: a failed assertion or an uncaught exception',
  SIGFPE: 'integer division by zero, or its overflow',
  SIGILL: 'illegal instruction, often a missing return',
};

/** A sanitized build is unoptimised and watches every access, which is not the program's fault. */
function allowed(program: Program, limits: RunLimits): RunLimits {
  if (program.build !== 'sanitized' || program.source.language === 'python3') return limits;
  return { ...limits, timeMs: limits.timeMs * 5, memoryMb: limits.memoryMb * 3 + 256 };
}

export function jobOf(program: Program, args: string[], files: JobFile[], wanted: RunLimits): Job {
  const limits = allowed(program, wanted);
  const sanitized = limits !== wanted;
  const memoryBytes = limits.memoryMb * mebibyte;
  return {
    command: [...program.command, ...args],
    env: sanitized ? sanitizerEnv : [],
    folder: program.folder,
    files,
    readable: [...program.readable, '/dev/urandom'],
    writable: ['/dev/null'],
    seesItself: sanitized,
    limits: {
      cpuMs: limits.timeMs * (limits.overtime ?? 1),
      sleepMs: limits.timeMs + 1000,
      residentBytes: memoryBytes,
      stackBytes: memoryBytes,
      fileBytes: Math.max(limits.outputBytes, stderrLimit) + 1,
      // A sanitizer reserves terabytes. Others may reserve more than they touch: a vector doubles, a thread has a stack.
      ...(sanitized ? {} : { blockBytes: 2 * memoryBytes, addressBytes: 16 * memoryBytes + 1024 * mebibyte }),
    },
  };
}

function signalName(signal: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `signal ${signal}`;
}

function classify(outcome: Outcome, limits: RunLimits, stderr: string, signal?: string): [Status, string] {
  const { stopped, exitCode } = outcome;
  if (outcome.stdoutBytes > limits.outputBytes || signal === 'SIGXFSZ')
    return ['OLE', `printed more than ${Math.round(limits.outputBytes / mebibyte)} MiB`];
  if (outcome.stderrBytes > stderrLimit) return ['OLE', `printed more than ${stderrLimit / mebibyte} MiB to stderr`];
  if (stopped === 'memory' || outcome.memoryKb > limits.memoryMb * 1024)
    return ['MLE', `used more than ${limits.memoryMb} MB, its stack included`];
  if (signal === 'SIGSYS' || (exitCode !== 0 && failedAllocation.test(stderr)))
    return ['MLE', `asked for more than ${limits.memoryMb} MB`];
  if (stopped === 'cpu' || outcome.cpuMs > limits.timeMs) return ['TLE', `ran for more than ${limits.timeMs} ms`];
  if (stopped === 'sleep') return ['TLE', 'slept or waited for input past the time limit'];
  // The sandbox refuses a program this signal, so it came from outside.
  if (signal === 'SIGKILL' && !stopped)
    throw new Fault('The host killed a program within its limits. Is it out of memory?');
  if (stopped === 'threads') return ['RE', 'started too many threads'];
  if (signal !== undefined) return ['RE', signal in signalMeanings ? `${signal} (${signalMeanings[signal]})` : signal];
  return exitCode === 0 ? ['OK', ''] : ['RE', `exit code ${exitCode}`];
}

/** A sanitizer's report without its memory dump, and without paths that differ from machine to machine. */
function tidied(stderr: string, program: Program): string {
  return stderr
    .replace(/^Shadow bytes around the buggy address:[^]*/m, '')
    .replaceAll('/proc/self/cwd/', '')
    .replaceAll(`${program.folder}/`, '');
}

export function endingOf(
  program: Program,
  outcome: Outcome,
  limits: RunLimits,
  workspace: Workspace,
  stderrFile: MemoryFile = 'stderr',
): Ending {
  const { exitCode, cpuMs, memoryKb, stderrBytes } = outcome;
  const stderr = stderrBytes === 0 ? '' : excerptOfBytes(workspace.bytes(stderrFile, stderrBytes), stderrExcerptBytes);
  const signal = outcome.signal === undefined ? undefined : signalName(outcome.signal);
  const [status, message] = classify(outcome, allowed(program, limits), stderr, signal);
  return { status, message, exitCode, signal, cpuMs, memoryKb, stderr: tidied(stderr, program) };
}

/** The ending of a program whose global variables alone are over the limit. It need not be started. */
export function oversized(program: Program, limits: RunLimits): Ending | undefined {
  if (program.staticBytes <= allowed(program, limits).memoryMb * mebibyte) return undefined;
  const message = `its global variables take ${Math.ceil(program.staticBytes / mebibyte)} MB, of ${limits.memoryMb} MB`;
  return { status: 'MLE', message, cpuMs: 0, memoryKb: Math.ceil(program.staticBytes / 1024), stderr: '' };
}
