/** Chances over all candidates, given the places already drawn (which get 0). */
export type Distribution = (drawn: readonly number[]) => number[];

export function softmax(scores: readonly number[], temperature: number): Distribution {
  return (drawn) => {
    const chances = scores.slice();
    for (const place of drawn) chances[place] = -Infinity;
    const top = Math.max(...chances);
    let sum = 0;
    for (let place = 0; place < chances.length; place++) {
      sum += chances[place] = Math.exp((chances[place]! - top) / temperature);
    }
    for (let place = 0; place < chances.length; place++) chances[place]! /= sum;
    return chances;
  };
}

/** The best candidate left (the first of equals), or with chance ε any that is left. */
export function epsilonGreedy(scores: readonly number[], epsilon: number): Distribution {
  return (drawn) => {
    const chances = scores.map(() => epsilon / (scores.length - drawn.length));
    let best = -1;
    for (const [place, score] of scores.entries()) {
      if (drawn.includes(place)) chances[place] = 0;
      else if (best < 0 || score > scores[best]!) best = place;
    }
    chances[best]! += 1 - epsilon;
    return chances;
  };
}

/** Draws without replacement. `count` is at most the number of candidates. */
export function draw(
  distribution: Distribution,
  count: number,
  random: () => number,
): { place: number; probability: number }[] {
  const drawn: number[] = [];
  return Array.from({ length: count }, () => {
    const chances = distribution(drawn);
    let left = random();
    let place = chances.findIndex((chance) => (left -= chance) < 0);
    // Rounding can leave the chances' sum just under 1.
    if (place < 0) place = chances.findLastIndex((chance) => chance > 0);
    drawn.push(place);
    return { place, probability: chances[place]! };
  });
}
