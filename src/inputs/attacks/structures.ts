// Maximal inputs for structures that only some specs have. An attack applies where it has a plan.
import { Dice } from '../generate/dice.ts';
import { kinships } from '../generate/echoes.ts';
import { inHalves } from '../generate/patterns.ts';
import type { Plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import { maxValues } from '../generate/progress.ts';
import { emptyScope, type Field, hasFixedBounds, isRepeated, type Spec } from '../nodes.ts';
import { curveNames, onCurve, pointsOf } from './curves.ts';
import { intervalPlans } from './intervals.ts';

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
