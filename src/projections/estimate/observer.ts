import { seededRandom } from '../../random.ts';
import type { Estimate } from '../networks/graph.ts';
import { regress, type Term } from '../networks/standing.ts';
import type { Observation } from './estimator.ts';
import { chanceOf, type Lottery, sample } from './lottery.ts';

/** A logged choice, with the lottery that made it and the one that the policy would have held. */
export interface Trial {
  logged: Lottery;
  policy: Lottery;
  drawn: string[];
  reward: number;
  /** The plain draft's pass rate, which no choice affects. It takes the problem's difficulty out of the reward. */
  plain?: number;
}

const samplesPerChoice = 4;

/** Prior variances, in units of the reward's noise. */
const priors = { mean: 4, plain: 4, item: 0.02 };

/** Turns trials into observations. Its model of the reward adds up the worth of what was drawn. */
export class Observer {
  private readonly mean: Estimate = { value: 0, evidence: 0 };
  private readonly plain: Estimate = { value: 0, evidence: 0 };
  private readonly worths = new Map<string, Estimate>();
  private readonly random = seededRandom(1);

  /** Routes run in the order drawn. Skills and advice share a prompt, and count as a set. */
  constructor(private readonly isOrdered: boolean) {}

  /** The model sees a trial only after it has predicted it, which keeps the doubly robust value unbiased. */
  observe({ logged, policy, drawn, reward, plain = 0.5 }: Trial): Observation {
    const weightOf = (ids: string[]): number =>
      chanceOf(policy, ids, this.isOrdered) / chanceOf(logged, ids, this.isOrdered);
    const worthOf = (id: string, at: number): number => this.worths.get(this.keyOf(id, at))?.value ?? 0;
    const shared: Term[] = [
      { estimate: this.mean, input: 1, prior: priors.mean },
      { estimate: this.plain, input: plain - 0.5, prior: priors.plain },
    ];
    const base = shared.reduce((sum, { estimate, input }) => sum + estimate.value * input, 0);
    const worths = Array.from({ length: this.isOrdered ? policy.count : 1 }, (_, at) =>
      policy.ids.map((id) => worthOf(id, at)),
    );
    const worthsAt = (at: number): number[] => worths[this.isOrdered ? at : 0]!;
    const samples = Array.from({ length: samplesPerChoice }, () => sample(policy, this.random, worthsAt));
    const observation = {
      reward,
      weight: weightOf(drawn),
      predicted: drawn.reduce((sum, id, at) => sum + worthOf(id, at), base),
      predictedForPolicy: samples.reduce((sum, { worth }) => sum + worth / samplesPerChoice, base),
      ownWeights: samples.map((own) => weightOf(own.drawn)),
    };
    regress([...shared, ...drawn.map((id, at) => this.termOf(this.keyOf(id, at)))], reward);
    return observation;
  }

  private keyOf(id: string, at: number): string {
    return this.isOrdered ? `${at} ${id}` : id;
  }

  private termOf(key: string): Term {
    if (!this.worths.has(key)) this.worths.set(key, { value: 0, evidence: 0 });
    return { estimate: this.worths.get(key)!, input: 1, prior: priors.item };
  }
}
