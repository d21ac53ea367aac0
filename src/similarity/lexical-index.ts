import type { Terms } from './terms.ts';

/** TF-IDF vectors of a growing list of documents, stored by term. Plain data, so that a snapshot can hold it. */
export interface LexicalIndex {
  /** Each posting packs a document's number and the term's count there. */
  postings: Map<string, number[]>;
  norms: number[];
  /** The number of documents when all norms were last computed. */
  normedAt: number;
  /** A term in fewer documents, or in a larger share of them, is ignored once there are enough documents to tell. */
  counted: { leastDocuments: number; largestShare: number };
}

const countBits = 4;
const largestCount = (1 << countBits) - 1;
const countWeights = Float64Array.from({ length: largestCount + 1 }, (_, count) => 1 + Math.log(count || 1));

/** Every document shifts every term's rarity a little. Norms follow each time the index has grown by this factor. */
const renormAfterGrowth = 1.1;

const enoughDocuments = 100;

export function emptyIndex(counted = { leastDocuments: 1, largestShare: 1 }): LexicalIndex {
  return { postings: new Map(), norms: [], normedAt: 0, counted };
}

function rarity(index: LexicalIndex, documentsWithTerm: number): number {
  const { leastDocuments, largestShare } = index.counted;
  const isIgnored = documentsWithTerm < leastDocuments || documentsWithTerm > largestShare * index.norms.length;
  if (isIgnored && index.normedAt >= enoughDocuments) return 0;
  return Math.log((index.norms.length + 1) / (documentsWithTerm + 0.5));
}

function normOf(index: LexicalIndex, terms: Terms): number {
  let square = 0;
  for (const [term, count] of terms) {
    const weight = countWeights[Math.min(count, largestCount)]! * rarity(index, index.postings.get(term)?.length ?? 1);
    square += weight * weight;
  }
  return Math.sqrt(square);
}

function renorm(index: LexicalIndex): void {
  const squares = new Float64Array(index.norms.length);
  for (const postings of index.postings.values()) {
    const idf = rarity(index, postings.length);
    for (const posting of postings)
      squares[posting >> countBits]! += (countWeights[posting & largestCount]! * idf) ** 2;
  }
  index.norms = Array.from(squares, Math.sqrt);
  index.normedAt = squares.length;
}

/** Adds a document and gives its number, counted from 0. */
export function addDocument(index: LexicalIndex, terms: Terms): number {
  const document = index.norms.push(0) - 1;
  for (const [term, count] of terms) {
    const posting = (document << countBits) | Math.min(count, largestCount);
    const postings = index.postings.get(term);
    if (postings) postings.push(posting);
    else index.postings.set(term, [posting]);
  }
  if (index.norms.length > index.normedAt * renormAfterGrowth) renorm(index);
  else index.norms[document] = normOf(index, terms);
  return document;
}

/** The cosine of the query with every document, by number. */
export function cosines(index: LexicalIndex, query: Terms): Float64Array {
  const products = new Float64Array(index.norms.length);
  for (const [term, count] of query) {
    const postings = index.postings.get(term);
    if (!postings) continue;
    const weight = countWeights[Math.min(count, largestCount)]! * rarity(index, postings.length) ** 2;
    if (weight === 0) continue;
    for (let at = 0; at < postings.length; at++) {
      const posting = postings[at]!;
      products[posting >> countBits]! += weight * countWeights[posting & largestCount]!;
    }
  }
  const norm = normOf(index, query);
  for (let document = 0; document < products.length; document++) {
    const scale = norm * index.norms[document]!;
    products[document] = scale > 0 ? Math.min(1, products[document]! / scale) : 0;
  }
  return products;
}
