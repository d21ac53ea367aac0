import { coarseTags } from './tags.ts';

/** What other judges and data sets call the same techniques. */
const otherNames: Record<string, string[]> = {
  '2-sat': ['2sat', 'two sat'],
  bitmasks: ['bit manipulation', 'bitwise operations', 'bits'],
  'brute force': ['complete search', 'enumeration', 'backtracking', 'exhaustive search'],
  'chinese remainder theorem': ['crt'],
  combinatorics: ['counting', 'inclusion exclusion'],
  'constructive algorithms': ['constructive', 'construction'],
  'data structures': [
    'segment tree',
    'fenwick tree',
    'binary indexed tree',
    'heap',
    'heap (priority queue)',
    'priority queue',
    'stack',
    'monotonic stack',
    'queue',
    'hash table',
    'ordered set',
    'range queries',
    'sparse table',
    'sqrt decomposition',
  ],
  'dfs and similar': ['dfs', 'bfs', 'depth first search', 'breadth first search', 'graph traversal', 'flood fill'],
  dp: ['dynamic programming', 'memoization', 'knapsack'],
  dsu: ['union find', 'disjoint set', 'disjoint set union'],
  'expression parsing': ['parsing'],
  fft: ['ntt', 'fast fourier transform', 'convolution'],
  flows: ['max flow', 'maximum flow', 'network flow', 'min cut', 'min cost flow'],
  games: ['game theory'],
  geometry: ['computational geometry', 'convex hull'],
  'graph matchings': ['matching', 'bipartite matching'],
  graphs: [
    'graph theory',
    'graph algorithms',
    'topological sort',
    'minimum spanning tree',
    'strongly connected components',
  ],
  greedy: ['greedy algorithms'],
  hashing: ['hash function', 'rolling hash'],
  implementation: ['simulation'],
  math: ['mathematics'],
  matrices: ['matrix exponentiation', 'linear algebra'],
  'number theory': ['modular arithmetic', 'primes'],
  probabilities: ['probability', 'expected value', 'probability and statistics'],
  schedules: ['scheduling'],
  'shortest paths': ['dijkstra'],
  sortings: ['sort'],
  'string suffix structures': ['suffix array', 'suffix automaton', 'suffix tree'],
  strings: ['string algorithms', 'string matching', 'trie'],
  trees: ['binary tree', 'tree algorithms', 'lca'],
  'two pointers': ['sliding window'],
};

function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/s$/, '');
}

const byKey = new Map(coarseTags.flatMap((tag) => [tag, ...(otherNames[tag] ?? [])].map((name) => [keyOf(name), tag])));
const exact = new Set(coarseTags);

/** The tag of our vocabulary that a name stands for, if any. */
export function coarseTagOf(name: string): string | undefined {
  return exact.has(name) ? name : byKey.get(keyOf(name));
}
