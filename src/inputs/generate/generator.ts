import { listFault } from '../list-rules.ts';
import {
  bind,
  carry,
  type Cell,
  type Choice,
  type Field,
  type Line,
  Misfit,
  type Node,
  type Repeat,
} from '../nodes.ts';
import { printLine } from '../print.ts';
import { roundKey } from '../read.ts';
import { drawEdges, randomShape } from './graphs.ts';
import { drawList } from './lists.ts';
import { type Design, pickerOf } from './patterns.ts';
import { type Frame, type Progress, TooLarge } from './progress.ts';
import { drawMember, drawScalar } from './scalars.ts';
import { drawSize } from './sizes.ts';

/** In one repeat of four, most rounds take the same option. */
const anyOptions: Design = (dice) => {
  let favourite: number | undefined;
  return (_, last) => {
    const count = Number(last) + 1;
    favourite ??= dice.below(4 * count);
    return favourite < count && dice.below(3) > 0 ? favourite : dice.below(count);
  };
};

/** Draws one input. Where a condition fails it tries the line again, then the round, each time further from the plan. */
export class Generator {
  /** Failures that may still be retried. Each finished round earns more. */
  private patience = 3000;

  constructor(private readonly progress: Progress) {}

  nodes(nodes: Node[]): string {
    let text = '';
    for (const node of nodes) {
      if (node.kind === 'choice') text += this.nodes(node.options[this.option(node)]!);
      else text += node.kind === 'line' ? this.line(node) : this.repeat(node);
    }
    return text;
  }

  private option(node: Choice): number {
    const count = node.options.length;
    const { dice, plan, frames, failures } = this.progress;
    const frame = frames.at(-1);
    if (!frame || plan.enumerating || failures > 0) return dice.below(count);
    const pick = frame.options.get(node) ?? pickerOf(plan.patternOf?.(node) ?? anyOptions, dice);
    frame.options.set(node, pick);
    return Number(pick(0, count - 1, frame.index, frame.count));
  }

  private repeat(node: Repeat): string {
    const { progress } = this;
    const { scope, plan, dice, frames, sets, failures: outerFailures } = progress;
    const count = Number(node.count.evaluate(scope));
    if (count < 0) throw new Misfit('a negative number of rounds');
    progress.reserve(count, count / 8);
    const frame: Frame = { node, count, index: 0, columns: new Map(), options: new Map() };
    if (node.graph)
      frame.ends = drawEdges(
        node.graph,
        Number(node.graph.nodes.evaluate(scope)),
        count,
        plan.shape ?? randomShape(dice),
        dice,
      );
    for (const budget of node.budgets) progress.totals.set(budget, 0);
    const depth = frames.push(frame);
    const isCharged = progress.spec.fields.some(({ slot, charges }) => slot > node.indexSlot && charges.length > 0);
    const chunks: string[] = [];
    const rounds: string[] = [];
    const seen = new Set<string>();
    const roomAtFirst = progress.room;
    for (let [failures, misfits] = [0, 0]; frame.index < count;) {
      const { room } = progress;
      // So many rounds show what the rest will need, and spare most of an attempt that cannot fit.
      if (frame.index === 1024 && ((roomAtFirst - room) / 1024) * (count - 1024) > 1.1 * room) throw new TooLarge();
      const { mark } = sets;
      const totals = isCharged ? new Map(progress.totals) : progress.totals;
      scope.scalars[node.indexSlot] = frame.index + 1;
      if (node === progress.spec.cases) {
        sets.clear();
        progress.echoes?.clear();
      }
      progress.failures = failures;
      try {
        const round = this.nodes(node.body);
        if (!node.distinct || seen.size < seen.add(roundKey(node.distinct, round, scope)).size) {
          // Joined now and then, since one long string costs the collector less than many short ones.
          if (rounds.push(round) === 256) chunks.push(rounds.splice(0).join(''));
          frame.index++;
          carry(scope, node);
          failures = misfits = 0;
          if (outerFailures === 0) this.patience += 30;
          continue;
        }
      } catch (error) {
        if (!(error instanceof Misfit) || ++misfits > 30) throw error;
      }
      this.retry(room, mark);
      frames.length = depth;
      progress.totals = totals;
      failures++;
    }
    frames.pop();
    progress.failures = outerFailures;
    return chunks.join('') + rounds.join('');
  }

  private line(node: Line): string {
    const { progress } = this;
    const { scope, sets, room, failures } = progress;
    const { mark } = sets;
    for (let attempt = 0; attempt < 300; attempt++) {
      let fits = true;
      // An array that grows by `push` starts with room for 17, which the collector pays for on every line.
      const cells = node.fields.map((field, place): Cell => {
        const cell = field.length ? this.list(field) : { field, values: [drawScalar(field, place, progress)] };
        progress.echoes?.apply(cell, progress);
        bind(scope, cell);
        fits &&= !(field.length && listFault(cell, scope)) && !sets.apply(cell);
        return cell;
      });
      if (fits && node.where?.evaluate(scope) !== 0) {
        for (const field of node.fields)
          for (const { budget, amount } of field.charges) progress.charge(budget, amount.evaluate(scope));
        progress.failures = failures;
        progress.echoes?.hear(cells);
        return printLine(node, cells);
      }
      this.retry(room, mark);
      progress.failures++;
    }
    throw new Misfit('found no valid line');
  }

  private retry(room: number, mark: number): void {
    const { progress } = this;
    this.patience -= 1 + (room - progress.room) / 500;
    progress.room = room;
    progress.sets.undo(mark);
    if (this.patience < 0 || progress.plan.enumerating) throw new Misfit('too many tries failed');
  }

  private list(field: Field): Cell {
    const { progress } = this;
    const { scope, dice, plan } = progress;
    const [low, high] = [field.length!.low.evaluate(scope), field.length!.high.evaluate(scope)];
    if (low > high || high < 0) throw new Misfit(`${field.name} has no possible length`);
    let count = Number(low === high ? low : drawSize(field, low < 0 ? 0 : low, high, progress));
    if (field.rules?.balanced === true && field.domain.symbols!.length === 2 && count % 2 === 1)
      count += count < high ? 1 : -1;
    progress.reserve(count, count);
    if (field.set && field.set.use !== 'addsTo')
      return { field, values: Array.from({ length: count }, () => drawMember(field, progress)) };
    const width = field.columns && Number(field.columns.evaluate(scope));
    const looser = progress.failures > 0 && {
      pattern: 'mixed' as const,
      reach: progress.loosened(plan.reach),
      valuesOf: undefined,
      patternOf: undefined,
      reachOf: undefined,
    };
    return { field, values: drawList(field, count, width, looser ? { ...plan, ...looser } : plan, scope, dice), width };
  }
}
