// Few random points lie on a hull or on one line. Read as slopes and intercepts, the same pairs are lines that all
// touch their envelope, or all meet in one point.
import type { Dice } from '../generate/dice.ts';
import type { Design } from '../generate/patterns.ts';
import { partWay } from '../integers.ts';
import { type Choice, type Field, hasFixedBounds, type Node, type Spec } from '../nodes.ts';

/** Each maps [0, 1] into the unit square. */
const curves = {
  circle: (at) => [(1 + Math.cos(2 * Math.PI * at)) / 2, (1 + Math.sin(2 * Math.PI * at)) / 2],
  parabola: (at) => [at, (2 * at - 1) ** 2],
  arch: (at) => [at, 1 - (2 * at - 1) ** 2],
  'rising line': (at) => [at, (0.5 + at) / 2],
  'falling line': (at) => [at, 1 - at],
} satisfies Record<string, (at: number) => [number, number]>;

export const curveNames = Object.keys(curves) as (keyof typeof curves)[];

function isCoordinate(field: Field): boolean {
  const { length, role, rules, set, inEdge, domain } = field;
  return (
    !(length ?? role ?? rules ?? set ?? inEdge ?? domain.symbols) && hasFixedBounds(field) && domain.low !== domain.high
  );
}

function pointsIn(node: Node): [Field, Field][] {
  if (node.kind === 'choice') return node.options.flat().flatMap(pointsIn);
  const [x, y] = node.kind === 'line' ? node.fields.filter(isCoordinate).slice(-2) : [];
  return x && y ? [[x, y]] : [];
}

/** The last two numbers with fixed bounds on each repeated line. */
export const pointsOf = ({ repeats, cases }: Spec): [Field, Field][] =>
  repeats.flatMap((repeat) => (repeat === cases ? [] : repeat.body.flatMap(pointsIn)));

export function onCurve(points: [Field, Field][], name: keyof typeof curves): Map<Field | Choice, Design> {
  let point = [0, 0];
  const first: Design = (dice: Dice) => {
    const isInOrder = dice.below(2) === 0;
    return (low, high, index, count) => {
      point = curves[name](isInOrder ? index / count : dice.fraction());
      return partWay(low, high, point[0]!);
    };
  };
  const second: Design = () => (low, high) => partWay(low, high, point[1]!);
  return new Map(points.flatMap(([x, y]) => [[x, first] as const, [y, second] as const]));
}
