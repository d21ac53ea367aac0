import { termsOf } from '../../similarity/terms.ts';

/** A document's terms by number, rarest first once weighed, with weights of unit length. */
interface Vector {
  terms: Uint32Array;
  weights: Float32Array;
}

const smallSet = 100;

/** Statements to compare. All are added first, since a term's rarity depends on all of them. */
export class Statements {
  private readonly numbers = new Map<string, number>();
  private readonly frequencies: number[] = [];
  private readonly counts: Vector[] = [];

  /** Gives the statement's number. */
  add(statement: string): number {
    // One source prints samples and another does not; one writes `\le` and another `≤`.
    const found = [...termsOf(statement.replace(/\\[a-z]+|\d+|<image>/gi, ' '))];
    const terms = Uint32Array.from(found, ([term]) => {
      // The copy lets go of the statement, which a slice of it would keep in memory.
      if (!this.numbers.has(term)) this.numbers.set(Buffer.from(term).toString(), this.frequencies.push(0) - 1);
      const number = this.numbers.get(term)!;
      this.frequencies[number]!++;
      return number;
    });
    return this.counts.push({ terms, weights: Float32Array.from(found, ([, count]) => 1 + Math.log(count)) }) - 1;
  }

  /** TF-IDF. In a small set, the words that two copies share would weigh nothing, so there each rarity is raised. */
  vectorOf(statement: number): Vector {
    const { terms, weights } = this.counts[statement]!;
    const frequency = (place: number): number => this.frequencies[terms[place]!]!;
    const order = [...terms.keys()].sort((a, b) => frequency(a) - frequency(b));
    const raise = Math.min(1, smallSet / this.counts.length);
    const weighed = order.map(
      (place) => weights[place]! * (raise + Math.log((this.counts.length + 1) / (frequency(place) + 1))),
    );
    const norm = Math.sqrt(weighed.reduce((sum, weight) => sum + weight * weight, 0));
    return {
      terms: Uint32Array.from(order, (place) => terms[place]!),
      weights: Float32Array.from(weighed, (weight) => weight / norm),
    };
  }

  get termCount(): number {
    return this.frequencies.length;
  }
}

const rounding = 1e-5;

/**
 * Finds every held statement within a cosine of a query, without comparing all pairs. The query's common terms can add
 * no more to a cosine than their norm, so only statements that share enough of its rare terms are compared in full.
 */
export class NearCopies {
  private readonly vectors = new Map<number, Vector>();
  private readonly postings = new Map<number, { holders: number[]; weights: number[] }>();
  private readonly queryWeights: Float32Array;
  private readonly statements: Statements;
  private readonly threshold: number;

  constructor(statements: Statements, threshold: number) {
    this.statements = statements;
    this.threshold = threshold - rounding;
    this.queryWeights = new Float32Array(statements.termCount);
  }

  hold(statement: number): void {
    const vector = this.statements.vectorOf(statement);
    this.vectors.set(statement, vector);
    vector.terms.forEach((term, place) => {
      const posting = this.postings.get(term) ?? { holders: [], weights: [] };
      if (posting.holders.push(statement) === 1) this.postings.set(term, posting);
      posting.weights.push(vector.weights[place]!);
    });
  }

  private candidates({ terms, weights }: Vector): number[] {
    const products = new Map<number, number>();
    let restSquared = 1;
    // Going a little past the least that is needed rules out the many that share one rare term by chance.
    for (let place = 0; place < terms.length && restSquared > (0.9 * this.threshold) ** 2; place++) {
      const weight = weights[place]!;
      const posting = this.postings.get(terms[place]!);
      posting?.holders.forEach((holder, at) =>
        products.set(holder, (products.get(holder) ?? 0) + weight * posting.weights[at]!),
      );
      restSquared -= weight * weight;
    }
    const needed = this.threshold - Math.sqrt(Math.max(0, restSquared));
    const found: number[] = [];
    for (const [holder, product] of products) if (product >= needed) found.push(holder);
    return found;
  }

  /** The held statements that are near this one. */
  of(statement: number): number[] {
    const query = this.statements.vectorOf(statement);
    query.terms.forEach((term, place) => (this.queryWeights[term] = query.weights[place]!));
    const near = this.candidates(query).filter((holder) => {
      const { terms, weights } = this.vectors.get(holder)!;
      let cosine = 0;
      for (let place = 0; place < terms.length; place++) cosine += weights[place]! * this.queryWeights[terms[place]!]!;
      return cosine >= this.threshold;
    });
    for (const term of query.terms) this.queryWeights[term] = 0;
    return near;
  }
}
