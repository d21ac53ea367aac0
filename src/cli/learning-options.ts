import { Option } from 'commander';
import type { PolicyName } from '../projections/networks/policies.ts';

export function policyOption(): Option {
  const names: PolicyName[] = ['default', 'paper'];
  return new Option('--policy <name>', 'the constants of routing and learning').choices(names).default('default');
}

export function networksOption(): Option {
  return new Option('--networks <name>', "a checkpoint or other named set, instead of the home's own networks");
}

export function rewardOption(): Option {
  return new Option('--reward <kind>', 'what the Solver earns: the difference ΔR, or R_with').choices([
    'difference',
    'absolute',
  ]);
}
