import { isLosslessNumber, stringify } from 'lossless-json';

/** How the values of one argument, or the results, are laid out as text. `json` suits anything. */
export type Shape = 'empty' | 'integer' | 'real' | 'boolean' | 'word' | 'line' | 'json' | { list: Shape };

function merged(a: Shape, b: Shape): Shape {
  if (a === 'empty' || b === 'empty') return a === 'empty' ? b : a;
  if (typeof a === 'object' && typeof b === 'object') return listOf(merged(a.list, b.list));
  const are = (...shapes: Shape[]): boolean => shapes.includes(a) && shapes.includes(b);
  return a === b ? a : are('integer', 'real') ? 'real' : are('word', 'line') ? 'line' : 'json';
}

const listOf = (item: Shape): Shape => (item === 'json' ? item : { list: item });

function shapeOfOne(value: unknown): Shape {
  if (Array.isArray(value)) return listOf(shapeOf(value));
  if (isLosslessNumber(value)) return /^-?\d+$/.test(value.value) ? 'integer' : 'real';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value !== 'string' || /[\r\n]/.test(value)) return 'json';
  return /^\S+$/.test(value) ? 'word' : 'line';
}

/** The plainest shape that fits all the values. */
export function shapeOf(values: unknown[]): Shape {
  return values.reduce<Shape>((shape, value) => merged(shape, shapeOfOne(value)), 'empty');
}

export function innermost(shape: Shape): Shape {
  return typeof shape === 'object' ? innermost(shape.list) : shape;
}

const sharesLine = (item: Shape): boolean => typeof item !== 'object' && item !== 'line';

export function laidOut(value: unknown, shape: Shape): string {
  if (typeof shape !== 'object') return `${shape === 'json' ? stringify(value) : String(value)}\n`;
  const items = value as unknown[];
  const body = sharesLine(shape.list)
    ? `${items.join(' ')}\n`
    : items.map((item) => laidOut(item, shape.list)).join('');
  return `${items.length}\n${body}`;
}

const nouns = {
  empty: ['an item', 'items'],
  integer: ['an integer', 'integers'],
  real: ['a real number', 'real numbers'],
  boolean: ['`true` or `false`', 'words, each `true` or `false`'],
  word: ['a string without quotes', 'strings without quotes'],
  line: ['a string without quotes, which may be empty or hold spaces'],
  json: ['one JSON value, with no spaces outside strings'],
};

export function described(shape: Shape): string {
  if (typeof shape !== 'object') return `a line with ${nouns[shape][0]}`;
  const item = shape.list;
  const body =
    typeof item !== 'object' && sharesLine(item)
      ? `a line with that many ${nouns[item][1]}, separated by spaces`
      : `for each item ${described(item)}`;
  return `a line with the list's length, then ${body}`;
}
