export const ratingBounds = { lowest: -500, highest: 5000 };
const precision = 1e-6;

/** The rating at which one expects to finish behind `ahead` of the field. Past the bounds, it is the nearer bound. */
export function ratingFor(field: number[], ahead: number): number {
  const expectedAhead = (rating: number): number =>
    field.reduce((sum, other) => sum + 1 / (1 + 10 ** ((rating - other) / 400)), 0);
  let [low, high] = [ratingBounds.lowest, ratingBounds.highest];
  if (expectedAhead(high) >= ahead) return high;
  if (expectedAhead(low) <= ahead) return low;
  while (high - low > precision) {
    const middle = (low + high) / 2;
    if (expectedAhead(middle) > ahead) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The mean and its standard error, which one value does not have. */
export function meanOf(values: number[]): { mean: number; standardError: number | null } {
  const count = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, standardError: count > 1 ? Math.sqrt(squares / (count - 1) / count) : null };
}
