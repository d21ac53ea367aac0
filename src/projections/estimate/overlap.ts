/** What a log can say of a policy, judged by the policy's own draws and not by the luck of the logged ones. */
export interface Reach {
  /** The policy's chance of draws that the log could never have made, such as a skill outside the logged pool. */
  outside: number;
  /** The same, with draws that it made too seldom to judge. */
  unsupported: number;
  /** Over all choices: the sum of squared weights to expect of the supported draws. */
  squares: number;
}

/** A histogram of the weights of the policy's own draws, by powers of two. */
export class Overlap {
  private readonly bins = new Map<number, { mass: number; squares: number }>();
  private choices = 0;

  add(weights: number[]): void {
    this.choices++;
    for (const weight of weights) {
      const power = Math.max(0, Math.ceil(Math.log2(weight)));
      if (!this.bins.has(power)) this.bins.set(power, { mass: 0, squares: 0 });
      const bin = this.bins.get(power)!;
      bin.mass += 1 / weights.length;
      // The policy meets a weight w about w times as often as the log does.
      bin.squares += weight / weights.length;
    }
  }

  /**
   * Rare draws cost precision if they are counted on, and may earn anything if they are not. The line between the two
   * goes where an interval is narrowest, for rewards with this noise.
   */
  reach(noise: number): Reach {
    const choices = this.choices || 1;
    const outside = (this.bins.get(Infinity)?.mass ?? 0) / choices;
    const width = ({ unsupported, squares }: Reach): number => unsupported + (2 * noise * Math.sqrt(squares)) / choices;
    const bins = [...this.bins].filter(([power]) => power < Infinity).sort(([one], [other]) => one - other);
    const lines = bins.map((_, last) => ({
      outside,
      unsupported: bins.slice(last + 1).reduce((sum, [, { mass }]) => sum + mass / choices, outside),
      squares: bins.slice(0, last + 1).reduce((sum, [, { squares }]) => sum + squares, 0),
    }));
    return lines.sort((one, other) => width(one) - width(other))[0] ?? { outside, unsupported: outside, squares: 0 };
  }
}
