import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Problem } from '../problems/problem.ts';
import type { Entry, ReadOptions } from '../problems/read.ts';
import { megabytesOf, millisecondsOf } from '../problems/units.ts';
import { notice } from './output.ts';

export interface ProblemOptions extends Pick<ReadOptions, 'id' | 'timeUnit' | 'memoryUnit'> {
  /** In milliseconds. */
  timeLimit?: number;
  /** In megabytes. */
  memoryLimit?: number;
  checker?: string;
  interactor?: string;
  spec?: string;
  validator?: string;
  companion?: string;
  /** Gives no notes, for a set that has been read before. */
  quiet?: boolean;
}

function withUnit(
  convert: (amount: number, unit: string) => number | undefined,
  examples: string,
): (text: string) => number {
  return (text) => {
    const [, amount, unit = ''] = /^(\d*\.?\d+) ?([a-z]+)$/i.exec(text.trim()) ?? [];
    const value = convert(Number(amount), unit);
    if (!value) throw new InvalidArgumentError(`Expected an amount with its unit, such as ${examples}.`);
    return value;
  };
}

const helpGroup = 'Problem options:';

export function withProblemOptions(command: Command): Command {
  const options = [
    new Option('--id <id>', 'take only this problem of a set'),
    new Option('--time-limit <time>', 'replace the time limit: 2s, 500ms').argParser(
      withUnit(millisecondsOf, '2s or 500ms'),
    ),
    new Option('--memory-limit <size>', 'replace the memory limit: 256MB, 1GB').argParser(
      withUnit(megabytesOf, '256MB or 1GB'),
    ),
    new Option('--checker <file>', 'a testlib or ICPC checker'),
    new Option('--interactor <file>', 'a testlib or ICPC interactor'),
    new Option('--spec <file>', 'an input spec, in YAML or JSON'),
    new Option('--validator <file>', 'a program that checks what the spec cannot say'),
    new Option('--companion <file>', "Competitive Companion's payload, for limits and samples"),
  ];
  for (const option of options) command.addOption(option.helpGroup(helpGroup));
  return withUnitOptions(command);
}

export function withUnitOptions(command: Command): Command {
  const time = new Option('--time-unit <unit>', 'the unit of time limits that have none').choices(['ms', 's']);
  const memory = new Option('--memory-unit <unit>', 'the unit of memory limits that have none').choices([
    'B',
    'KB',
    'MB',
  ]);
  return command.addOption(time.helpGroup(helpGroup)).addOption(memory.helpGroup(helpGroup));
}

/** The options for reading, and the fields that the flags replace in each problem. */
async function prepare(options: ProblemOptions): Promise<[ReadOptions, (problem: Problem) => Problem]> {
  const { id, timeUnit, memoryUnit, checker, interactor, spec, validator, companion } = options;
  const { readSupplement, supplemented } = await import('../problems/supplement.ts');
  const supplement = await readSupplement({ checker, interactor, spec, validator, companion });
  const reading: ReadOptions = {
    id,
    timeUnit,
    memoryUnit,
    timeLimitMs: options.timeLimit ?? supplement.timeLimitMs,
    memoryLimitMb: options.memoryLimit ?? supplement.memoryLimitMb,
    onNote: options.quiet ? undefined : (text) => notice(`note: ${text}`),
  };
  return [reading, (problem) => supplemented(problem, supplement)];
}

export async function problemFrom(path: string, options: ProblemOptions): Promise<Problem> {
  const { readProblem } = await import('../problems/read.ts');
  const [reading, supplemented] = await prepare(options);
  return supplemented(await readProblem(path, reading));
}

type OnBad = ReadOptions['onBad'];

/** As `setFrom`, with each problem's place and format. */
export async function* entriesFrom(paths: string[], options: ProblemOptions, onBad?: OnBad): AsyncIterable<Entry> {
  const { readEntries } = await import('../problems/read.ts');
  const [reading, supplemented] = await prepare(options);
  for await (const entry of readEntries(paths, { ...reading, onBad })) {
    entry.problem = supplemented(entry.problem);
    yield entry;
  }
}

/** The problems of all paths, streamed, with unique ids. Without `onBad`, a bad record throws. */
export async function* setFrom(paths: string[], options: ProblemOptions, onBad?: OnBad): AsyncIterable<Problem> {
  for await (const { problem } of entriesFrom(paths, options, onBad)) yield problem;
}
