import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../errors.ts';

export const exitCodes = { yes: 0, no: 1, usage: 2, fault: 3, stopped: 4 } as const;

export interface CommonOptions {
  home?: string;
  json?: boolean;
  verbose?: boolean;
}

/** A command with the options that all share. Its action imports what it needs, so that start-up loads nothing else. */
export function command(name: string, summary: string, ...examples: [string, ...string[]]): Command {
  return new Command(name)
    .description(summary)
    .option('--home <dir>', 'where the log is kept (default: $SOLVITA_HOME, or ~/.solvita)')
    .option('--json', 'print one JSON document on stdout')
    .option('--verbose', 'print diagnostics on stderr')
    .addHelpText('after', `\nExample:\n${examples.map((example) => `  solvita ${example}`).join('\n')}`);
}

export function homePath(options: CommonOptions): string {
  // An unset variable in a script must not make the working folder a home.
  if (options.home === '') throw new UsageError('--home needs the name of a folder.');
  const path = resolve(options.home ?? (process.env.SOLVITA_HOME || join(homedir(), '.solvita')));
  if (statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`The home ${path} is a file, not a folder.`);
  return path;
}

function numberParser(expected: string, accepts: (value: number) => boolean): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (!Number.isFinite(value) || !accepts(value)) throw new InvalidArgumentError(`Expected ${expected}.`);
    return value;
  };
}

export const positiveNumber = numberParser('a number above 0', (value) => value > 0);
export const nonNegativeNumber = numberParser('a number, 0 or more', (value) => value >= 0);
export const positiveInteger = numberParser(
  'a whole number above 0',
  (value) => Number.isSafeInteger(value) && value > 0,
);
export const wholeNumber = numberParser(
  'a whole number, 0 or more',
  (value) => Number.isSafeInteger(value) && value >= 0,
);
export const share = numberParser('a number from 0 to 1', (value) => value >= 0 && value <= 1);

/** The parser of an option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];
