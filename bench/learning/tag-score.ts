/** The three tags with the most weight, when each voter's weight is split over its tags. */
export function topTags(voters: { tags: string[]; score: number }[]): string[] {
  const totals = new Map<string, number>();
  for (const { tags, score } of voters) {
    for (const tag of tags) totals.set(tag, (totals.get(tag) ?? 0) + score / tags.length);
  }
  return [...totals]
    .sort((one, other) => other[1] - one[1])
    .slice(0, 3)
    .map(([tag]) => tag);
}

/** F1 over all tags of all problems (micro), and as the mean of each problem's. */
export function f1(guesses: { guessed: string[]; tags: string[] }[]): { micro: number; perProblem: number } {
  let [hits, sizes, sum] = [0, 0, 0];
  for (const { guessed, tags } of guesses) {
    const right = guessed.filter((tag) => tags.includes(tag)).length;
    hits += right;
    sizes += guessed.length + tags.length;
    sum += (2 * right) / (guessed.length + tags.length);
  }
  return { micro: (2 * hits) / sizes, perProblem: sum / guesses.length };
}
