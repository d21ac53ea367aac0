import { Misfit } from '../nodes.ts';

/** Some items in a row, numbered from 0. */
export interface Run {
  offset: number;
  amount: number;
}

export const without = <Item>(items: Item[], offset: number, amount: number): Item[] =>
  items.toSpliced(Math.max(0, Math.min(offset, items.length - amount)), amount);

const mostCopies = 200;

/** The items with `amount` more at `offset`, copied from those that follow it. */
export function withCopies<Item>(items: Item[], offset: number, amount: number): Item[] {
  // A length such as 2^n grows much faster than n.
  if (items.length === 0 || amount > mostCopies) throw new Misfit('too many items are missing');
  const at = Math.min(offset, items.length - 1);
  return items.toSpliced(at, 0, ...Array.from({ length: amount }, (_, step) => items[(at + step) % items.length]!));
}
