// Few random points lie on a hull or on one line. Read as slopes and intercepts, the same pairs are lines that all
// touch their envelope, or all meet in one point.
import type { Dice } from '../generate/dice.ts';
import type { Design } from '../generate/patterns.ts';
import { type Plan, plan } from '../generate/plan.ts';
import { partWay } from '../integers.ts';
import { type Choice, type Field, hasFixedBounds, type Node, type Spec } from '../nodes.ts';

type Point = [x: number, y: number];
/** Draws the points of one list, within the unit square. */
type Figure = (dice: Dice) => (index: number, count: number) => Point;

/** For a curve over [0, 1]. */
const along =
  (curve: (at: number) => Point): Figure =>
  (dice) => {
    const isInOrder = dice.below(2) === 0;
    return (index, count) => curve(isInOrder ? index / count : dice.fraction());
  };

const around = (turn: number, radius: number): Point => [
  0.5 + radius * Math.cos(2 * Math.PI * turn),
  0.5 + radius * Math.sin(2 * Math.PI * turn),
];

/** A few corners, and points just outside the sides, most of them near a corner: a hull with very flat angles. */
const bulgingPolygon: Figure = (dice) => {
  const [sides, start] = [3 + dice.below(3), dice.fraction()];
  const corners = Array.from({ length: sides }, (_, corner) =>
    around(start + (corner + dice.fraction()) / sides, 0.4 + 0.08 * dice.fraction()),
  );
  return (index) => {
    if (index < corners.length) return corners[index]!;
    const side = dice.below(corners.length);
    const [[x, y], [nextX, nextY]] = [corners[side]!, corners[(side + 1) % corners.length]!];
    const fromCorner = 0.01 ** dice.fraction();
    const [ahead, out] = [dice.oneOf([fromCorner, 1 - fromCorner]), 0.02 * fromCorner * 0.01 ** dice.fraction()];
    return [x + ahead * (nextX - x) + out * (nextY - y), y + ahead * (nextY - y) - out * (nextX - x)];
  };
};

const curves = {
  circle: along((at) => around(at, 0.5)),
  parabola: along((at) => [at, (2 * at - 1) ** 2]),
  arch: along((at) => [at, 1 - (2 * at - 1) ** 2]),
  'rising line': along((at) => [at, (0.5 + at) / 2]),
  'falling line': along((at) => [at, 1 - at]),
  'bulging polygon': bulgingPolygon,
} satisfies Record<string, Figure>;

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
    const pointAt = curves[name](dice);
    return (low, high, index, count) => {
      point = pointAt(index, count);
      return partWay(low, high, point[0]!);
    };
  };
  const second: Design = () => (low, high) => partWay(low, high, point[1]!);
  return new Map(points.flatMap(([x, y]) => [[x, first] as const, [y, second] as const]));
}

/** Many small figures. Where the coordinates are small too, rounding puts points on one line or one spot. */
export function* figurePlans(dice: Dice, spec: Spec): Iterable<Plan> {
  const points = pointsOf(spec);
  for (let round = 0; ; round++) {
    const name = round % 2 === 0 ? 'bulging polygon' : dice.oneOf(curveNames);
    const designs = onCurve(points, name);
    yield plan(`points on a ${name}, small`, 'small', [3, 24], {
      cases: [20, 400],
      reach: dice.oneOf([10, 1000, Infinity, Infinity]),
      patternOf: (subject) => designs.get(subject),
    });
  }
}
