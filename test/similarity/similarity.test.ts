import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cosineWith, decodeVector, encodeVector } from '../../src/similarity/dense.ts';
import { addDocument, cosines, emptyIndex } from '../../src/similarity/lexical-index.ts';
import { largest } from '../../src/similarity/nearest.ts';
import { termsOf } from '../../src/similarity/terms.ts';
import { taggedSet } from '../support/tagged.ts';

const dot = (one: number[], other: number[]) => one.reduce((sum, value, at) => sum + value * other[at], 0);
const cosine = (one: number[], other: number[]) => dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));

test('terms join the forms of a word, and keep other scripts', () => {
  expect([...termsOf('Sorted queries; sorting a QUERY: 10^9 вершин 最短')]).toEqual([
    ['sort', 2],
    ['query', 2],
    ...['10', '9', 'вершин', '最', '短'].map((term) => [term, 1]),
  ]);
});

test('an accent is the same however it is encoded', () => {
  expect(termsOf('дои\u0306ти')).toEqual(new Map([['дойти', 1]]));
});

test('the largest values are those of a stable sort', () => {
  const values = fc.array(fc.oneof(fc.integer({ min: -3, max: 3 }), fc.constant(-Infinity)));
  const property = fc.property(values, fc.nat(8), (list, count) => {
    const sorted = [...list.keys()].filter((at) => list[at] > -Infinity).sort((a, b) => list[b] - list[a]);
    expect(largest(list, count)).toEqual(sorted.slice(0, count));
  });
  fc.assert(property, { seed: 1 });
});

describe('the lexical index', () => {
  test('stays within 0.02 of exact TF-IDF cosines as it grows', () => {
    const documents = taggedSet(150).map(({ statement }) => termsOf(statement));
    const index = emptyIndex();
    for (const terms of documents) addDocument(index, terms);
    const vocabulary = [...new Set(documents.flatMap((terms) => [...terms.keys()]))];
    const rarities = vocabulary.map((term) =>
      Math.log(151 / (documents.filter((terms) => terms.has(term)).length + 0.5)),
    );
    const vectors = documents.map((terms) =>
      vocabulary.map((term, at) => (terms.has(term) ? (1 + Math.log(terms.get(term)!)) * rarities[at] : 0)),
    );
    const errors = cosines(index, documents[149]).map((value, at) =>
      Math.abs(value - cosine(vectors[149], vectors[at])),
    );
    expect(Math.max(...errors)).toBeLessThan(0.02);
  });

  test('ignores the rarest and the commonest words once it is large', () => {
    const index = emptyIndex({ leastDocuments: 3, largestShare: 0.5 });
    const matches = (text: string) => cosines(index, termsOf(text)).filter((value) => value > 0).length;
    addDocument(index, termsOf('print polycarp tree'));
    expect(matches('polycarp')).toBe(1);
    for (let at = 1; at < 120; at++) addDocument(index, termsOf(`print ${at % 4 === 0 ? 'tree' : ''}`));
    expect(['polycarp', 'print', 'tree', ''].map(matches)).toEqual([0, 0, 30, 0]);
  });
});

describe('a stored vector', () => {
  const stored = (values: number[]) => decodeVector(encodeVector(values));

  test('keeps cosines to 0.01, at any length', () => {
    const pairs = fc.array(fc.tuple(fc.integer({ min: -999, max: 999 }), fc.integer({ min: -999, max: 999 })), {
      minLength: 30,
    });
    const property = fc.property(pairs, (list) => {
      const [one, other] = [list.map(([a]) => a / 1000), list.map(([a, b]) => a + b)];
      expect(Math.abs(cosineWith(stored(one))(stored(other)) - Math.max(0, cosine(one, other)))).toBeLessThan(0.01);
    });
    fc.assert(property, { seed: 1 });
  });

  test('loses nothing in the product, even at the extremes', () => {
    const byte = fc.oneof(fc.constantFrom(-127, 127), fc.integer({ min: -127, max: 127 }));
    const property = fc.property(fc.array(fc.tuple(byte, byte)), (list) => {
      const [one, other] = [0, 1].map((side) => [127, ...list.map((pair) => pair[side])]);
      expect(cosineWith(stored(one))(stored(other))).toBeCloseTo(Math.max(0, cosine(one, other)), 12);
    });
    fc.assert(property);
  });

  test('is like no zero, opposite, longer or missing one', () => {
    const others = [stored([0, 0]), stored([-1, -2]), stored([1, 2, 3, 4, 5]), undefined];
    expect(others.map(cosineWith(stored([1, 2])))).toEqual([0, 0, 0, 0]);
  });
});
