// A large random input is often "impossible" by its tenth line, or breaks a promise. A small one that is neither
// usually stays so when it is repeated.
import { isSize, sizeOf } from '../edit/refit.ts';
import type { Dice } from '../generate/dice.ts';
import type { Design } from '../generate/patterns.ts';
import type { Plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import { clamp, type Int } from '../integers.ts';
import { type Cell, cellsOf, type Choice, type Field, type Spec, valuesOf } from '../nodes.ts';
import type { Pool } from './pool.ts';

/** The options that the cells took, in order. */
const optionsTaken = (cells: Cell[], { options }: Choice): number[] =>
  cells
    .map(({ field }) => options.findIndex(([first]) => first?.kind === 'line' && first.fields[0] === field))
    .filter((option) => option >= 0);

/** The values again and again or, if `isStretched`, each of them many times. */
function repeating(values: Int[], isStretched: boolean): Design {
  let turn = 0;
  return () => (low, high, index, count) => {
    const at = isStretched && count > values.length ? Math.floor((index / count) * values.length) : turn++;
    return clamp(values[at % values.length]!, low, high);
  };
}

/** One size of a small input becomes maximal, and each of the others may. */
export function* inflationPlans(spec: Spec, pool: Pool, dice: Dice): Iterable<Plan> {
  for (let parts = pool.draw(dice); parts; parts = pool.draw(dice)) {
    const cells = cellsOf(parts);
    const sizes = new Map(cells.filter(isSize).map((cell) => [cell.field, sizeOf(cell)]));
    const grown = dice.oneOf([...sizes.keys()]);
    for (const field of sizes.keys()) if (field === grown || dice.below(2) === 0) sizes.delete(field);
    const isStretched = dice.below(3) === 0;
    const designs = new Map<Field | Choice, Design>();
    for (const subject of [...spec.fields, ...spec.choices]) {
      const values = 'options' in subject ? optionsTaken(cells, subject) : valuesOf(cells, subject);
      if (values.length > 0) designs.set(subject, repeating(values, isStretched));
    }
    yield maximal(isStretched ? 'stretched' : 'repeated', {
      lengthOf: (field) => sizes.get(field),
      patternOf: (subject) => designs.get(subject),
    });
  }
}
