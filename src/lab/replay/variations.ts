import { basename, extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, UsageError } from '../../errors.ts';
import { blobRefOf } from '../../events/blobs.ts';
import { LearningSettings, RewardConstants } from '../../events/schemas/settings.ts';
import type { PolicyName } from '../../projections/networks/policies.ts';
import type { RewardFunction } from '../../projections/refold/custom-reward.ts';
import { checkedChanges, labelOf, type Variation } from '../../projections/refold/variation.ts';

/** Each holds a whole set of networks in memory. */
const mostVariations = 64;

const largestRewardFile = 1 << 20;

async function readModule(path: string): Promise<Variation> {
  const { readText } = await import('../../problems/files/text.ts');
  const source = readText(path, largestRewardFile);
  // Node keeps a module for good, so an edited file needs another URL.
  const url = `${pathToFileURL(resolve(path)).href}?${blobRefOf(source)}`;
  const loaded = (await import(url).catch((error: unknown) => {
    throw new UsageError(`${path}: ${messageOf(error)}`, { cause: error });
  })) as { default?: unknown };
  if (typeof loaded.default !== 'function') throw new UsageError(`${path}: its default export must be a function.`);
  return { reward: loaded.default as RewardFunction, source };
}

async function readConstants(path: string): Promise<Variation> {
  const { readYaml } = await import('../../problems/files/yaml.ts');
  const rewards = readYaml(path);
  try {
    if (Object.keys(rewards ?? {}).length === 0) throw new Error('it sets no constant');
    return { settings: checkedChanges({ rewards }) };
  } catch (error) {
    const names = Object.keys(RewardConstants.shape).join(', ');
    throw new UsageError(`${path}: ${messageOf(error)}\nA reward file gives numbers for any of: ${names}.`);
  }
}

/** Other constants, as YAML or JSON, or a module whose default export is a `RewardFunction`. A module is run. */
export async function readReward(path: string): Promise<Variation> {
  const read = /^\.[cm]?[jt]s$/i.test(extname(path)) ? readModule : readConstants;
  return { ...(await read(path)), label: `reward=${basename(path)}` };
}

/** Lists of values. Each combination of them is one variation. */
export interface Grid {
  policies?: PolicyName[];
  rewards?: Variation[];
  /** By the name of a learning setting or of a reward constant. */
  values?: Record<string, (number | boolean)[]>;
}

function settingOf(name: string, value: number | boolean): Variation {
  if (Object.hasOwn(RewardConstants.shape, name)) return { settings: { rewards: { [name]: value } } };
  const { rewards: _, ...others } = LearningSettings.shape;
  if (Object.hasOwn(others, name)) return { settings: { [name]: value } };
  throw new UsageError(
    `There is no setting "${name}". There are: ${Object.keys({ ...others, ...RewardConstants.shape }).join(', ')}.`,
  );
}

function combined(one: Variation, other: Variation): Variation {
  const rewards = { ...one.settings?.rewards, ...other.settings?.rewards };
  const settings = { ...one.settings, ...other.settings, ...(Object.keys(rewards).length > 0 && { rewards }) };
  return { ...one, ...other, settings, label: [one.label, labelOf(other)].filter(Boolean).join(' ') };
}

export function variationsOf({ policies = [], rewards = [], values = {} }: Grid): Variation[] {
  const axes: Variation[][] = [
    policies.map((policy) => ({ policy })),
    rewards,
    ...Object.entries(values).map(([name, list]) => [...new Set(list)].map((value) => settingOf(name, value))),
  ].filter((axis) => axis.length > 0);
  const count = axes.reduce((product, axis) => product * axis.length, 1);
  if (count > mostVariations)
    throw new UsageError(`These lists make ${count} variations; the most is ${mostVariations}.`);
  return axes.reduce((made, axis) => made.flatMap((one) => axis.map((other) => combined(one, other))), [{}]);
}
