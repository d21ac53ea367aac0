import { type Distribution, draw, epsilonGreedy, softmax } from '../networks/draws.ts';

/** How a policy would make one choice: `count` draws without replacement from `ids`. */
export interface Lottery {
  ids: string[];
  distribution: Distribution;
  count: number;
  /** For a softmax, the chances of the first draw. Later draws keep their proportions. */
  shares?: number[];
}

export function softmaxLottery(ids: string[], scores: number[], temperature: number, count: number): Lottery {
  const distribution = softmax(scores, temperature);
  return { ids, distribution, count, shares: distribution([]) };
}

export function greedyLottery(ids: string[], scores: number[], epsilon: number, count: number): Lottery {
  return { ids, distribution: epsilonGreedy(scores, epsilon), count };
}

function orderChance({ distribution }: Lottery, places: number[]): number {
  return places.reduce((chance, place, at) => chance * distribution(places.slice(0, at))[place]!, 1);
}

/** Given a subset of the places as bits, the chance that each of them is drawn next. */
type Next = (subset: number) => (at: number) => number;

function nextOf({ distribution, shares }: Lottery, places: number[]): Next {
  // At a temperature near 0 the shares underflow, and only the distribution itself can tell what is left apart.
  if (!shares || places.some((place) => shares[place]! < 1e-200)) {
    return (subset) => {
      const chances = distribution(places.filter((_, at) => subset & (1 << at)));
      return (at) => chances[places[at]!]!;
    };
  }
  const own = places.map((place) => shares[place]!);
  const others = shares.reduce((sum, share, place) => (places.includes(place) ? sum : sum + share), 0);
  return (subset) => {
    const left = own.reduce((sum, share, at) => (subset & (1 << at) ? sum : sum + share), others);
    return (at) => own[at]! / left;
  };
}

/** The sum over all orders, built up over the subsets. */
function setChance(lottery: Lottery, places: number[]): number {
  const next = nextOf(lottery, places);
  const chances = Array<number>(1 << places.length).fill(0);
  chances[0] = 1;
  for (let subset = 0; subset < chances.length - 1; subset++) {
    const chanceAt = next(subset);
    for (let at = 0; at < places.length; at++) {
      if (!(subset & (1 << at))) chances[subset | (1 << at)]! += chances[subset]! * chanceAt(at);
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

/**
 * Draws once. `worth` adds up what each draw was expected to be worth, given those before it: its mean is the
 * lottery's expected worth, and for a single draw it is exact.
 */
export function sample(
  { ids, distribution, count }: Lottery,
  random: () => number,
  worthsAt: (at: number) => number[] = () => [],
): { drawn: string[]; worth: number } {
  let worth = 0;
  const watched: Distribution = (before) => {
    const chances = distribution(before);
    worth = worthsAt(before.length).reduce((sum, value, place) => sum + value * chances[place]!, worth);
    return chances;
  };
  return { drawn: draw(watched, count, random).map(({ place }) => ids[place]!), worth };
}
