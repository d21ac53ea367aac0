import { type Edit, isSize, ranks, refit, sizeOf } from '../edit/refit.ts';
import { without } from '../edit/runs.ts';
import { add, clamp, type Int, magnitude } from '../integers.ts';
import { type Cell, cellsOf, emptyScope, type Field, type Part, type Spec, valuesOf } from '../nodes.ts';
import { print } from '../print.ts';
import { validate } from '../validate.ts';
import { cutRuns, lowerValue, type Stopper } from './search.ts';

/** Values are lowered one by one only in an input of which a person would read them all. */
const readable = 120;

/** Every step lowers this, so shrinking ends. */
function weightOf(cells: Cell[]): [count: number, sum: Int] {
  let count = 0;
  let sum: Int = 0;
  for (const { values } of cells) {
    count += values.length;
    for (const value of values) sum = add(sum, magnitude(value));
  }
  return [count, sum];
}

export class SpecShrinker {
  private cells: Cell[];
  private steps = 0;

  constructor(
    private readonly spec: Spec,
    private parts: Part[],
    private readonly accept: (text: string, isValid: () => boolean) => Promise<boolean>,
    private readonly stopper: Stopper,
  ) {
    this.cells = cellsOf(parts);
  }

  async run(): Promise<void> {
    const counters = this.spec.repeats.flatMap(({ graph, count }) => (graph ? [] : count.slots));
    const fields = this.spec.fields.filter((field) => !field.role && field.inEdge !== 'end');
    for (let before = -1; before < this.steps && !this.stopper.shouldStop();) {
      before = this.steps;
      // Cases and queries go first: they may need the items that come before them.
      await this.cutSizes((field) => counters.includes(field.slot));
      await this.cutSizes((field) => !counters.includes(field.slot));
      for (const field of fields) await this.lowerAll(field);
      for (const field of weightOf(this.cells)[0] <= readable ? fields : []) await this.lowerEach(field);
    }
  }

  private async cutSizes(wanted: (field: Field) => boolean): Promise<void> {
    let misses = 0;
    // A cut changes only what follows its size, so the size keeps its place among the cells.
    for (let place = 0; place < this.cells.length && misses < 30 && !this.stopper.shouldStop(); place++) {
      if (!isSize(this.cells[place]!) || !wanted(this.cells[place]!.field)) continue;
      const before = this.steps;
      const cut = (offset: number, amount: number): Promise<boolean> => {
        const cell = this.cells[place]!;
        const { low } = cell.field.length ?? cell.field.domain;
        if (low.slots.length === 0 && sizeOf(cell) - amount < low.evaluate(emptyScope())) return Promise.resolve(false);
        const values = cell.field.length ? without(cell.values, offset, amount) : [sizeOf(cell) - amount];
        return this.attempt({ changes: new Map([[cell, values]]), run: { offset, amount } });
      };
      await cutRuns(() => sizeOf(this.cells[place]!), cut, this.stopper);
      misses = this.steps > before ? 0 : misses + 1;
    }
  }

  private async lowerAll(field: Field): Promise<void> {
    if (
      this.valuesOf(field).length < 2 ||
      (await this.set(
        field,
        this.valuesOf(field).map(() => 0),
      ))
    )
      return;
    await this.set(
      field,
      ranks(this.valuesOf(field)).map((rank) => rank + Number(field.domain.kind === 'integer')),
    );
    await this.set(field, ranks(this.valuesOf(field)));
    const values = this.valuesOf(field);
    const largest = values.map(magnitude).reduce((a, b) => (a > b ? a : b), 0);
    await lowerValue(largest, (limit) =>
      this.set(
        field,
        values.map((value) => clamp(value, add(-limit, 0), limit)),
      ),
    );
  }

  private async lowerEach(field: Field): Promise<void> {
    for (let index = 0; index < this.valuesOf(field).length; index++)
      await lowerValue(this.valuesOf(field)[index]!, (value) =>
        this.set(field, this.valuesOf(field).with(index, value)),
      );
  }

  private valuesOf(field: Field): Int[] {
    return valuesOf(this.cells, field);
  }

  private set(field: Field, values: Int[]): Promise<boolean> {
    const changes = new Map<Cell, Int[]>();
    let at = 0;
    for (const cell of this.cells)
      if (cell.field === field) changes.set(cell, values.slice(at, (at += cell.values.length)));
    return this.attempt({ changes });
  }

  private async attempt(edit: Edit): Promise<boolean> {
    const parts = this.stopper.shouldStop() ? undefined : refit(this.parts, edit);
    if (!parts) return false;
    const cells = cellsOf(parts);
    const [[count, sum], [oldCount, oldSum]] = [weightOf(cells), weightOf(this.cells)];
    if (count > oldCount || (count === oldCount && sum >= oldSum)) return false;
    const text = print(parts);
    if (!(await this.accept(text, () => validate(this.spec, text) === undefined))) return false;
    this.parts = parts;
    this.cells = cells;
    this.steps++;
    return true;
  }
}
