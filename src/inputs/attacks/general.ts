// The attacks that the spec alone calls for.
import { hasGraph } from '../generate/plans.ts';
import { type Field, hasFixedBounds, isRepeated, type Spec } from '../nodes.ts';
import { asPlanned, type Recipe, scouted } from './attack.ts';
import { hasWideNumbers } from './ceilings.ts';
import { figurePlans, pointsOf } from './curves.ts';
import type { Dictionary } from './dictionary.ts';
import { exhaustiveInputs } from './exhaustive.ts';
import { inflationPlans } from './inflation.ts';
import { hasIntervals, rowPlans, spreadPlans } from './intervals.ts';
import { mutants } from './mutation.ts';
import {
  boundaryPlans,
  fullSizePlans,
  leftoverPlans,
  mazePlans,
  overflowPlans,
  queryPlans,
  randomPlans,
  shapePlans,
  stressPlans,
} from './plans.ts';
import type { Pool } from './pool.ts';
import { structureAttacks } from './structures.ts';
import { climbingPlans, variedPlans } from './styles.ts';
import { thresholdInputs } from './thresholds.ts';

export function* generalAttacks(spec: Spec, pool: Pool, dictionary: Dictionary): Iterable<Recipe> {
  yield* smallAttacks(spec, pool, dictionary);
  yield* largeAttacks(spec, pool);
}

function* smallAttacks(spec: Spec, pool: Pool, dictionary: Dictionary): Iterable<Recipe> {
  const route = 'semantic';
  yield {
    name: 'boundary',
    route,
    cause: 'A value or a length at the edge of its range is mishandled.',
    inputs: asPlanned(boundaryPlans),
  };
  yield {
    name: 'exhaustive',
    route,
    cause: 'The logic misses a small case.',
    share: 0.5,
    inputs: () => exhaustiveInputs(spec),
  };
  yield {
    name: 'random',
    route,
    cause: 'The logic is wrong on an ordinary input.',
    share: 2,
    inputs: asPlanned(randomPlans),
  };
  yield {
    name: 'varied',
    route,
    cause: 'The logic misses a special case.',
    inputs: asPlanned((dice) => variedPlans(spec, dice)),
  };
  yield {
    name: 'mutation',
    route,
    cause: 'A rare case is mishandled or too slow.',
    share: 3,
    inputs: (dice) => mutants(spec, pool, dictionary, dice),
  };
  yield {
    name: 'overflow',
    route,
    cause: 'A value outgrows its type, or an "infinity" is too small.',
    inputs: asPlanned(overflowPlans),
  };
  if (hasWideNumbers(spec))
    yield {
      name: 'thresholds',
      route,
      cause: 'The answer changes at the wrong place: a rounding error, or a comparison that is off by one.',
      share: 0.5,
      inputs: (dice) => thresholdInputs(spec, pool, dice),
    };
  if (spec.fields.some(({ columns }) => columns))
    yield {
      name: 'mazes',
      route,
      cause: 'A long or winding route through the grid is mishandled.',
      inputs: asPlanned(mazePlans),
    };
  if (pointsOf(spec).length > 0)
    yield {
      name: 'figures',
      route,
      cause: 'Points that lie on one line or circle, or nearly so, are mishandled.',
      inputs: asPlanned(figurePlans),
    };
  if (hasIntervals(spec))
    yield {
      name: 'rows of intervals',
      route,
      cause: 'Intervals that touch, or nearly do, are mishandled.',
      inputs: asPlanned(rowPlans),
    };
  if (spec.cases)
    yield {
      name: 'leftover state',
      route,
      cause: 'State is left over from an earlier test case, or all of it is cleared for each.',
      inputs: asPlanned(leftoverPlans),
    };
}

function* largeAttacks(spec: Spec, pool: Pool): Iterable<Recipe> {
  const route = 'stress';
  const isPosition = (field: Field): boolean => isRepeated(field, spec) && !field.inEdge && !hasFixedBounds(field);
  if (spec.fields.some(isPosition) && spec.fields.some((field) => field.length && hasFixedBounds(field)))
    yield {
      name: 'queries',
      route,
      cause: 'A query over many values with a pattern, such as a bare majority or long runs, is mishandled.',
      inputs: scouted(queryPlans),
    };
  yield {
    name: 'maximal',
    route,
    cause: 'At the largest size the program is too slow, or an array is too small.',
    inputs: asPlanned(() => fullSizePlans(spec)),
  };
  yield {
    name: 'worst case',
    route,
    cause: 'A large input with a pattern, such as sorted or equal values, is mishandled or too slow.',
    share: 2,
    inputs: scouted(function* (dice) {
      yield* stressPlans(spec);
      yield* climbingPlans(spec, dice);
    }),
  };
  if (spec.fields.some(({ role, length }) => role ?? length))
    yield {
      name: 'inflation',
      route,
      cause: 'A small input, repeated until it is large, is mishandled or too slow.',
      inputs: scouted((dice) => inflationPlans(spec, pool, dice)),
    };
  for (const { plans, ...about } of structureAttacks(spec)) yield { ...about, route, inputs: scouted(plans) };
  if (hasIntervals(spec))
    yield {
      name: 'spread intervals',
      route,
      cause: 'Many intervals with ends of their own take more room or time than was allowed for.',
      inputs: asPlanned(spreadPlans),
    };
  if (hasGraph(spec))
    yield {
      name: 'degenerate graphs',
      route,
      cause: 'A path, a star or another extreme shape is mishandled or too slow.',
      inputs: scouted(shapePlans),
    };
}
