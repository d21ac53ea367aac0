import { Dice } from '../generate/dice.ts';
import { mendBalance, mendSum } from '../generate/mend.ts';
import { add, clamp, compare, greatest, type Int, subtract, total } from '../integers.ts';
import {
  bind,
  carry,
  type Cell,
  emptyScope,
  type Field,
  type LinePart,
  Misfit,
  type Part,
  type RepeatPart,
} from '../nodes.ts';
import { withoutChildren, withoutEdges, withoutVertices } from './graphs.ts';
import { type Run, withCopies, without } from './runs.ts';

/** New values for some cells. If one is a size, `run` says which of the items that it counts are to go, or with an amount of 0, where copies are to come. */
export interface Edit {
  changes: Map<Cell, Int[]>;
  run?: Run;
}

export const isSize = ({ field }: Cell): boolean =>
  field.length ? field.length.low !== field.length.high : field.role !== undefined;
/** Whether it has values that may change without changing any size. */
export const isContent = ({ field: { role, domain }, values }: Cell): boolean =>
  !role && values.length > 0 && domain.low.text !== domain.high.text;
export const sizeOf = ({ field, values }: Cell): number => (field.length ? values.length : Number(values[0]));

/** The edited input, with every length and value that depends on the edit made to fit again. It may still be invalid. */
export function refit(parts: Part[], edit: Edit): Part[] | undefined {
  try {
    return new Refitter(edit).parts(parts);
  } catch (error) {
    if (error instanceof Misfit) return undefined;
    throw error;
  }
}

export const withValues = (parts: Part[], cell: Cell, values: Int[]): Part[] | undefined =>
  refit(parts, { changes: new Map([[cell, values]]) });

class Refitter {
  private readonly scope = emptyScope();
  private readonly latest: Cell[] = [];
  private readonly run: Run;
  /** The size that was cut, while it is the one in force. */
  private cut?: Field;

  constructor(private readonly edit: Edit) {
    this.run = edit.run ?? { offset: Infinity, amount: 0 };
  }

  parts(parts: Part[]): Part[] {
    return parts.map((part) => ('cells' in part ? this.line(part) : this.repeat(part)));
  }

  private repeat({ node, rounds }: RepeatPart): RepeatPart {
    const { scope, run, cut } = this;
    const { graph } = node;
    if (graph && cut && graph.nodes.slots.includes(cut.slot)) {
      rounds = withoutVertices(rounds, graph, run);
      const counter = this.latest[node.count.slots[0]!];
      if (counter?.field.graph === graph && counter.field !== cut) {
        counter.values = [rounds.length];
        bind(scope, counter);
      }
      // The edges are numbered anew already.
      this.cut = undefined;
    }
    const surplus = { offset: run.offset, amount: rounds.length - Number(node.count.evaluate(scope)) };
    if (surplus.amount > 0)
      rounds = graph ? withoutEdges(rounds, graph, surplus) : without(rounds, surplus.offset, surplus.amount);
    if (surplus.amount < 0) rounds = withCopies(rounds, surplus.offset, -surplus.amount);
    const fitted = rounds.map((round, index) => {
      scope.scalars[node.indexSlot] = index + 1;
      const parts = this.parts(round);
      carry(scope, node);
      return parts;
    });
    if (graph) this.cut = cut;
    return { node, rounds: fitted };
  }

  private line({ node, cells }: LinePart): LinePart {
    const fit = (old: Cell): Cell => {
      const { field } = old;
      const changed = this.edit.changes.get(old);
      if (this.cut === field) this.cut = undefined;
      const cell = field.length
        ? this.list({ ...old, values: changed ?? old.values })
        : { field, values: [this.value(field, (changed ?? old.values)[0]!)] };
      if (changed && this.run.amount > 0) this.cut = field;
      bind(this.scope, cell);
      this.latest[field.slot] = cell;
      return cell;
    };
    return { node, cells: cells.map(fit) };
  }

  private list({ field, values, width }: Cell): Cell {
    const columns = field.columns && Number(field.columns.evaluate(this.scope));
    const { scope, run } = this;
    const surplus = values.length - Number(field.length!.high.evaluate(scope));
    if (surplus > 0 && field.rules?.parents)
      return { field, values: withoutChildren(values.map(Number), field.rules.parents, { ...run, amount: surplus }) };
    if (width !== undefined && columns !== undefined) {
      const rows = Array.from({ length: values.length / Math.max(1, width) }, (_, row) =>
        values.slice(row * width, (row + 1) * width),
      );
      const kept = without(rows, run.offset, rows.length - (values.length - surplus) / columns);
      values = kept.flatMap((row) => without(row, run.offset, width - columns));
    } else if (surplus > 0) values = without(values, run.offset, surplus);
    const missing = Number(field.length!.low.evaluate(scope)) - values.length;
    if (missing > 0) values = withCopies(values, run.offset, missing);
    const fit = (value: Int, index: number): Int => {
      scope.scalars[field.indexSlot] = index + 1;
      return this.value(field, value);
    };
    let fitted = values.map(fit);
    const { balanced, sum } = field.rules ?? {};
    if (balanced) fitted = mendBalance(fitted, balanced === true);
    if (sum && fitted.length > 0) {
      const bounds = (): [Int, Int] => [field.domain.low.evaluate(scope), field.domain.high.evaluate(scope)];
      mendSum(
        fitted,
        clamp(total(fitted), sum.low.evaluate(scope), sum.high.evaluate(scope)),
        bounds,
        new Dice((count) => count - 1),
      );
    }
    if (!field.rules?.distinct || field.rules.except !== undefined || new Set(fitted).size === fitted.length)
      return { field, values: fitted, width: columns };
    return { field, values: ranks(values).map((rank) => add(field.domain.low.evaluate(scope), rank)), width: columns };
  }

  /** A value that is bounded by the size that was cut is taken for a position, and follows its item. */
  private value({ domain, role, indexSlot }: Field, value: Int): Int {
    const { scope, run, cut } = this;
    const { slots } = domain.high;
    if (cut && !role && value > run.offset && (slots.includes(cut.slot) || slots.includes(indexSlot)))
      value = greatest(run.offset + 1, subtract(value, run.amount));
    return clamp(value, domain.low.evaluate(scope), domain.high.evaluate(scope));
  }
}

/** Each value's place among the distinct values, from 0. */
export function ranks(values: Int[]): number[] {
  const places = new Map([...new Set(values)].sort(compare).map((value, rank) => [value, rank]));
  return values.map((value) => places.get(value)!);
}
