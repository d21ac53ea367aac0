// A search among small inputs. Most of them have a dull answer, such as "impossible", and take no time. So one input
// is kept for each kind of outcome, and all kinds are edited equally often, however rare they were to begin with.
import { type Edit, isSize, refit, sizeOf } from '../edit/refit.ts';
import type { Dice } from '../generate/dice.ts';
import { generateAll, novelty } from '../generate/generate.ts';
import { pickerOf } from '../generate/patterns.ts';
import type { Feedback, GeneratedInput } from '../generate/plan.ts';
import { add, type Int, magnitude, multiply, divide } from '../integers.ts';
import { type Cell, cellsOf, type Part, type Spec, valuesOf } from '../nodes.ts';
import { print } from '../print.ts';
import { read } from '../read.ts';
import { tidyInput, validate } from '../validate.ts';
import { variedPlans } from './styles.ts';

const mostCharacters = 1000;
/** Times below this are noise. */
const leastMs = 8;

const rank = (amount: number, stepsPerDoubling: number): number => Math.floor(stepsPerDoubling * Math.log2(1 + amount));

function kindOf({ answer = '', cpuMs }: Feedback): string {
  const [first = ''] = /^\S{0,40}/.exec(answer) ?? [];
  const size = Number.isNaN(Number(first)) ? Math.min(first.length, 12) : `#${rank(Math.abs(Number(first)), 1)}`;
  const changes = answer.slice(0, 4 * mostCharacters).match(/(.)\1*/gs)?.length ?? 0;
  return `${size} ${rank(changes, 2)} ${rank(cpuMs / leastMs, 1)}`;
}

/** Copies or drops a run of the items that the cell counts or holds. */
function resized(cell: Cell, dice: Dice): Edit {
  const size = sizeOf(cell);
  const [offset, amount] = [dice.below(size), dice.oneOf([1, 1, 1, 2, 2, 3, 5, size >> 1])];
  const grows = dice.below(5) < 3;
  const run = cell.values.slice(offset, offset + amount);
  const listed = grows ? cell.values.toSpliced(offset, 0, ...run) : cell.values.toSpliced(offset, amount);
  const values = cell.field.length ? listed : [size + (grows ? amount : -amount)];
  return { changes: new Map([[cell, values]]), run: { offset, amount: grows ? 0 : amount } };
}

function another(value: Int, kin: Int[], dice: Dice): Int {
  const reach = add(multiply(magnitude(dice.oneOf(kin)), 2), 2);
  const ways = [
    () => add(value, dice.oneOf([-1, 1])),
    () => add(value, dice.between(-4, 4)),
    () => dice.oneOf(kin),
    () => dice.oneOf([divide(value, 2), multiply(value, 2), add(-value, 0), 0]),
    () => dice.between(kin.some((other) => other < 0) ? -reach : 0, reach),
    () => pickerOf('any-magnitude', dice)(0, Number.MAX_SAFE_INTEGER, 0, 1),
  ];
  return dice.oneOf(ways)();
}

function reworded(cell: Cell, cells: Cell[], dice: Dice): Edit {
  const { field, values } = cell;
  if (dice.below(4) === 0) {
    const alike = cells.filter((other) => other.field.domain.kind === field.domain.kind && !other.field.role);
    const model = dice.oneOf(alike).values;
    // A word takes another's place whole; a number, another's value.
    if (isSize(cell)) return { changes: new Map([[cell, model]]) };
    return { changes: new Map([[cell, values.with(dice.below(values.length), dice.oneOf(model) ?? 0)]]) };
  }
  const [at, other] = [dice.below(values.length), dice.below(values.length)];
  const edited =
    at !== other && dice.below(3) === 0
      ? values.with(at, values[other]!).with(other, values[at]!)
      : values.with(at, another(values[at]!, valuesOf(cells, field), dice));
  return { changes: new Map([[cell, edited]]) };
}

function mutated(parts: Part[], dice: Dice): Part[] {
  for (let edits = dice.oneOf([1, 1, 2, 3, 5]); edits > 0; edits--) {
    const cells = cellsOf(parts);
    const sizes = cells.filter(isSize);
    const contents = cells.filter(({ field, values }) => !field.role && values.length > 0);
    if (sizes.length > 0 && (contents.length === 0 || dice.below(3) === 0))
      parts = refit(parts, resized(dice.oneOf(sizes), dice)) ?? parts;
    else if (contents.length > 0) parts = refit(parts, reworded(dice.oneOf(contents), cells, dice)) ?? parts;
  }
  return parts;
}

/** The samples are the first to be edited. They keep the promises that only a validator knows. */
export function* mutants(spec: Spec, samples: string[], dice: Dice): Iterable<GeneratedInput> {
  const kept = new Map<string, Part[]>();
  const keep = (kind: string, text: string): void => {
    const parts = text.length <= mostCharacters && read(spec, text, true);
    if (Array.isArray(parts)) kept.set(kind, parts);
  };
  samples.forEach((text, place) => keep(`sample ${place}`, tidyInput(text)));
  const fresh = generateAll(spec, variedPlans(spec, dice, [1, 1]), dice)[Symbol.iterator]();
  const isNew = novelty();
  for (let patience = 1000; patience > 0; patience--) {
    const isFresh = kept.size === 0 || dice.below(5) === 0;
    const text = isFresh
      ? (fresh.next().value as GeneratedInput | undefined)?.text
      : print(mutated(dice.oneOf([...kept.values()]), dice));
    if (text === undefined || text.length > mostCharacters || !isNew(text) || validate(spec, text)) continue;
    patience = 1000;
    yield { text, label: 'mutant, small', size: 'small', report: (outcome) => keep(kindOf(outcome), text) };
  }
}
