// Plans in which every field has a style of its own, for faults that need several things at once.
import type { Dice } from '../generate/dice.ts';
import { type Echo, kinships } from '../generate/echoes.ts';
import { treeShapes } from '../generate/graphs.ts';
import { type Design, inHalves, type Pattern, patternNames } from '../generate/patterns.ts';
import { most, type Plan, plan, type Wish } from '../generate/plan.ts';
import { hasUnlimitedCases, maximal } from '../generate/plans.ts';
import type { Choice, Field, Spec } from '../nodes.ts';
import { curveNames, onCurve, pointsOf } from './curves.ts';

const usualPatterns = {
  text: ['random', 'skewed', 'skewed', 'runs', 'runs', 'palindrome', 'copies', 'nested', 'fibonacci'],
  numbers: ['random', 'random', 'random', 'skewed', 'any-magnitude', 'near-least'],
  options: ['random', 'skewed', 'skewed', 'sorted', 'reversed', 'runs', 'one-apart'],
  slow: [
    'random',
    'random',
    'least',
    'greatest',
    'all-equal',
    'sorted',
    'reversed',
    'scattered',
    'near-least',
    'near-greatest',
    'bare-majority',
  ],
} as const;

interface Gene {
  pattern: Pattern | Design;
  /** Without one, the style's. Fields often have to meet, as a key does a query, so most share it. */
  reach?: number;
  /** In a maximal input, where it is not the greatest. */
  length?: number;
}

/** Drawn once, so that it gives the same kind of input at any size. */
interface Style {
  genes: Map<Field | Choice, Gene>;
  common: Partial<Plan> & { reach: number; curves?: Map<Field | Choice, Design> };
}

class Stylist {
  private readonly subjects: (Field | Choice)[];
  private readonly kinships: ReturnType<typeof kinships>;
  private readonly points: [Field, Field][];
  private readonly reaches: number[];

  constructor(
    private readonly spec: Spec,
    private readonly dice: Dice,
    private readonly isMaximal: boolean,
  ) {
    this.subjects = [...spec.fields, ...spec.choices];
    this.kinships = kinships(spec);
    this.points = pointsOf(spec);
    this.reaches = [...(isMaximal ? [1, 30, 1000] : [1, 2, 4, 10, 30, 100, 1000]), Infinity, Infinity, Infinity];
  }

  fresh(isLopsided: boolean): Style {
    if (isLopsided) return this.lopsided();
    return { genes: new Map(this.subjects.map((subject) => [subject, this.gene(subject)])), common: this.common() };
  }

  /** One field has its whole range and the others hardly any, which independent draws seldom give. */
  private lopsided(): Style {
    const { dice, spec } = this;
    const genes: Style['genes'] = new Map(this.subjects.map((subject) => [subject, { pattern: 'random' }]));
    const values = spec.fields.filter(({ role }) => !role);
    genes.set(dice.oneOf(values), { pattern: dice.oneOf(['random', 'greatest'] as const), reach: Infinity });
    return { genes, common: { ...this.common(), reach: dice.oneOf([1, 2, 3, 5]) } };
  }

  /** The same but for a field or two, or for what its fields have in common. */
  varied({ genes, common }: Style): Style {
    const { dice } = this;
    if (dice.below(4) === 0) return { genes, common: this.common() };
    const changed = Array.from({ length: 1 + dice.below(2) }, () => dice.oneOf(this.subjects));
    return { genes: new Map([...genes, ...changed.map((subject) => [subject, this.gene(subject)] as const)]), common };
  }

  private gene(subject: Field | Choice): Gene {
    const { dice } = this;
    const usual = this.usualFor(subject);
    const any = (): Pattern => dice.oneOf<Pattern>(dice.below(3) === 0 ? patternNames : usual);
    return {
      pattern: dice.below(8) === 0 ? inHalves(any(), any()) : any(),
      reach: dice.below(3) === 0 ? dice.oneOf(this.reaches) : undefined,
      length: this.isMaximal && dice.below(6) === 0 ? dice.oneOf([1, 2, 20, 400]) : undefined,
    };
  }

  private usualFor(subject: Field | Choice): readonly Pattern[] {
    if ('options' in subject) return usualPatterns.options;
    if (subject.domain.kind === 'letter') return usualPatterns.text;
    return this.isMaximal ? usualPatterns.slow : usualPatterns.numbers;
  }

  private common(): Style['common'] {
    const { dice, points } = this;
    const manyCases = hasUnlimitedCases(this.spec) ? most : dice.oneOf<Wish>([[1, 1], [1, 1], [2, 300], most]);
    return {
      ...(this.isMaximal && { cases: manyCases }),
      reach: dice.oneOf(this.reaches),
      shape: { tree: dice.oneOf(treeShapes), shuffled: dice.below(2) === 0, band: dice.oneOf([0, 0, 2, 4, 10]) },
      share: dice.oneOf(['equal', 'equal', 'first', 'last'] as const),
      echo: this.kinships.length > 0 && dice.below(3) === 0 ? this.echo() : undefined,
      curves: points.length > 0 && dice.below(5) === 0 ? onCurve(points, dice.oneOf(curveNames)) : undefined,
    };
  }

  private echo(): Echo {
    const { dice } = this;
    return {
      ...dice.oneOf(this.kinships),
      misses: dice.oneOf([0, 0.03, 0.3]),
      missesFrom: dice.oneOf([0, 0.5, 0.9]),
      prefers: dice.oneOf(['any', 'any', 'first', 'last'] as const),
    };
  }
}

function planOf({ genes, common: { curves, ...common } }: Style): Partial<Plan> {
  return {
    ...common,
    patternOf: (subject) => curves?.get(subject) ?? genes.get(subject)!.pattern,
    reachOf: (field) => (curves?.has(field) ? undefined : genes.get(field)!.reach) ?? common.reach,
    lengthOf: (field) => (field.role === 'cases' ? undefined : genes.get(field)!.length),
  };
}

export function* variedPlans(spec: Spec, dice: Dice, cases?: Wish): Iterable<Plan> {
  const stylist = new Stylist(spec, dice, false);
  const sizes: [Plan['size'], lengths: Wish, cases: Wish][] = [
    ['small', [1, 4], [50, 500]],
    ['small', [3, 10], [20, 200]],
    ['small', [1, 16], [1, 50]],
    ['medium', [10, 60], [1, 20]],
  ];
  for (let round = 0; ; round++) {
    const [size, lengths, usualCases] =
      round % 25 === 24 ? (['medium', [100, 600], [1, 2]] satisfies (typeof sizes)[0]) : dice.oneOf(sizes);
    yield plan(`varied, ${size}`, size, lengths, {
      ...planOf(stylist.fresh(round % 3 === 1)),
      cases: cases ?? usualCases,
    });
  }
}

const slowestKept = 4;

/** Half are new, and half are variations on those that the program has been slowest on. */
export function* climbingPlans(spec: Spec, dice: Dice): Iterable<Plan> {
  const stylist = new Stylist(spec, dice, true);
  let slowest: { style: Style; cpuMs: number }[] = [];
  for (let round = 0; ; round++) {
    const isNew = slowest.length < slowestKept || round % 2 === 0;
    const style = isNew ? stylist.fresh(round % 6 === 0) : stylist.varied(dice.oneOf(slowest).style);
    yield maximal('varied', {
      ...planOf(style),
      report: ({ cpuMs }) => {
        slowest = [{ style, cpuMs }, ...slowest].sort((a, b) => b.cpuMs - a.cpuMs).slice(0, slowestKept);
      },
    });
  }
}
