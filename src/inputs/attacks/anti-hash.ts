import type { Dice } from '../generate/dice.ts';
import { type Plan, plan } from '../generate/plan.ts';
import { add, type Int } from '../integers.ts';
import { ceilingOf } from './ceilings.ts';
import type { Field, Spec } from '../nodes.ts';
import { findCollision, type Hash, mirrored, thueMorse } from './collisions.ts';

/** The lists that a program may hash: the strings, or else the arrays. */
export interface Targets {
  fields: Field[];
  longest: number;
  /** The greatest difference between two letters of a run such as a-z. */
  spread: number;
}

export function targetsOf(spec: Spec): Targets | undefined {
  const lists = spec.fields.filter(
    ({ length, rules, domain }) =>
      length && !rules?.distinct && !rules?.order && !rules?.parents && domain.kind !== 'real',
  );
  const strings = lists.filter(({ domain }) => domain.kind === 'letter');
  const fields = strings.length > 0 ? strings : lists;
  if (fields.length === 0) return undefined;
  const longest = Math.max(...fields.map((field) => ceilingOf(spec, field.columns ?? field.length!.high)));
  const spreadOf = (field: Field): number =>
    field.domain.symbols
      ? runOf(field).spread
      : Math.min(25, ceilingOf(spec, field.domain.high) - Math.max(1, ceilingOf(spec, field.domain.low)));
  return { fields, longest, spread: Math.max(1, Math.min(...fields.map(spreadOf))) };
}

/** The longest run of consecutive characters in an alphabet. */
function runOf({ domain }: Field): { start: number; spread: number } {
  const codes = domain.kind === 'letter' ? domain.symbols!.map((letter) => letter.charCodeAt(0)) : [];
  let best = { start: 0, spread: 0 };
  for (let [start, at] = [0, 1]; at < codes.length; at++) {
    if (codes[at] !== codes[at - 1]! + 1) start = at;
    if (at - start > best.spread) best = { start, spread: at - start };
  }
  return best;
}

export function* collisionPlans(targets: Targets, sets: Hash[][], dice: Dice): Iterable<Plan> {
  const { spread, longest } = targets;
  for (const hashes of sets) {
    const half = Math.floor(longest / 2);
    const differences =
      findCollision(hashes, spread, half) ?? (longest < 200 ? findCollision(hashes, spread, longest) : undefined);
    if (!differences) continue;
    const label = `collision for ${hashes.map(({ base, modulus }) => `base ${base} mod ${modulus}`).join(' and ')}`;
    yield* pairPlans(targets, differences, label, dice);
    yield* pairPlans(targets, differences.toReversed(), label, dice);
    const halves = findCollision(hashes, spread, half, mirrored);
    if (halves) yield* palindromePlans(targets, halves, label, dice);
  }
}

export function* thueMorsePlans(targets: Targets, dice: Dice): Iterable<Plan> {
  const order = Math.min(10, Math.floor(Math.log2(targets.longest)));
  const label = 'Thue–Morse';
  yield* pairPlans(targets, thueMorse(order), label, dice);
  if (2 ** (order + 1) <= targets.longest) yield* palindromePlans(targets, thueMorse(order), label, dice);
  if (order > 7) yield* pairPlans(targets, thueMorse(7), label, dice);
}

/** Two strings, as offsets from the first letter, whose difference is the given one. */
const pairOf = (differences: number[]): [number[], number[]] => [
  differences.map((difference) => Math.max(0, difference)),
  differences.map((difference) => Math.max(0, -difference)),
];

/** As two of a list or two strings, and as the halves of one string. */
function* pairPlans(targets: Targets, differences: number[], label: string, dice: Dice): Iterable<Plan> {
  const [a, b] = pairOf(differences);
  const size = a.length;
  for (const [count, strings] of [
    [2, [a, b]],
    [3, [a, b, b]],
    [200, [a, b]],
  ] as const)
    yield placed(targets, strings, { label, count, size }, dice);
  if (2 * size > targets.longest) return;
  yield placed(targets, [[...a, ...b]], { label, count: 1, size }, dice);
  yield placed(targets, [[...a, ...b]], { label, count: 1500, size }, dice);
  yield placed(targets, [[...a, ...b]], { label, count: 1500, size, from: 0 }, dice);
  if (targets.fields.length < 2) return;
  yield placed(targets, [[...a, ...a], b], { label, count: 2, size }, dice);
  yield placed(targets, [b, [...a, ...a]], { label, count: 2, size }, dice);
}

/** A string that is no palindrome, but hashes as its reverse does. */
function* palindromePlans(targets: Targets, differences: number[], label: string, dice: Dice): Iterable<Plan> {
  const [a, b] = pairOf(differences);
  const string = [...a, ...b.toReversed()];
  for (const count of [1, 200])
    yield placed(targets, [string], { label: `${label}, as a palindrome`, count, size: a.length }, dice);
}

interface Placement {
  label: string;
  /** For every other size: the number of strings or of queries. */
  count: number;
  /** The length of the colliding parts. Other values are drawn from the positions where they start and end. */
  size: number;
  from?: 0 | 1;
}

/** The strings go into the targets in turn, each padded at its end if it must be longer. */
export function placed(
  { fields }: Targets,
  strings: readonly number[][],
  { label, count, size, from = 1 }: Placement,
  dice: Dice,
): Plan {
  const landmarks = from === 1 ? [1, size, size + 1, 2 * size] : [0, size - 1, size, 2 * size - 1, 2 * size];
  const sizes = (field: Field): number[] => [field.slot, ...(field.columns ?? field.length!.high).slots];
  const ownString = (field: Field): number[] => strings[fields.indexOf(field) % strings.length]!;
  const isUneven = strings.some((string) => string.length !== strings[0]!.length);
  let turn = 0;
  const stringFor = (field: Field): number[] => (isUneven ? ownString(field) : strings[turn++ % strings.length]!);
  return plan(label, size * count > 2000 ? 'medium' : 'small', [count, count], {
    reach: 3,
    lengthOf: (field) => {
      const target = fields.find((other) => sizes(other).includes(field.slot));
      return target && ownString(target).length;
    },
    scalarOf: ({ domain }) => (domain.kind !== 'integer' ? undefined : count === 1 ? size : dice.oneOf(landmarks)),
    valuesOf: (field, length, low, high) => {
      if (!fields.includes(field)) return undefined;
      const first = field.domain.symbols ? runOf(field).start : low < 1 && high > 25 ? 1 : low;
      const values: Int[] = [];
      while (values.length < length) {
        const string = stringFor(field);
        const width = field.columns ? string.length : length;
        for (let at = 0; at < width; at++) values.push(add(first, string[at] ?? 0));
      }
      return values.slice(0, length);
    },
  });
}
