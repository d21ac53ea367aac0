import { toInt } from '../integers.ts';
import { cutRuns, lowerValue, type Stopper } from './search.ts';
import { without } from '../edit/runs.ts';

type Lines = string[][];

/** How many tokens, from the start, are tried as counts and then lowered. */
const examined = 120;

/** With no spec, guesses that a number counts what follows it: tokens, letters or lines. */
export async function shrinkText(
  text: string,
  accept: (text: string) => Promise<boolean>,
  stopper: Stopper,
): Promise<void> {
  let lines: Lines = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.match(/\S+/g) ?? []);
  let steps = 0;
  const attempt = async (candidate: Lines | undefined): Promise<boolean> => {
    if (!candidate?.length || !(await accept(`${candidate.map((line) => line.join(' ')).join('\n')}\n`))) return false;
    lines = candidate;
    steps++;
    return true;
  };
  function* numbers(): Iterable<[row: number, column: number]> {
    let left = examined;
    for (let row = 0; row < lines.length; row++)
      for (let column = 0; column < (lines[row]?.length ?? 0); column++) {
        if (left-- === 0 || stopper.shouldStop()) return;
        if (/^-?\d{1,30}$/.test(lines[row]![column]!)) yield [row, column];
      }
  }
  const changed = (row: number, column: number, value: number | bigint): Lines =>
    lines.with(row, lines[row]!.with(column, String(value)));

  for (let before = -1; before < steps && !stopper.shouldStop();) {
    before = steps;
    for (const [row, column] of numbers())
      for (const cutCounted of [cutLists, cutRows]) {
        const count = (): number => Math.min(Number(lines[row]![column]), text.length);
        const cut = (offset: number, amount: number): Promise<boolean> =>
          attempt(cutCounted(changed(row, column, count() - amount), row, count(), offset, amount));
        if (count() > 1 && cutCounted(lines, row, count(), 0, 1)) await cutRuns(count, cut, stopper);
      }
    await cutRuns(
      () => lines.length,
      (offset, amount) => attempt(without(lines, offset, amount)),
      stopper,
    );
    for (const [row, column] of numbers())
      await lowerValue(toInt(BigInt(lines[row]![column]!)), (value) => attempt(changed(row, column, value)));
  }
}

/** Cuts the lines just below that hold `count` tokens or letters. */
function cutLists(lines: Lines, row: number, count: number, offset: number, amount: number): Lines | undefined {
  const result = [...lines];
  let at = row + 1;
  for (; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.length === count) result[at] = without(line, offset, amount);
    else if (line.length === 1 && line[0]!.length === count)
      result[at] = [without(line[0]!.split(''), offset, amount).join('')];
    else break;
  }
  return at > row + 1 ? result : undefined;
}

/** Cuts the last lines, taken as `count` groups of equal height, or else the `count` lines just below. */
function cutRows(lines: Lines, row: number, count: number, offset: number, amount: number): Lines | undefined {
  const below = lines.length - row - 1;
  if (below < count) return undefined;
  const height = below % count === 0 ? below / count : 1;
  return lines.toSpliced(row + 1 + offset * height, amount * height);
}
