import type { Order } from '../problems/input-spec.ts';
import { OutsideList } from './compile/expression.ts';
import { graphFault } from './graph-rules.ts';
import { compare, type Int, total } from './integers.ts';
import type { Cell, Field, Interval, ListRules, Scope } from './nodes.ts';

export const orderings: Record<Order, { direction: 1 | -1; gap: 0 | 1 }> = {
  increasing: { direction: 1, gap: 1 },
  'non-decreasing': { direction: 1, gap: 0 },
  decreasing: { direction: -1, gap: 1 },
  'non-increasing': { direction: -1, gap: 0 },
};

export function rangeFault(what: string, value: Int, { low, high }: Interval, scope: Scope): string | undefined {
  const [from, to] = [low.evaluate(scope), high.evaluate(scope)];
  if (value >= from && value <= to) return undefined;
  return `${what} is ${value}, ${from === to ? `not ${from}` : `outside [${from}, ${to}]`}`;
}

export function holdsAt(field: Field, index: number, scope: Scope): boolean {
  scope.scalars[field.indexSlot] = index + 1;
  try {
    return field.rules?.each?.evaluate(scope) !== 0;
  } catch (error) {
    if (error instanceof OutsideList) return true;
    throw error;
  }
}

/** The first rule that a list, or a column of a repeat, breaks. A list must be bound in the scope. */
export function listFault(cell: Cell, scope: Scope): string | undefined {
  const { field, values } = cell;
  const { name, rules, domain } = field;
  if (!rules) return undefined;
  if (rules.distinct) {
    const seen = new Set<Int>();
    const twice = values.find((value) => value !== rules.except && seen.size === seen.add(value).size);
    if (twice !== undefined) return `${domain.show(twice)} occurs twice in ${name}`;
  }
  if (rules.order) {
    const { direction, gap } = orderings[rules.order];
    const at = values.findIndex((value, index) => index > 0 && compare(value, values[index - 1]!) * direction < gap);
    if (at >= 0) return `${name} is not ${rules.order} at position ${at + 1}`;
  }
  if (rules.each) {
    const at = values.findIndex((_, index) => !holdsAt(field, index, scope));
    if (at >= 0) return `"${rules.each.text}" does not hold for i = ${at + 1}`;
  }
  for (const count of rules.counts ?? []) {
    const found = values.filter((value) => value === count.value).length;
    const fault = rangeFault(`the number of "${domain.show(count.value)}" in ${name}`, found, count, scope);
    if (fault) return fault;
  }
  if (rules.balanced && !isBalanced(values, rules.balanced)) return `${name} is not balanced`;
  return (
    (rules.sum && rangeFault(`the sum of ${name}`, total(values), rules.sum, scope)) ??
    (rules.parents && parentsFault(values.map(Number), rules.parents.root)) ??
    matrixFault(cell, rules)
  );
}

function isBalanced(values: Int[], kind: true | 'prefixes'): boolean {
  let depth = 0;
  return (
    values.every((value) => (depth += Number(value === 0) - Number(value === 1)) >= 0) &&
    (depth === 0 || kind === 'prefixes')
  );
}

function parentsFault(parents: number[], root: number | 'self' | undefined): string | undefined {
  const first = root === undefined ? 2 : 1;
  const ends: number[] = [];
  parents.forEach((parent, index) => {
    if (parent !== (root === 'self' ? index + first : root)) ends.push(parent - 1, index + first - 1);
  });
  const nodes = parents.length + first - 1;
  const isTree =
    ends.length === 2 * (nodes - 1) && !ends.includes(-1) && !graphFault({ from: 1, connected: true }, nodes, ends);
  return isTree ? undefined : 'the parents do not form one tree';
}

function matrixFault({ field, values, width }: Cell, { symmetric, diagonal }: ListRules): string | undefined {
  if (width === undefined || (!symmetric && diagonal === undefined)) return undefined;
  if (values.length !== width * width) return `${field.name} is not square`;
  for (let row = 0; row < width; row++) {
    if (diagonal !== undefined && values[row * width + row] !== diagonal)
      return `row ${row + 1} of ${field.name} must have ${field.domain.show(diagonal)} on the diagonal`;
    for (let column = 0; symmetric && column < row; column++)
      if (values[row * width + column] !== values[column * width + row])
        return `${field.name} is not symmetric at row ${row + 1}, column ${column + 1}`;
  }
  return undefined;
}
