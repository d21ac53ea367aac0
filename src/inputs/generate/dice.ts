import { seededRandom, seedOf } from '../../random.ts';
import { add, type Int, subtract, toInt } from '../integers.ts';

/** Every decision of a generator comes from `below`, so that it can be drawn at random or enumerated. */
export class Dice {
  constructor(readonly below: (count: number) => number) {}

  static seeded(...seed: (string | number)[]): Dice {
    const random = seededRandom(seedOf(...seed));
    return new Dice((count) => Math.floor(random() * count));
  }

  between(low: Int, high: Int): Int {
    const span = subtract(high, low);
    if (span < 2 ** 48) return add(low, this.below(Number(span) + 1));
    let bits = 0n;
    for (let left = BigInt(span) << 8n; left > 0n; left >>= 48n) bits = (bits << 48n) | BigInt(this.below(2 ** 48));
    return toInt(BigInt(low) + (bits % (BigInt(span) + 1n)));
  }

  fraction(): number {
    return this.below(2 ** 30 + 1) / 2 ** 30;
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  permutation(count: number): Int32Array {
    const items = new Int32Array(count);
    for (let at = 0; at < count; at++) items[at] = at;
    return this.shuffle(items);
  }

  shuffle<Items extends { length: number; [at: number]: unknown }>(items: Items): Items {
    for (let at = items.length - 1; at > 0; at--) {
      const other = this.below(at + 1);
      const item = items[at];
      items[at] = items[other];
      items[other] = item;
    }
    return items;
  }
}
