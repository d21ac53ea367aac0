import type { Dice } from './generate/dice.ts';
import type { Int } from './integers.ts';
import type { Cell } from './nodes.ts';

/** Distinct values, of which one can be drawn in constant time. */
class Members {
  readonly values: Int[] = [];
  private readonly places = new Map<Int, number>();

  has(value: Int): boolean {
    return this.places.has(value);
  }

  toggle(value: Int): void {
    const place = this.places.get(value);
    if (place === undefined) return void this.places.set(value, this.values.push(value) - 1);
    const last = this.values.pop()!;
    if (last !== value) this.places.set((this.values[place] = last), place);
    this.places.delete(value);
  }
}

/** The sets that an input adds to and takes from. Changes can be undone, for whoever tries a line and gives it up. */
export class Sets {
  private readonly sets = new Map<string, Members>();
  private readonly undoing: (() => void)[] = [];

  get mark(): number {
    return this.undoing.length;
  }

  undo(mark: number): void {
    while (this.undoing.length > mark) this.undoing.pop()!();
  }

  /** Starts anew, as each test case does. */
  clear(): void {
    const old = [...this.sets];
    if (old.length === 0) return;
    this.sets.clear();
    this.undoing.push(() => old.forEach(([name, members]) => this.sets.set(name, members)));
  }

  draw(name: string, dice: Dice): Int | undefined {
    const values = this.sets.get(name)?.values ?? [];
    return values.length === 0 ? undefined : dice.oneOf(values);
  }

  /** Does what the cell's field says, and gives the reason if it cannot. */
  apply({ field: { set, domain }, values }: Cell): string | undefined {
    if (!set) return undefined;
    const members = this.sets.get(set.name) ?? new Members();
    this.sets.set(set.name, members);
    for (const value of values) {
      if (members.has(value) === (set.use === 'addsTo'))
        return `${domain.show(value)} is ${members.has(value) ? `in ${set.name} already` : `not in ${set.name}`}`;
      if (set.use === 'memberOf') continue;
      members.toggle(value);
      this.undoing.push(() => members.toggle(value));
    }
    return undefined;
  }
}
