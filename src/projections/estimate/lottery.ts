import { type Distribution, draw } from '../networks/draws.ts';

/** How a policy would make one choice: `count` draws without replacement from `ids`. */
export interface Lottery {
  ids: string[];
  distribution: Distribution;
  count: number;
}

function orderChance({ distribution }: Lottery, places: number[]): number {
  return places.reduce((chance, place, at) => chance * distribution(places.slice(0, at))[place]!, 1);
}

/** The sum over all orders, built up over the subsets. */
function setChance({ distribution }: Lottery, places: number[]): number {
  const chances = new Float64Array(1 << places.length);
  chances[0] = 1;
  for (let subset = 0; subset < chances.length - 1; subset++) {
    if (chances[subset] === 0) continue;
    const next = distribution(places.filter((_, at) => subset & (1 << at)));
    for (const [at, place] of places.entries()) {
      if (!(subset & (1 << at))) chances[subset | (1 << at)]! += chances[subset]! * next[place]!;
    }
  }
  return chances.at(-1)!;
}

/** Past this, the subsets are too many. The chance of the order is as valid a weight, only noisier. */
const largestSet = 8;

/** The chance of drawing just these, in this order or in any. */
export function chanceOf(lottery: Lottery, drawn: string[], isOrdered: boolean): number {
  const places = drawn.map((id) => lottery.ids.indexOf(id));
  if (places.includes(-1) || drawn.length !== lottery.count) return 0;
  return (isOrdered || places.length > largestSet ? orderChance : setChance)(lottery, places);
}

export function sample({ ids, distribution, count }: Lottery, random: () => number): string[] {
  return draw(distribution, count, random).map(({ place }) => ids[place]!);
}

/** Each draw's expected worth, given the sampled draws before it. Its mean is exact, and for a single draw so is it. */
export function expectedWorth(
  { ids, distribution }: Lottery,
  drawn: string[],
  worthOf: (id: string, at: number) => number,
): number {
  const places = drawn.map((id) => ids.indexOf(id));
  let sum = 0;
  for (const at of places.keys()) {
    for (const [place, chance] of distribution(places.slice(0, at)).entries()) sum += chance * worthOf(ids[place]!, at);
  }
  return sum;
}
