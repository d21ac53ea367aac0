import { add, clamp, divide, type Int, least, subtract } from '../integers.ts';
import { listFault } from '../list-rules.ts';
import {
  bind,
  type Budget,
  type Cell,
  emptyScope,
  type Field,
  type Line,
  type LinePart,
  Misfit,
  type Node,
  type Part,
  type Repeat,
  type RepeatPart,
  type Spec,
} from '../nodes.ts';
import { roundKey } from '../read.ts';
import type { Dice } from './dice.ts';
import { drawEdges, randomShape } from './graphs.ts';
import { drawList, windowOf } from './lists.ts';
import { type Picker, pickerOf } from './patterns.ts';
import type { Plan, Wish } from './plan.ts';
import { drawSize, underCeiling } from './sizes.ts';

/** The most numbers and letters in a generated input. */
export const maxValues = 5_000_000;
/** A single value takes several times the memory of a list's element. */
const scalarCost = 2.5;

export class TooLarge extends Error {}

/** A repeat under way. */
interface Frame {
  node: Repeat;
  count: number;
  index: number;
  /** How each single value of the body goes on over the rounds. */
  columns: Map<Field, Picker | Int[]>;
  edges?: [number, number][];
  /** The option that most rounds take, if any. */
  favourite?: number;
}

/** Draws one input. Where a condition fails it tries the line again, then the round, each time further from the plan. */
export class Generator {
  largestSize = 0;
  private readonly scope = emptyScope();
  private readonly frames: Frame[] = [];
  private totals = new Map<Budget, Int>();
  private room: number;
  /** Failures that may still be retried. Progress earns more. */
  private patience = 3000;
  private failures = 0;

  constructor(
    private readonly spec: Spec,
    private readonly plan: Plan,
    private readonly dice: Dice,
    private readonly sizeCap: number,
  ) {
    this.room = plan.size === 'max' ? maxValues : maxValues / 20;
  }

  nodes(nodes: Node[], parts: Part[] = []): Part[] {
    for (const node of nodes) {
      if (node.kind === 'choice') this.nodes(node.options[this.option(node.options.length)]!, parts);
      else parts.push(node.kind === 'line' ? this.line(node) : this.repeat(node));
    }
    return parts;
  }

  private option(count: number): number {
    const { dice, plan } = this;
    const frame = this.frames.at(-1);
    if (!frame || plan.enumerating || this.failures > 0) return dice.below(count);
    frame.favourite ??= dice.below(4 * count);
    return frame.favourite < count && dice.below(3) > 0 ? frame.favourite : dice.below(count);
  }

  private repeat(node: Repeat): RepeatPart {
    const { scope, plan, dice } = this;
    const count = Number(node.count.evaluate(scope));
    if (count < 0) throw new Misfit('a negative number of rounds');
    this.reserve(count * scalarCost, count / 8);
    const frame: Frame = { node, count, index: 0, columns: new Map() };
    if (node.graph)
      frame.edges = drawEdges(
        node.graph,
        Number(node.graph.nodes.evaluate(scope)),
        count,
        plan.shape ?? randomShape(dice),
        dice,
      );
    for (const budget of node.budgets) this.totals.set(budget, 0);
    const depth = this.frames.push(frame);
    const outerFailures = this.failures;
    const rounds: Part[][] = [];
    const seen = new Set<string>();
    for (let failures = 0; frame.index < count;) {
      const { room } = this;
      const totals = this.totals.size > 0 ? new Map(this.totals) : this.totals;
      scope.scalars[node.indexSlot] = frame.index + 1;
      this.failures = failures;
      try {
        const round = this.nodes(node.body);
        if (!node.distinct || seen.size < seen.add(roundKey(node.distinct, round, scope)).size) {
          frame.index = rounds.push(round);
          failures = 0;
          continue;
        }
      } catch (error) {
        if (!(error instanceof Misfit) || failures >= 12) throw error;
      }
      this.retry(room, 'found no valid round');
      this.frames.length = depth;
      this.totals = totals;
      failures++;
    }
    this.frames.pop();
    this.failures = outerFailures;
    return { node, rounds };
  }

  private line(node: Line): LinePart {
    const { scope, room, failures } = this;
    for (let attempt = 0; ; attempt++) {
      const cells = node.fields.map((field, place) => {
        const cell = field.length ? this.list(field) : { field, values: [this.scalar(field, place)] };
        bind(scope, cell);
        return cell;
      });
      const fits =
        node.where?.evaluate(scope) !== 0 && cells.every((cell) => !cell.field.length || !listFault(cell, scope));
      if (fits) {
        for (const field of node.fields)
          for (const charge of field.charges) this.charge(charge.budget, charge.amount.evaluate(scope));
        this.failures = failures;
        this.patience += 30;
        return { node, cells };
      }
      if (attempt === 300) throw new Misfit('found no valid line');
      this.retry(room, 'found no valid line');
      this.failures++;
    }
  }

  private retry(room: number, reason: string): void {
    this.patience -= 1 + (room - this.room) / 500;
    this.room = room;
    if (this.patience < 0 || this.plan.enumerating) throw new Misfit(reason);
  }

  private charge(budget: Budget, amount: Int): void {
    const sum = add(this.totals.get(budget)!, amount);
    if (sum > budget.limit.evaluate(this.scope)) throw new Misfit(`the sum of ${budget.text} is too large`);
    this.totals.set(budget, sum);
  }

  private list(field: Field): Cell {
    const { scope, dice, failures } = this;
    const [low, high] = [field.length!.low.evaluate(scope), field.length!.high.evaluate(scope)];
    if (low > high || high < 0) throw new Misfit(`${field.name} has no possible length`);
    let count = Number(low === high ? low : this.size(field, low, high));
    if (field.rules?.balanced && count % 2 === 1) count += count < high ? 1 : -1;
    this.reserve(count, count);
    const width = field.columns && Number(field.columns.evaluate(scope));
    const plan: Plan =
      failures === 0
        ? this.plan
        : { ...this.plan, pattern: 'mixed', reach: this.loosened(this.plan.reach), valuesOf: undefined };
    return { field, values: drawList(field, count, width, plan, scope, dice), width };
  }

  private scalar(field: Field, place: number): Int {
    const { scope } = this;
    const frame = this.frames.at(-1);
    const [low, high] = [field.domain.low.evaluate(scope), field.domain.high.evaluate(scope)];
    if (low > high) throw new Misfit(`${field.name} has no possible value`);
    if ((this.room -= scalarCost) < 0) throw new TooLarge();
    if (frame?.edges && place < 2)
      return frame.edges[frame.index]![(place + this.turn(frame)) % 2]! + frame.node.graph!.from;
    if (field.role && !field.rules) return this.size(field, low, high);
    const isColumn = frame && (frame.node !== this.spec.cases || field.rules);
    const value = isColumn ? this.fromColumn(field, frame, low, high) : this.single(field, low, high);
    return this.capped(
      field,
      low,
      this.strayed(value, field, low, high, isColumn ? this.plan.reach : this.plan.scalarReach),
    );
  }

  /** A condition such as u < v may want an edge the other way round. */
  private turn({ node }: Frame): number {
    return node.graph!.directed ? 0 : this.failures % 2;
  }

  private single(field: Field, low: Int, high: Int): Int {
    const { plan, dice } = this;
    const forced = plan.scalarOf?.(field);
    if (forced !== undefined) return clamp(forced, low, high);
    return pickerOf(plan.scalarPattern, dice)(...windowOf(field, low, high, plan.scalarReach), 0, 1);
  }

  private fromColumn(field: Field, frame: Frame, low: Int, high: Int): Int {
    const { plan, dice } = this;
    const forced = plan.scalarOf?.(field);
    if (forced !== undefined && !field.rules) return clamp(forced, low, high);
    let column = frame.columns.get(field);
    if (!column) {
      column = field.rules
        ? drawList(field, frame.count, undefined, plan, this.scope, dice)
        : plan.valuesOf?.(field, frame.count, low, high);
      column ??= pickerOf(plan.pattern, dice);
      frame.columns.set(field, column);
    }
    if (Array.isArray(column)) return clamp(column[frame.index]!, low, high);
    const window = windowOf(field, low, high, this.reachOf(field, plan.reach));
    return column(window[0], window[1], frame.index, frame.count);
  }

  /** A position in a list is as small as the list, so it needs no other limit. */
  private reachOf({ domain }: Field, reach: number): number {
    if (reach === Infinity || this.plan.enumerating || domain.high.slots.length === 0) return reach;
    return Math.max(reach, this.largestSize);
  }

  /** After a failure: first a neighbour of the planned value, then any within a growing reach. */
  private strayed(value: Int, field: Field, low: Int, high: Int, reach: number): Int {
    const { dice, failures } = this;
    if (failures === 0 || (field.rules && failures < 20) || (failures < 20 && dice.below(3) === 0)) return value;
    if (failures < 6) return clamp(add(value, dice.between(-failures, failures)), low, high);
    const pattern = dice.oneOf(['random', 'random', 'any-magnitude', 'boundary'] as const);
    return pickerOf(pattern, dice)(...windowOf(field, low, high, this.loosened(reach)), 0, 1);
  }

  private loosened(reach: number): number {
    return this.failures > 150 ? Infinity : reach + Math.floor(1.1 ** this.failures);
  }

  private size(field: Field, low: Int, high: Int): Int {
    const { plan, dice, failures } = this;
    const lengths = typeof plan.lengths === 'function' ? plan.lengths(this.frames[0]?.index ?? 0) : plan.lengths;
    const wish: Wish = field.role === 'cases' ? plan.cases : lengths;
    const affordable = Math.min(
      this.sizeCap,
      Math.floor(this.room / this.roundsLeft(0) / (this.frames.length > 0 ? 1.25 : 1)),
    );
    let size = drawSize(field, [low, clamp(affordable, low, high)], wish, plan, this.scope, dice);
    if (failures > 0) {
      const step = failures < 12 ? failures : Math.max(failures >> 1, Math.floor(Number(size) * dice.fraction()));
      size = clamp(add(size, dice.between(-step, Math.min(step, failures))), low, high);
    }
    size = this.capped(field, low, size);
    this.largestSize = Math.max(this.largestSize, Number(size));
    return size;
  }

  private capped(field: Field, low: Int, value: Int): Int {
    for (const { amount, limit } of field.ceilings) {
      const allowed = 'owner' in limit ? this.shareOf(limit) : limit.evaluate(this.scope);
      value = underCeiling(field, low, value, amount, allowed, this.plan, this.scope);
    }
    return this.failures > 0 && field.ceilings.length > 0 ? this.justBelow(value, low) : value;
  }

  private justBelow(value: Int, low: Int): Int {
    return subtract(value, least(subtract(value, low), this.dice.below(2)));
  }

  /** An equal part of what is left of a budget. */
  private shareOf(budget: Budget): Int {
    const left = subtract(budget.limit.evaluate(this.scope), this.totals.get(budget)!);
    return divide(left, Math.min(2 ** 50, this.roundsLeft(this.frames.findIndex(({ node }) => node === budget.owner))));
  }

  /** How often the current line is still to come within the repeat at that depth, if later rounds are like this one. */
  private roundsLeft(depth: number): number {
    let left = 1;
    let perRound = 1;
    for (let at = this.frames.length - 1; at >= depth; at--) {
      const { count, index } = this.frames[at]!;
      left += (count - index - 1) * perRound;
      perRound *= count;
    }
    return left;
  }

  /** Fails early if the same need in every round to come would not fit. */
  private reserve(need: number, spend: number): void {
    if (need > this.room || need * this.roundsLeft(0) > 4 * this.room) throw new TooLarge();
    this.room -= spend;
  }
}
