// A compiled spec, and an input as a tree of the same shape. Every value is an integer: a real is scaled, and a
// letter or a word is its place in a list. So one set of rules, generators and shrinking steps serves them all.
import type { Order } from '../problems/input-spec.ts';
import type { Int } from './integers.ts';

/** Why some values do not fit the spec. It has no stack trace, since one input may take a million of these. */
export class Misfit extends Error {
  constructor(reason: string) {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    super(reason);
    Error.stackTraceLimit = limit;
  }
}

/** The latest value of each name, by slot. For a list, `scalars` holds its length. */
export interface Scope {
  scalars: Int[];
  lists: Int[][];
}

export interface Expression<Value = Int> {
  text: string;
  slots: number[];
  /** Whether it depends on nothing but plain integers and lengths. */
  plain: boolean;
  evaluate: (scope: Scope) => Value;
}

export interface Interval {
  low: Expression;
  high: Expression;
}

export interface Domain extends Interval {
  kind: 'integer' | 'real' | 'letter' | 'word';
  /** The letters or words that the values stand for. */
  symbols?: string[];
  /** Of letters, by table, since one string may have millions: each value's character code, and each code's value or -1. */
  codes?: { ofValue: Uint8Array; toValue: Int8Array };
  show: (value: Int) => string;
  parse: (token: string) => Int | undefined;
}

export interface ListRules {
  distinct?: boolean;
  order?: Order;
  sum?: Interval;
  counts?: (Interval & { value: Int })[];
  each?: Expression;
  balanced?: boolean | 'prefixes';
  /** A value that may occur often in a distinct list. */
  except?: Int;
  symmetric?: boolean;
  diagonal?: Int;
  /** The list gives each vertex's parent. Without a mark for the root, it starts at vertex 2. */
  parents?: { root?: number | 'self' };
}

/** A limit on the total of an expression over the rounds of a repeat. */
export interface Budget {
  owner: Repeat;
  text: string;
  limit: Expression;
}

export interface Field {
  name: string;
  slot: number;
  /** The slot of `i` in a list. */
  indexSlot: number;
  domain: Domain;
  /** Whether its bounds depend on `i`, the place in the list. */
  varies: boolean;
  /** Present on lists. */
  length?: Interval;
  /** Present on grids, whose values are kept row after row. */
  columns?: Expression;
  /** On a single value, they hold over the rounds of the repeat around it. */
  rules?: ListRules;
  set?: { name: string; use: 'addsTo' | 'takesFrom' | 'memberOf' };
  /** What this value decides the amount of, if anything. */
  role?: 'cases' | 'length' | 'edges';
  /** The graph whose edges it counts. */
  graph?: GraphRules;
  /** The innermost repeat around it. */
  repeat?: Repeat;
  inEdge?: 'end' | 'weight';
  /** What is added to budgets once this field is known. */
  charges: { budget: Budget; amount: Expression }[];
  /** The parts of its line's condition that can be tested once this field is known. */
  conditions: Expression[];
  /** Upper limits that a generator should respect in advance. */
  ceilings: { amount: Expression; limit: Expression | Budget }[];
}

export interface Line {
  kind: 'line';
  fields: Field[];
  separator: string;
  /** How many tokens it has, if that never varies. */
  tokens?: number;
  where?: Expression;
}

export interface GraphRules {
  nodes: Expression;
  from: number;
  tree: boolean;
  directed?: boolean;
  connected?: boolean;
  acyclic?: boolean;
  loops?: boolean;
  multi?: boolean;
}

export interface Repeat {
  kind: 'repeat';
  count: Expression;
  indexSlot: number;
  body: Node[];
  budgets: Budget[];
  /** What must differ between any two rounds: these values together, or all of the text. */
  distinct?: Expression<Int | string>[] | true;
  /** The slots of the values that `prev` asks for, and of their copies. */
  carried: [from: number, to: number][];
  /** The body is one line that starts with the ends of an edge. */
  graph?: GraphRules;
}

export interface Choice {
  kind: 'choice';
  options: Node[][];
}

export type Node = Line | Repeat | Choice;

export interface Spec {
  nodes: Node[];
  /** Every field, by slot order. */
  fields: Field[];
  repeats: Repeat[];
  choices: Choice[];
  /** The test cases, where the input is their number and then each of them. */
  cases?: Repeat;
}

export interface Cell {
  field: Field;
  values: Int[];
  /** A grid's number of columns. */
  width?: number;
}

export interface LinePart {
  node: Line;
  cells: Cell[];
}

export interface RepeatPart {
  node: Repeat;
  rounds: Part[][];
}

/** A choice leaves only the parts of the option taken. */
export type Part = LinePart | RepeatPart;

/** Whether it has a value in each round of a repeat, other than that of the test cases. */
export const isRepeated = ({ repeat }: Field, { cases }: Spec): boolean => repeat !== undefined && repeat !== cases;

export const hasFixedBounds = ({ domain: { low, high } }: Field): boolean => low.slots.length + high.slots.length === 0;

export const emptyScope = (): Scope => ({ scalars: [], lists: [] });

export function bind(scope: Scope, { field, values }: Cell): void {
  scope.scalars[field.slot] = field.length ? values.length : values[0]!;
  scope.lists[field.slot] = values;
}

/** Ends a round. */
export function carry(scope: Scope, { carried }: Repeat): void {
  for (const [from, to] of carried) scope.scalars[to] = scope.scalars[from]!;
}

/** All values of one field, in the order of the text. */
export function valuesOf(cells: Cell[], field: Field): Int[] {
  const values: Int[] = [];
  for (const cell of cells) if (cell.field === field) for (const value of cell.values) values.push(value);
  return values;
}

/** Every cell under the parts, in the order of the text. */
export function cellsOf(parts: Part[], cells: Cell[] = []): Cell[] {
  for (const part of parts) {
    if ('cells' in part) for (const cell of part.cells) cells.push(cell);
    else for (const round of part.rounds) cellsOf(round, cells);
  }
  return cells;
}
