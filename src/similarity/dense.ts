/** An embedding at one byte per dimension, which moves a cosine by less than 0.01 and keeps snapshots small. */
export interface DenseVector {
  values: Int8Array;
  norm: number;
}

export function encodeVector(embedding: ArrayLike<number>): string {
  const numbers = Array.from(embedding);
  const peak = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return Buffer.from(Int8Array.from(numbers, (value) => Math.round((value / peak) * 127)).buffer).toString('base64');
}

function dot(one: Int8Array, other: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum = (sum + one[at]! * other[at]!) | 0;
  return sum;
}

export function decodeVector(text: string): DenseVector {
  const values = new Int8Array(Buffer.from(text, 'base64'));
  return { values, norm: Math.sqrt(dot(values, values)) };
}

/** The cosine, with opposed and incomparable vectors at 0. */
export function denseCosine(one: DenseVector, other: DenseVector | undefined): number {
  if (other?.values.length !== one.values.length) return 0;
  const product = dot(one.values, other.values);
  return product > 0 ? product / (one.norm * other.norm) : 0;
}
