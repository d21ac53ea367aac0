import type { Logged } from '../../events/event.ts';
import type { ReadBlob } from '../networks/neighbours.ts';
import type { Networks } from '../networks/networks.ts';
import { changeSettings, policies, type SettingsChanges } from '../networks/policies.ts';
import { endsRun } from '../networks/earnings.ts';
import { Refolding } from '../refold/refolding.ts';
import { changesOf, teaches, type Variation } from '../refold/variation.ts';
import { Evaluation, isAbout, type Subject, type Witness } from './evaluation.ts';
import type { Policy } from './lotteries.ts';

export interface StudyPlan {
  /** Each is one policy for one kind of choice. `witness` is told of each observation. */
  arms: { subject: Subject; variation: Variation; witness?: Witness }[];
  blob: ReadBlob;
  /** Weights that stand still. They have learned from the choices up to `position`, so only later ones can test them. */
  fixed?: { networks: Networks; position: number };
  /** The reward that values are in, if not the logged one. */
  measure?: Variation;
}

interface Arm {
  subject: Subject;
  changes: SettingsChanges;
  refolding: Refolding;
  evaluation: Evaluation;
}

/** Holds policies against a log in one pass. Each learns as it goes, so a choice is scored with earlier weights only. */
export class Study {
  readonly arms: Arm[];
  readonly live = new Refolding();
  private readonly measure: Refolding;
  private readonly folds: Set<Refolding>;

  constructor(private readonly plan: StudyPlan) {
    const foldOf = (variation: Variation): Refolding => (teaches(variation) ? new Refolding(variation) : this.live);
    this.arms = plan.arms.map(({ subject, variation, witness }) => ({
      subject,
      changes: changesOf(variation),
      refolding: plan.fixed ? this.live : foldOf(variation),
      evaluation: new Evaluation(subject, witness),
    }));
    this.measure = foldOf(plan.measure ?? {});
    this.folds = new Set([this.live, this.measure, ...this.arms.map(({ refolding }) => refolding)]);
  }

  learn(event: Logged): void {
    const earnings = endsRun(event) ? this.measure.earningsOf(event.run) : undefined;
    const counts = event.seq > (this.plan.fixed?.position ?? 0);
    for (const arm of this.arms) {
      if (earnings) arm.evaluation.settle(event.run ?? '', earnings);
      else if (counts && isAbout(arm.subject, event))
        arm.evaluation.hold(event, this.policyOf(arm), this.live.networks);
    }
    for (const fold of this.folds) fold.learn(event);
  }

  private policyOf({ refolding, changes }: Arm): Policy {
    const { fixed, blob } = this.plan;
    const { networks } = fixed ?? refolding;
    return {
      networks,
      settings: changeSettings(networks.settings ?? policies.default, changes),
      blob,
      follows: !fixed,
    };
  }
}
