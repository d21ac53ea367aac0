import type { Logged } from '../../events/event.ts';
import type { Filter } from '../../events/log.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import type { Teacher } from '../networks/ledger.ts';
import { emptyNetworks, learn, networksProjection, type Overrides } from '../networks/networks.ts';
import { changeSettings, policies, type SettingsChanges } from '../networks/policies.ts';
import { CustomReward } from './custom-reward.ts';
import { type Earning, earningsOf } from '../networks/earnings.ts';
import { type RewardTable, tabulated } from './reward-table.ts';
import { changesOf, type Variation } from './variation.ts';

/** The one fold, under a variation. Many can share one reading of the log. */
export class Refolding {
  readonly networks = emptyNetworks();
  readonly changes: SettingsChanges;
  private readonly custom?: CustomReward;
  private readonly overrides: Overrides;

  /** `table` is filled with the answers of the variation's reward. */
  constructor(
    readonly variation: Variation = {},
    { table, onCredit }: { table?: RewardTable; onCredit?: Teacher['onCredit'] } = {},
  ) {
    this.changes = changesOf(variation);
    this.custom = variation.reward && new CustomReward(variation.reward);
    const reward = this.custom && (table ? tabulated(table, this.custom.reward) : this.custom.reward);
    this.overrides = { settings: this.changes, reward, onCredit };
  }

  get settings(): LearningSettings {
    return this.networks.settings ?? changeSettings(policies.default, this.changes);
  }

  earningsOf(run = ''): Earning[] {
    return earningsOf(this.networks, run, this.overrides.reward);
  }

  learn(event: Logged): void {
    learn(this.networks, event, this.overrides);
    this.custom?.see(event);
  }
}

export function wantedBy(variations: Variation[]): Filter {
  const wantsCalls = variations.some(({ reward }) => reward);
  return (type, run) => networksProjection.wants(type, run) || (wantsCalls && type === 'ModelReplied');
}
