export type Interval = [low: number, high: number];

/** A share, with its 95% Wilson interval. Both are null where there is nothing to count. */
export interface Rate {
  count: number;
  of: number;
  share: number | null;
  interval: Interval | null;
}

const z = 1.959963984540054;

function wilson(count: number, of: number): Interval {
  const centre = (count + (z * z) / 2) / (of + z * z);
  const reach = (z * Math.sqrt((count * (of - count)) / of + (z * z) / 4)) / (of + z * z);
  return [count === 0 ? 0 : centre - reach, count === of ? 1 : centre + reach];
}

export function rateOf<Item>(items: Item[], holds: (item: Item) => boolean | undefined): Rate {
  const [count, of] = [items.filter(holds).length, items.length];
  return of === 0
    ? { count, of, share: null, interval: null }
    : { count, of, share: count / of, interval: wilson(count, of) };
}

/** How many problems two attempts both solved, only one of them, or neither. */
export interface Pairs {
  both: number;
  onlyFirst: number;
  onlySecond: number;
  neither: number;
}

/** McNemar's exact test, two-sided. Terms are kept as logarithms, since 2^-n underflows past a thousand pairs. */
export function mcNemar({ onlyFirst, onlySecond }: Pick<Pairs, 'onlyFirst' | 'onlySecond'>): number {
  const discordant = onlyFirst + onlySecond;
  let tail = 0;
  for (let k = 0, logTerm = -discordant * Math.LN2; k <= Math.min(onlyFirst, onlySecond); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((discordant - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}

/** The 95% interval of the second share minus the first, by Newcombe's score method for pairs (1998, method 10). */
export function pairedInterval({ both, onlyFirst, onlySecond, neither }: Pairs): Interval {
  const total = both + onlyFirst + onlySecond + neither;
  const [first, second] = [both + onlyFirst, both + onlySecond];
  const cross = both * neither - onlyFirst * onlySecond;
  const margins = Math.sqrt(first * (total - first) * second * (total - second));
  const correlation = margins === 0 ? 0 : (cross > 0 ? Math.max(0, cross - total / 2) : cross) / margins;
  const reach = (a: number, b: number): number => Math.sqrt(Math.max(0, a * a - 2 * correlation * a * b + b * b));
  const [[firstLow, firstHigh], [secondLow, secondHigh]] = [wilson(first, total), wilson(second, total)];
  const [p, q] = [first / total, second / total];
  return [q - p - reach(q - secondLow, firstHigh - p), q - p + reach(secondHigh - q, p - firstLow)];
}

/** Two attempts at the same problems. */
export interface PairedTest extends Pairs {
  first: Rate;
  second: Rate;
  /** The second share minus the first. */
  difference: number | null;
  interval: Interval | null;
  pValue: number;
}

export function pairedTest(outcomes: [first: boolean, second: boolean][]): PairedTest {
  const countOf = (a: boolean, b: boolean): number =>
    outcomes.filter(([first, second]) => first === a && second === b).length;
  const pairs = {
    both: countOf(true, true),
    onlyFirst: countOf(true, false),
    onlySecond: countOf(false, true),
    neither: countOf(false, false),
  };
  const isEmpty = outcomes.length === 0;
  return {
    first: rateOf(outcomes, ([first]) => first),
    second: rateOf(outcomes, ([, second]) => second),
    ...pairs,
    difference: isEmpty ? null : (pairs.onlySecond - pairs.onlyFirst) / outcomes.length,
    interval: isEmpty ? null : pairedInterval(pairs),
    pValue: mcNemar(pairs),
  };
}
