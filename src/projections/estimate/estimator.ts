import { Overlap, type Reach } from './overlap.ts';

/** One rewarded choice, as the estimators see it. */
export interface Observation {
  reward: number;
  /** The policy's chance of the logged draws, over their logged chance. */
  weight: number;
  /** What a model of the reward, fitted to earlier runs, expects of the logged draws and of the policy's. */
  predicted: number;
  predictedForPolicy: number;
  /** The weights of a few draws of the policy's own. They tell of large weights that the log was too short to meet. */
  ownWeights: number[];
}

/** A value with its 95% interval. */
export interface Estimated {
  value: number;
  interval: [number, number];
}

export interface Estimates {
  ips: Estimated;
  selfNormalised: Estimated;
  doublyRobust: Estimated;
  /** The mean logged reward. */
  logged: Estimated;
  /** The doubly robust value less the logged one, choice by choice. */
  gain: Estimated;
}

class Moments {
  count = 0;
  sum = 0;
  squares = 0;

  add(value: number): void {
    this.count++;
    this.sum += value;
    this.squares += value * value;
  }

  get mean(): number {
    return this.sum / this.count;
  }

  get meanSquare(): number {
    return this.squares / (this.count || 1);
  }

  get varianceOfMean(): number {
    return Math.max(0, this.meanSquare - this.mean ** 2) / (this.count - 1);
  }
}

/** Student's 97.5% quantile is taken to the first term of its expansion about the normal one. */
function around(value: number, variance: number, samples: number, slack = 0): Estimated {
  const half = (1.96 + 2.37 / (samples - 1)) * Math.sqrt(variance) + slack;
  return { value, interval: [value - half, value + half] };
}

/** The estimators, in constant memory. */
export class Estimator {
  /** Whether the policy has so far been the logged one. */
  isLoggedPolicy = true;
  private readonly rewards = new Moments();
  private readonly weights = new Moments();
  private readonly weighted = new Moments();
  private readonly robust = new Moments();
  private readonly gains = new Moments();
  private readonly residuals = new Moments();
  private readonly overlap = new Overlap();
  /** The sum of weight² · reward. */
  private crossed = 0;

  add({ reward, weight, predicted, predictedForPolicy, ownWeights }: Observation): void {
    const robust = predictedForPolicy + weight * (reward - predicted);
    this.rewards.add(reward);
    this.weights.add(weight);
    this.weighted.add(weight * reward);
    this.robust.add(robust);
    this.gains.add(robust - reward);
    this.residuals.add(reward - predicted);
    this.overlap.add(ownWeights);
    this.crossed += weight * weight * reward;
    this.isLoggedPolicy &&= weight === 1 && ownWeights.every((own) => own === 1);
  }

  get count(): number {
    return this.rewards.count;
  }

  /** Kish's: how many choices of the policy's own would tell as much. */
  get effectiveSamples(): number {
    return this.weights.squares === 0 ? 0 : this.weights.sum ** 2 / this.weights.squares;
  }

  get reach(): Reach {
    return this.overlap.reach(Math.sqrt(this.residuals.meanSquare));
  }

  estimates(): Estimates {
    const { count, rewards, weights, weighted, robust, gains, residuals } = this;
    const { unsupported, squares } = this.reach;
    // A log that lacks its due of large weights looks steadier than it is, so their variance is added. So does one
    // whose few large weights met quiet rewards, so the weights alone set a floor.
    const unmet = Math.max(0, squares - weights.squares) / count ** 2;
    const floor = Math.max(0, squares - count) / count ** 2;
    const weighed = (value: number, variance: number, noise: number): Estimated =>
      around(value, Math.max(variance + unmet * noise, floor * noise), this.effectiveSamples, unsupported);
    const ratio = weighted.sum / weights.sum;
    const spread = Math.max(0, weighted.squares - 2 * ratio * this.crossed + ratio ** 2 * weights.squares);
    return {
      ips: weighed(weighted.mean, weighted.varianceOfMean, rewards.meanSquare),
      selfNormalised: weighed(ratio, spread / weights.sum ** 2, rewards.varianceOfMean * count),
      doublyRobust: weighed(robust.mean, robust.varianceOfMean, residuals.meanSquare),
      logged: around(rewards.mean, rewards.varianceOfMean, count),
      gain: this.isLoggedPolicy
        ? { value: 0, interval: [0, 0] }
        : weighed(gains.mean, gains.varianceOfMean, residuals.meanSquare),
    };
  }
}
