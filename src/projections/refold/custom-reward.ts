import { messageOf, UsageError } from '../../errors.ts';
import type { Logged } from '../../events/event.ts';
import type { Role } from '../../events/schemas/common.ts';
import type { RewardConstants } from '../../events/schemas/settings.ts';
import { type Outcome, type Reward, standardReward } from '../networks/rewards.ts';
import { noSpend, type Spend, spendAfter } from '../run/spend.ts';
import { endsRun, roleOfOutcome } from '../networks/earnings.ts';

export interface Usage {
  calls: number;
  /** As reported, or four characters a token where the endpoint reported none. */
  tokens: number;
  /** Null if the cost of some call is unknown. */
  cost: number | null;
}

export interface RewardContext {
  /** The role that earns the reward. */
  role: Role;
  /** What the outcome earns by the usual rule, before clipping. */
  standard: number | undefined;
  constants: RewardConstants;
  /** What the whole run, and this role in it, had used when the outcome was logged. */
  used: { run: Usage; role: Usage };
}

/** Maps an outcome's raw facts to a reward, which is clipped to [−1, 1]. `undefined` teaches nothing. */
export type RewardFunction = (outcome: Outcome, context: RewardContext) => number | undefined;

interface Account {
  spent: Partial<Record<Role | 'run', Spend>>;
  /** By position, so that a retraction is reckoned with the same figures. */
  atOutcome: Map<number, RewardContext['used']>;
}

function usageOf({ calls, estimatedTokens, cost }: Spend = noSpend): Usage {
  return { calls, tokens: estimatedTokens, cost };
}

/** A user's function as a reward of the fold. It must see every event, after the fold has. */
export class CustomReward {
  private readonly accounts = new Map<string | undefined, Account>();

  constructor(private readonly custom: RewardFunction) {}

  readonly reward: Reward = (outcome, constants) => {
    const { seq, type } = outcome as Logged;
    const role = roleOfOutcome[outcome.type];
    const { spent, atOutcome } = this.accountOf(outcome.run);
    if (!atOutcome.has(seq)) atOutcome.set(seq, { run: usageOf(spent.run), role: usageOf(spent[role]) });
    try {
      const context = { role, standard: standardReward(outcome, constants), constants, used: atOutcome.get(seq)! };
      const value: unknown = this.custom(outcome, context);
      if (value === undefined || (typeof value === 'number' && !Number.isNaN(value))) return value;
      throw new Error(
        `it gave ${typeof value === 'number' ? 'NaN' : `a value of type ${typeof value}`}, not a number or undefined`,
      );
    } catch (error) {
      throw new UsageError(`The reward failed on event ${seq} (${type}): ${messageOf(error)}`, { cause: error });
    }
  };

  see(event: Logged): void {
    if (endsRun(event)) this.accounts.delete(event.run);
    if (event.type !== 'ModelReplied') return;
    const { spent } = this.accountOf(event.run);
    for (const payer of ['run', event.data.role] as const) spent[payer] = spendAfter(spent[payer] ?? noSpend, event);
  }

  private accountOf(run: string | undefined): Account {
    if (!this.accounts.has(run)) this.accounts.set(run, { spent: {}, atOutcome: new Map() });
    return this.accounts.get(run)!;
  }
}
