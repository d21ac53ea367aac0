import { isContent, isSize, refit, sizeOf, withValues } from '../edit/refit.ts';
import type { Dice } from '../generate/dice.ts';
import { pickerOf } from '../generate/patterns.ts';
import { add, divide, type Int, magnitude, multiply } from '../integers.ts';
import { type Cell, cellsOf, type Field, type Part, valuesOf } from '../nodes.ts';
import type { Dictionary } from './dictionary.ts';

/** Of the first repeat whose number of rounds depends on the field. */
function roundsCountedBy(field: Field, parts: Part[]): Part[][] {
  const repeats = parts.filter((part) => 'rounds' in part);
  const counted = repeats.find(({ node }) => node.count.slots.includes(field.slot));
  const inner = repeats.flatMap(({ rounds }) => rounds.flat());
  return counted?.rounds ?? (inner.length > 0 ? roundsCountedBy(field, inner) : []);
}

/** Makes a few small random changes to an input. The result may be invalid. */
export class Editor {
  private readonly spelled = new Map<Field, Int[][]>();

  constructor(
    private readonly dictionary: Dictionary,
    private readonly dice: Dice,
  ) {}

  edited(parts: Part[]): Part[] {
    const { dice } = this;
    for (let edits = dice.oneOf([1, 1, 2, 3, 5]); edits > 0; edits--) {
      const cells = cellsOf(parts);
      const sizes = cells.filter(isSize);
      const contents = cells.filter(isContent);
      if (sizes.length > 0 && (contents.length === 0 || dice.below(3) === 0))
        parts = this.resized(parts, dice.oneOf(sizes)) ?? parts;
      else if (contents.length > 0) {
        const cell = dice.oneOf(contents);
        parts = withValues(parts, cell, this.rewritten(cell, contents)) ?? parts;
      }
    }
    return parts;
  }

  /** One value moved a long way. Trying a slow input takes long, and a small step changes its time little. */
  pushed(parts: Part[]): Part[] {
    const { dice } = this;
    const cell = dice.oneOf(cellsOf(parts).filter(isContent));
    if (!cell) return parts;
    const at = dice.below(cell.values.length);
    const value = cell.values[at]!;
    const moved = dice.oneOf([0, 1, divide(value, 8), multiply(add(value, 1), 8)]);
    return withValues(parts, cell, cell.values.with(at, moved)) ?? parts;
  }

  /** Copies or drops a run of the items that the cell counts or holds. */
  private resized(parts: Part[], cell: Cell): Part[] | undefined {
    const { dice } = this;
    const size = sizeOf(cell);
    const [offset, amount] = [dice.below(size), dice.oneOf([1, 1, 1, 2, 2, 3, 5, size >> 1])];
    const grows = dice.below(5) < 3;
    const run = cell.values.slice(offset, offset + amount);
    const listed = grows ? cell.values.toSpliced(offset, 0, ...run) : cell.values.toSpliced(offset, amount);
    const values = cell.field.length ? listed : [size + (grows ? amount : -amount)];
    const fitted = refit(parts, { changes: new Map([[cell, values]]), run: { offset, amount: grows ? 0 : amount } });
    if (!fitted || !grows || dice.below(4) === 0) return fitted;
    // An exact copy of a line tells little, and is often forbidden.
    const copies = roundsCountedBy(cell.field, fitted).slice(offset, offset + amount);
    const contents = cellsOf(fitted).filter(isContent);
    const changed = cellsOf(copies.flat()).filter((copy) => isContent(copy) && dice.below(4) > 0);
    return refit(fitted, { changes: new Map(changed.map((copy) => [copy, this.rewritten(copy, contents)])) });
  }

  private rewritten(cell: Cell, cells: Cell[]): Int[] {
    const { dice } = this;
    const { field, values } = cell;
    const at = dice.below(values.length);
    const words = this.wordsFor(field);
    if (words.length > 0 && dice.below(2) === 0) {
      const word = dice.below(2) === 0 ? dice.oneOf(words) : this.misspelled(dice.oneOf(words));
      return isSize(cell) && dice.below(2) === 0 ? word : values.toSpliced(at, word.length, ...word);
    }
    if (dice.below(4) === 0) {
      const model = dice.oneOf(cells.filter((other) => other.field.domain.kind === field.domain.kind)).values;
      return isSize(cell) ? model : values.with(at, dice.oneOf(model));
    }
    if (values.length > 1 && dice.below(3) === 0) return swapped(values, at, dice.below(values.length));
    return values.with(at, this.another(values[at]!, valuesOf(cells, field)));
  }

  /** The words of the dictionary that the field's alphabet can spell. */
  private wordsFor(field: Field): Int[][] {
    const { kind, parse } = field.domain;
    const words =
      this.spelled.get(field) ??
      (kind === 'letter' && field.length ? this.dictionary.words : [])
        .map((word) => Array.from(word, parse))
        .filter((letters): letters is Int[] => !letters.includes(undefined));
    this.spelled.set(field, words);
    return words;
  }

  private misspelled(word: Int[]): Int[] {
    const at = this.dice.below(word.length - 1);
    const slips = [
      swapped(word, at, at + 1),
      word.toSpliced(at + 1, 1),
      word.toSpliced(at + 1, 0, 0),
      word.with(at, 0),
    ];
    return this.dice.oneOf(slips);
  }

  private another(value: Int, kin: Int[]): Int {
    const { dice, dictionary } = this;
    const reach = add(multiply(magnitude(dice.oneOf(kin)), 2), 2);
    const ways = [
      () => add(value, dice.oneOf([-1, 1])),
      () => add(value, dice.between(-4, 4)),
      () => dice.oneOf(kin),
      () => dice.oneOf([divide(value, 2), multiply(value, 2), add(-value, 0), 0]),
      () => dice.between(kin.some((other) => other < 0) ? -reach : 0, reach),
      () => pickerOf('any-magnitude', dice)(0, Number.MAX_SAFE_INTEGER, 0, 1),
      () => add(dice.oneOf([value, ...dictionary.numbers]), dice.oneOf([-1, 0, 0, 1])),
    ];
    return dice.oneOf(ways)();
  }
}

const swapped = (values: Int[], a: number, b: number): Int[] => values.with(a, values[b]!).with(b, values[a]!);
