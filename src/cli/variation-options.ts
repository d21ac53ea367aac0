import { type Command, InvalidArgumentError } from 'commander';
import type { PolicyName } from '../projections/networks/policies.ts';
import type { Variation } from '../projections/refold/variation.ts';
import { type CommonOptions, nonNegativeNumber, repeated, share } from './command.ts';

type Values = Record<string, (number | boolean)[]>;

export interface VariationFlags extends CommonOptions {
  alpha?: number[];
  rate?: number[];
  set?: Values;
  policy?: PolicyName[];
  reward?: string[];
  until?: number | string;
  plot?: string;
}

function listOf<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => {
    // "0,5" is a half to some and two values to others.
    if (/^\s*0,\d+\s*$/.test(text)) {
      throw new InvalidArgumentError('Write a fraction with a point (0.5), or two values as 0.0,5.');
    }
    return [...earlier, ...text.split(',').map((part) => parse(part.trim()))];
  };
}

function settingValue(text: string): number | boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  if (text !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected NAME=VALUE, where a value is a number, true or false.');
}

function setting(text: string, earlier: Values = {}): Values {
  const [name = '', ...rest] = text.split('=').map((part) => part.trim());
  return {
    ...earlier,
    [name]: listOf(settingValue)(rest.join('='), Object.hasOwn(earlier, name) ? earlier[name] : []),
  };
}

export function withVariationOptions(command: Command): Command {
  return command
    .option('--until <place>', 'stop after this position in the log, or at this checkpoint', (text) =>
      /^\d+$/.test(text) ? Number(text) : text,
    )
    .option('--plot <file>', "where to write a sweep's SVG plot (default: plots/ in the home)")
    .optionsGroup('What to change (lists, such as 0.01,0.1, make a sweep):')
    .option('--alpha <values>', "the bandits' step", listOf(share))
    .option('--rate <values>', "the skill graph's step", listOf(nonNegativeNumber))
    .option('--set <name=values>', 'any learning setting or reward constant; can be repeated', setting)
    .option('--policy <names>', 'default or paper: all constants of routing and learning', listOf(String))
    .option('--reward <file>', 'constants as YAML or JSON, or a JavaScript module; can be repeated', repeated)
    .optionsGroup('Options:');
}

function valuesOf({ alpha, rate, set }: VariationFlags): Values {
  const values = { ...set };
  if (alpha) values.alpha = [...alpha, ...(values.alpha ?? [])];
  if (rate) values.rate = [...rate, ...(values.rate ?? [])];
  return values;
}

export async function variationsFrom(flags: VariationFlags): Promise<Variation[]> {
  const { readReward, variationsOf } = await import('../lab/replay/variations.ts');
  const rewards = await Promise.all((flags.reward ?? []).map((path) => readReward(path)));
  return variationsOf({ policies: flags.policy, rewards, values: valuesOf(flags) });
}

/** The numeric setting with the most values, which a plot has along its x axis. */
export function sweptSetting(flags: VariationFlags): string | undefined {
  return Object.entries(valuesOf(flags))
    .filter(([, values]) => values.length > 1 && typeof values[0] === 'number')
    .sort(([, one], [, other]) => other.length - one.length)[0]?.[0];
}
