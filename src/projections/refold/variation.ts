import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import { ChangedSettings } from '../../events/schemas/refolds.ts';
import { policies, type PolicyName, type SettingsChanges } from '../networks/policies.ts';
import type { RewardFunction } from './custom-reward.ts';

/** How a refold departs from history. With no field set, it departs in nothing. */
export interface Variation {
  /** All its constants of routing and learning; the reward stays as logged. */
  policy?: PolicyName;
  /** Applied after the policy. */
  settings?: SettingsChanges;
  reward?: RewardFunction;
  /** The text of the module that `reward` came from, which a named set keeps for the record. */
  source?: string;
  /** Default: made from the fields above. */
  label?: string;
}

export function checkedChanges(changes: unknown): SettingsChanges {
  const parsed = ChangedSettings.safeParse(changes);
  if (!parsed.success)
    throw new UsageError(
      z
        .prettifyError(parsed.error)
        .replaceAll('✖ ', '')
        .replaceAll(/\n\s+→/g, ''),
    );
  // A key that is present but undefined would wipe out the logged value.
  return JSON.parse(JSON.stringify(parsed.data)) as SettingsChanges;
}

export function changesOf({ policy, settings = {} }: Variation): SettingsChanges {
  if (policy === undefined) return checkedChanges(settings);
  if (!Object.hasOwn(policies, policy)) {
    throw new UsageError(`There is no policy "${policy}". There are: ${Object.keys(policies).join(', ')}.`);
  }
  const { rewards: _, ...constants } = policies[policy];
  return { ...constants, ...checkedChanges(settings) };
}

export function departs(variation: Variation): boolean {
  return variation.reward !== undefined || Object.keys(changesOf(variation)).length > 0;
}

/** These say how to choose, given the weights. The others say how weights are learned. */
const choosing = new Set<string>([
  'neighbours',
  'pool',
  'slate',
  'temperature',
  'temperatureFloor',
  'advice',
  'epsilon',
  'tagBonus',
] satisfies (keyof SettingsChanges)[]);

export function teaches(variation: Variation): boolean {
  return variation.reward !== undefined || Object.keys(changesOf(variation)).some((name) => !choosing.has(name));
}

export function labelOf({ label, policy, settings = {}, reward }: Variation): string {
  const { rewards, ...others } = checkedChanges(settings);
  const parts = [
    ...(policy ? [`policy=${policy}`] : []),
    ...Object.entries({ ...others, ...rewards }).map(([name, value]) => `${name}=${value}`),
    ...(reward ? ['custom reward'] : []),
  ];
  return label ?? (parts.join(' ') || 'as logged');
}
