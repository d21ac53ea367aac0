import { add, divide, type Int, subtract } from '../integers.ts';
import { type Budget, type Choice, emptyScope, type Field, Misfit, type Repeat, type Spec } from '../nodes.ts';
import { Sets } from '../sets.ts';
import type { Dice } from './dice.ts';
import { Echoes } from './echoes.ts';
import type { Picker } from './patterns.ts';
import type { Plan } from './plan.ts';

/** The most numbers and letters in a generated input. */
export const maxValues = 5_000_000;

export class TooLarge extends Error {}

/** A repeat under way. */
export interface Frame {
  node: Repeat;
  count: number;
  index: number;
  /** How each single value and each choice of the body goes on over the rounds. */
  columns: Map<Field, Picker | Int[]>;
  options: Map<Choice, Picker>;
  ends?: ArrayLike<number>;
}

/** Where the drawing of one input stands, and what it has used up. */
export class Progress {
  readonly scope = emptyScope();
  readonly sets = new Sets();
  readonly frames: Frame[] = [];
  readonly echoes?: Echoes;
  totals = new Map<Budget, Int>();
  /** How many more values the input may have. */
  room: number;
  largestSize = 0;
  /** Whether some size fell short of the plan for lack of room. */
  isScaledDown = false;
  /** How often the current line or round has failed. The more, the further its values stray from the plan. */
  failures = 0;

  constructor(
    readonly spec: Spec,
    readonly plan: Plan,
    readonly dice: Dice,
    readonly sizeCap: number,
  ) {
    this.room = plan.room ?? (plan.size === 'max' ? maxValues : maxValues / 20);
    this.echoes = plan.echo && new Echoes(plan.echo, dice);
  }

  charge(budget: Budget, amount: Int): void {
    const sum = add(this.totals.get(budget)!, amount);
    if (sum > budget.limit.evaluate(this.scope)) throw new Misfit(`the sum of ${budget.text} is too large`);
    this.totals.set(budget, sum);
  }

  /** An equal part of what is left of a budget. */
  shareOf(budget: Budget): Int {
    const left = subtract(budget.limit.evaluate(this.scope), this.totals.get(budget)!);
    return divide(left, Math.min(2 ** 50, this.roundsLeft(this.frames.findIndex(({ node }) => node === budget.owner))));
  }

  /** How often the current line is still to come within the repeat at that depth, if later rounds are like this one. */
  roundsLeft(depth = 0): number {
    let left = 1;
    let perRound = 1;
    for (let at = this.frames.length - 1; at >= depth; at--) {
      const { count, index } = this.frames[at]!;
      left += (count - index - 1) * perRound;
      perRound *= count;
    }
    return left;
  }

  /** Fails early if the same need in every round to come would be far too much. */
  reserve(need: number, spend: number): void {
    if (need > this.room || need * this.roundsLeft() > 2 * this.room) throw new TooLarge();
    this.room -= spend;
  }

  loosened(reach: number): number {
    return this.failures > 150 ? Infinity : reach + Math.floor(1.1 ** this.failures);
  }
}
