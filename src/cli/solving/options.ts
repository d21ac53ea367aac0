import type { Command } from 'commander';
import type { Budget } from '../../actors/coordinator/budget.ts';
import type { LoopSettings } from '../../events/loop-settings.ts';
import type { PolicyName } from '../../projections/networks/policies.ts';
import { type BusFlags, withBusOptions } from '../bus-options.ts';
import { type CommonOptions, positiveInteger, positiveNumber, share, wholeNumber } from '../command.ts';
import { networksOption, policyOption } from '../learning-options.ts';
import { type ModelFlags, withModelOptions } from '../model-options.ts';
import { type ProblemOptions, withProblemOptions } from '../problem-options.ts';

export interface TeamFlags extends CommonOptions, ModelFlags, BusFlags, Budget {
  policy?: PolicyName;
  networks?: string;
}

export interface RunFlags extends Omit<TeamFlags, 'model'>, ProblemOptions {
  /** A model's name, or false after --no-model. */
  model?: string | false;
  seed?: number;
}

export interface GivenFlags extends RunFlags {
  reference?: string;
}

export type LoopFlags = Partial<Pick<LoopSettings, 'repairs' | 'hackRounds' | 'tau' | 'patches'>> & { seed?: number };

/** The options of every command that puts the actors to work. */
export function withTeamOptions(command: Command): Command {
  return withBusOptions(withModelOptions(command))
    .optionsGroup('Limits (reaching one stops the work so that it can resume):')
    .option('--max-tokens <n>', 'start no call after this many tokens', positiveInteger)
    .option('--max-cost <amount>', 'start no call after this cost, at the prices that you give', positiveNumber)
    .option('--max-minutes <n>', 'stop after this much time at work', positiveNumber)
    .optionsGroup('Options:')
    .addOption(policyOption())
    .addOption(networksOption());
}

/** The options of the commands that work on the user's own programs, and can do without a model. */
export function withGivenOptions(command: Command): Command {
  command
    .option('--reference <file>', 'a program whose answers are trusted, such as a brute force')
    .option('--seed <n>', 'for generated inputs (default: random)', wholeNumber);
  // It must follow --model, or commander would make "true" the model's default name.
  return withTeamOptions(withProblemOptions(command)).option(
    '--no-model',
    'work from the input spec alone; needs no key',
  );
}

export function withLoopOptions(command: Command): Command {
  return command
    .optionsGroup('The loop:')
    .option('--repairs <n>', 'the most repairs (default: 8)', wholeNumber)
    .option('--no-patches', 'repair by rewriting only')
    .option('--hack-rounds <n>', 'the most Hacker rounds (default: 3)', wholeNumber)
    .option('--tau <share>', 'the share of its target that a suite must certify (default: 0.9)', share)
    .option('--seed <n>', 'for draws and generated inputs (default: random)', wholeNumber)
    .optionsGroup('Options:');
}

export function loopSettingsOf({ repairs, hackRounds, tau, patches }: LoopFlags): Partial<LoopSettings> {
  return { repairs, hackRounds, tau, patches };
}
