import type { Logged } from '../../events/event.ts';
import type { ReadBlob } from '../networks/neighbours.ts';
import type { Networks } from '../networks/networks.ts';
import { changeSettings, policies, type SettingsChanges } from '../networks/policies.ts';
import { endsRun } from '../refold/earnings.ts';
import { Refolding } from '../refold/refolding.ts';
import { changesOf, teaches, type Variation } from '../refold/variation.ts';
import { Evaluation, isAbout, type Subject, type Witness } from './evaluation.ts';
import type { Policy } from './lotteries.ts';

export interface StudyPlan {
  subject: Subject;
  variations: Variation[];
  blob: ReadBlob;
  /** Weights that stand still. They have learned from the choices up to `position`, so only later ones can test them. */
  fixed?: { networks: Networks; position: number };
  /** The reward that values are in, if not the logged one. */
  measure?: Variation;
  /** Told of each observation of a variation. */
  witnessFor?: (variation: number) => Witness;
}

/** Holds policies against a log in one pass. Each learns as it goes, so a choice is scored with earlier weights only. */
export class Study {
  readonly arms: { refolding: Refolding; changes: SettingsChanges; evaluation: Evaluation }[];
  readonly live = new Refolding();
  private readonly measure: Refolding;
  private readonly folds: Set<Refolding>;

  constructor(private readonly plan: StudyPlan) {
    const foldOf = (variation: Variation): Refolding => (teaches(variation) ? new Refolding(variation) : this.live);
    this.arms = plan.variations.map((variation, at) => ({
      refolding: foldOf(variation),
      changes: changesOf(variation),
      evaluation: new Evaluation(plan.subject, plan.witnessFor?.(at)),
    }));
    this.measure = foldOf(plan.measure ?? {});
    this.folds = new Set([this.live, this.measure, ...(plan.fixed ? [] : this.arms.map((arm) => arm.refolding))]);
  }

  learn(event: Logged): void {
    if (isAbout(this.plan.subject, event) && event.seq > (this.plan.fixed?.position ?? 0)) {
      for (const { refolding, changes, evaluation } of this.arms)
        evaluation.hold(event, this.policyOf(refolding, changes), this.live.networks);
    } else if (endsRun(event)) {
      const earnings = this.measure.earningsOf(event.run);
      for (const { evaluation } of this.arms) evaluation.settle(event.run ?? '', earnings);
    }
    for (const fold of this.folds) fold.learn(event);
  }

  private policyOf({ networks, settings }: Refolding, changes: SettingsChanges): Policy {
    const { fixed, blob } = this.plan;
    if (!fixed) return { networks, settings: changeSettings(settings, changes), blob, follows: true };
    const own = changeSettings(fixed.networks.settings ?? policies.default, changes);
    return { networks: fixed.networks, settings: own, blob, follows: false };
  }
}
