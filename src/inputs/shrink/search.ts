import { type Int, magnitude, toInt } from '../integers.ts';

export interface Stopper {
  shouldStop: () => boolean;
}

/** Removes runs of items, the longest first. Of a long list only a few runs of each length are tried. */
export async function cutRuns(
  size: () => number,
  cut: (offset: number, amount: number) => Promise<boolean>,
  { shouldStop }: Stopper,
): Promise<void> {
  for (const kept of [1, 4]) if (size() > 2 * kept) await cut(kept, size() - kept);
  for (let amount = 2 ** Math.floor(Math.log2(Math.max(1, size() - 1))); amount >= 1; amount /= 2) {
    let misses = 0;
    for (let end = size(); end > 0 && size() >= amount && !shouldStop();) {
      const offset = Math.max(0, end - amount);
      const isLong = size() > 64 && size() > 16 * amount;
      if (await cut(offset, amount)) misses = 0;
      else misses++;
      end = isLong && misses >= 2 ? Math.min(offset, amount) : offset;
    }
  }
}

/** 1 to 10, then 20, 50, 100, 200 and so on: numbers that a person can calculate with. */
function roundNumbersBelow(limit: Int): Int[] {
  const numbers: Int[] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  for (let power = 10n; power < limit; power *= 10n) numbers.push(toInt(power), toInt(2n * power), toInt(5n * power));
  return numbers.filter((number) => number < limit);
}

/** Brings a value toward zero, by bisection over the round numbers. */
export async function lowerValue(value: Int, set: (value: Int) => Promise<boolean>): Promise<void> {
  if (value === 0 || (await set(0))) return;
  const ladder = roundNumbersBelow(magnitude(value));
  for (let [low, high] = [0, ladder.length]; low < high;) {
    // Most values can be very small, so the first step is.
    const middle = low === 0 ? 0 : (low + high) >> 1;
    if (await set(value < 0 ? -ladder[middle]! : ladder[middle]!)) high = middle;
    else low = middle + 1;
  }
}
