import { type Command, InvalidArgumentError } from 'commander';
import type { Role } from '../../events/schemas/common.ts';
import type { Selection } from '../../lab/batch/roster.ts';
import { positiveInteger, repeated } from '../command.ts';
import { type ProblemOptions, withProblemOptions } from '../problem-options.ts';
import { type LoopFlags, type TeamFlags, withLoopOptions, withTeamOptions } from '../solving/options.ts';

export interface BatchFlags extends TeamFlags, LoopFlags, ProblemOptions, Selection {
  jobs?: number;
  name?: string;
  skipBad?: boolean;
  output?: string[];

  reward?: 'difference' | 'absolute';
  again?: boolean;
  checkpoint?: string;
  checkpointEvery?: number;

  singlePass?: boolean;
  untrained?: boolean;
  trained?: Role[];
  problemTokens?: number;
  problemMinutes?: number;
  contest?: number;
  round?: number;

  submissions?: number;
}

export const defaultJobs = 4;
const mostJobs = 256;

export function jobCount(text: string): number {
  if (positiveInteger(text) > mostJobs) throw new InvalidArgumentError(`Expected at most ${mostJobs}.`);
  return Number(text);
}

/** A name that can be typed again as an argument, and is not the word that already has a meaning in its place. */
export function labelOtherThan(reserved: string): (text: string) => string {
  return (text) => {
    if (/^[\p{L}\p{N}][\p{L}\p{N}._+=-]{0,63}$/u.test(text) && text !== reserved) return text;
    throw new InvalidArgumentError(`Expected up to 64 letters, digits and ._+=-, other than "${reserved}".`);
  };
}

export function withExportOption(command: Command): Command {
  return command.option(
    '-o, --output <file>',
    "save the results as .jsonl, .csv or .md, or a contest's as .json for `rating`; may be repeated",
    repeated,
  );
}

/** The options of every command that takes a set through many runs. */
export function withBatchOptions(command: Command): Command {
  withExportOption(command)
    .argument('<set...>', 'problems or sets, in any known format')
    .option('-j, --jobs <n>', `how many problems are at work at once (default: ${defaultJobs})`, jobCount)
    .option('--name <name>', 'what to call it in `report`, `compare` and `resume`', labelOtherThan('last'))
    .option('--limit <n>', 'take only the first n problems', positiveInteger)
    .option('--sample <n>', 'take n problems from all over the set, the same ones every time', positiveInteger)
    .option('--skip-bad', 'leave out bad records instead of failing');
  return withLoopOptions(withTeamOptions(withProblemOptions(command)));
}
