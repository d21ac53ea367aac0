const dot = (a: bigint[], b: bigint[]): bigint => a.reduce((sum, value, at) => sum + value * b[at]!, 0n);

/** The integer nearest to a/b, for b > 0. */
const nearest = (a: bigint, b: bigint): bigint => (a < 0n ? -nearest(-a, b) : (2n * a + b) / (2n * b));

/**
 * LLL reduction with δ = 0.99 of independent rows, in place. It works in integers alone: `d[i]` is the Gram determinant
 * of the first i rows, and `lambda[k][j]` is the Gram–Schmidt coefficient times `d[j + 1]`, so every division is exact.
 */
export function reduceLattice(rows: bigint[][]): void {
  const d = [1n];
  const lambda = rows.map((): bigint[] => []);

  const orthogonalise = (k: number): void => {
    for (let j = 0; j <= k; j++) {
      let u = dot(rows[k]!, rows[j]!);
      for (let i = 0; i < j; i++) u = (d[i + 1]! * u - lambda[k]![i]! * lambda[j]![i]!) / d[i]!;
      if (j < k) lambda[k]![j] = u;
      else d[k + 1] = u;
    }
  };
  const sizeReduce = (k: number, j: number): void => {
    const factor = nearest(lambda[k]![j]!, d[j + 1]!);
    if (factor === 0n) return;
    rows[k] = rows[k]!.map((value, at) => value - factor * rows[j]![at]!);
    lambda[k]![j]! -= factor * d[j + 1]!;
    for (let i = 0; i < j; i++) lambda[k]![i]! -= factor * lambda[j]![i]!;
  };
  const swap = (k: number, known: number): void => {
    const coefficient = lambda[k]![k - 1]!;
    [rows[k], rows[k - 1]] = [rows[k - 1]!, rows[k]!];
    [lambda[k], lambda[k - 1]] = [[...lambda[k - 1]!, coefficient], lambda[k]!.slice(0, -1)];
    const next = (d[k - 1]! * d[k + 1]! + coefficient ** 2n) / d[k]!;
    for (const row of lambda.slice(k + 1, known + 1)) {
      const old = row[k]!;
      row[k] = (d[k + 1]! * row[k - 1]! - coefficient * old) / d[k]!;
      row[k - 1] = (next * old + coefficient * row[k]) / d[k + 1]!;
    }
    d[k] = next;
  };

  orthogonalise(0);
  for (let k = 1, known = 0; k < rows.length;) {
    if (k > known) orthogonalise((known = k));
    sizeReduce(k, k - 1);
    if (100n * (d[k + 1]! * d[k - 1]! + lambda[k]![k - 1]! ** 2n) < 99n * d[k]! ** 2n) {
      swap(k, known);
      k = Math.max(1, k - 1);
    } else {
      for (let j = k - 2; j >= 0; j--) sizeReduce(k, j);
      k++;
    }
  }
}
