/** The places of the `count` largest values, largest first. Ties go to the earlier place; -Infinity is never taken. */
export function largest(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = [];
  let bar = count > 0 ? -Infinity : Infinity;
  for (let place = 0; place < values.length; place++) {
    const value = values[place]!;
    if (value <= bar) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && values[best[at - 1]!]! < value; at--) best[at] = best[at - 1]!;
    best[at] = place;
    if (best.length === count) bar = values[best[count - 1]!]!;
  }
  return best;
}

/** The shared part of two collections without repeats; 0 if both are empty. */
export function jaccard<Member>(one: ReadonlySet<Member>, other: readonly Member[]): number {
  let shared = 0;
  for (const member of other) if (one.has(member)) shared++;
  return shared === 0 ? 0 : shared / (one.size + other.length - shared);
}
