// Maximal inputs for structures that only some specs have. An attack applies where it has a plan.
import { Dice } from '../generate/dice.ts';
import { kinships } from '../generate/echoes.ts';
import { aboveLeast, type Design, goldenRatio, inHalves, type Pattern } from '../generate/patterns.ts';
import type { Plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import { maxValues } from '../generate/progress.ts';
import { add, type Int, least, partWay, subtract } from '../integers.ts';
import { type Choice, emptyScope, type Field, hasFixedBounds, isRepeated, type Node, type Spec } from '../nodes.ts';
import { curveNames, onCurve, pointsOf } from './curves.ts';

function* lookUpPlans(spec: Spec): Iterable<Plan> {
  const ways = kinships(spec).filter(({ followers }) =>
    [...followers].some((field) => field.length ?? isRepeated(field, spec)),
  );
  // A name that every kind of line has is likeliest to be the one that defines.
  for (const kinship of ways.sort((a, b) => b.sources.size - a.sources.size))
    for (const prefers of ['any', 'last'] as const)
      yield maximal('repeated keys', { echo: { ...kinship, misses: 0.05, missesFrom: 0.9, prefers } });
}

/** A small number that tells the kinds of rounds apart, as a choice does. */
const isSwitch = (field: Field): boolean => hasFixedBounds(field) && field.domain.high.evaluate(emptyScope()) <= 3;

/** One long line of versions, and then queries that go back into it. */
function* versionPlans(spec: Spec): Iterable<Plan> {
  const versions = spec.fields.filter(
    (field) => isRepeated(field, spec) && field.domain.high.slots.includes(field.repeat!.indexSlot),
  );
  if (versions.length === 0) return;
  for (const kinds of ['sorted', 'reversed'] as const)
    for (const later of ['greatest', 'random', 'alternating'] as const)
      yield maximal('old versions', {
        patternOf: (subject) => {
          if ('options' in subject || isSwitch(subject)) return kinds;
          return versions.includes(subject) ? inHalves('greatest', later) : undefined;
        },
      });
}

interface Intervals {
  label: string;
  left: Pattern | Design;
  right: Pattern | Design;
  /** For the other values of their lines. */
  rest?: Pattern;
  /** Whether to leave out nearly all rounds that have no interval. */
  isAlone?: boolean;
}

/**
 * Intervals of one length, whose ends leave no gap and form no clump, so that a tree over them has the most nodes.
 * Each overlaps about `factor` times the square root of their number.
 */
function evenlySpread(factor: number): Intervals {
  let length: Int = 0;
  const left: Design = (dice) => {
    const start = dice.fraction();
    return (low, high, index, count) => {
      length = partWay(0, subtract(high, low), factor / Math.sqrt(count));
      return partWay(low, subtract(high, length), (start + index * goldenRatio) % 1);
    };
  };
  const right: Design = () => (low, high) => least(high, add(low, length));
  return { label: 'evenly spread', left, right, rest: 'sorted', isAlone: true };
}

/** The options that have one of the fields, but for the last few rounds. */
function mostlyWith(fields: Field[], { options }: Choice): Design {
  const has = (node: Node): boolean => node.kind === 'line' && node.fields.some((field) => fields.includes(field));
  const wanted = options.flatMap((nodes, option) => (nodes.some(has) ? option : []));
  return (dice) => (low, high, index, count) =>
    wanted.length > 0 && index < 0.998 * count ? dice.oneOf(wanted) : dice.between(low, high);
}

/** Random intervals are long, and nearly all overlap. */
function* intervalPlans(spec: Spec, dice: Dice): Iterable<Plan> {
  const ends = spec.fields.filter((field) => isRepeated(field, spec) && !field.role && !field.length);
  const rights = ends.filter(({ domain }) => ends.some(({ slot }) => domain.low.slots.includes(slot)));
  const lefts = ends.filter(({ slot }) => rights.some(({ domain }) => domain.low.slots.includes(slot)));
  if (rights.length === 0) return;
  const inward: Design = () => (low, high, index, count) => partWay(low, high, index / count / 2);
  const kinds: Intervals[] = [
    { label: 'middling', left: 'random', right: aboveLeast(0.55 + 0.15 * dice.fraction()) },
    { label: 'nested', left: inward, right: 'reversed' },
    { label: 'sliding', left: 'sorted', right: aboveLeast(0.5) },
    { label: 'short', left: 'random', right: aboveLeast(0.1) },
    evenlySpread(0.5 + 0.5 * dice.fraction()),
  ];
  for (const { label, left, right, rest = 'scattered', isAlone } of kinds)
    yield maximal(`${label} intervals`, {
      patternOf: (subject) => {
        if ('options' in subject) return isAlone ? mostlyWith(rights, subject) : undefined;
        if (!ends.includes(subject)) return undefined;
        return rights.includes(subject) ? right : lefts.includes(subject) ? left : rest;
      },
    });
}

function* curvePlans(spec: Spec): Iterable<Plan> {
  const points = pointsOf(spec);
  for (const name of points.length > 0 ? curveNames : []) {
    const curves = onCurve(points, name);
    yield maximal(`points on a ${name}`, { patternOf: (subject) => curves.get(subject) });
  }
}

const structures = [
  {
    name: 'look-ups',
    plans: lookUpPlans,
    cause: 'Keys or names that occurred before are mishandled, or found too slowly.',
  },
  {
    name: 'old versions',
    plans: versionPlans,
    cause: 'A cost that is small on average is paid again for each use of an old version.',
  },
  { name: 'intervals', plans: intervalPlans, cause: 'Short, nested or sliding intervals are mishandled or too slow.' },
  {
    name: 'curves',
    plans: curvePlans,
    cause: 'Points that all lie on their hull, or on one line, are mishandled or too slow.',
  },
];

/** Scouts first. Then the same at full size for ever, every other one of the kind that has been slowest. */
function* rehearsed(plans: () => Iterable<Plan>): Iterable<Plan> {
  let slowest = { place: 0, cpuMs: -1 };
  const watched = (plan: Plan, place: number): Plan => ({
    ...plan,
    report: ({ cpuMs }) => (slowest = cpuMs > slowest.cpuMs ? { place, cpuMs } : slowest),
  });
  yield* [...plans()].map(watched);
  for (let round = 0; ; round++) {
    const all = [...plans()].map(watched);
    yield { ...all[round % 2 === 0 ? slowest.place : (round >> 1) % all.length]!, room: maxValues };
  }
}

export function structureAttacks(spec: Spec): { name: string; cause: string; plans: (dice: Dice) => Iterable<Plan> }[] {
  return structures
    .filter(({ plans }) => [...plans(spec, new Dice(() => 0))].length > 0)
    .map(({ plans, ...about }) => ({ ...about, plans: (dice) => rehearsed(() => plans(spec, dice)) }));
}
