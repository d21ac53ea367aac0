import { parse } from 'yaml';
import { compileSpec } from '../../src/inputs/spec.ts';

export const specOf = (yaml) => compileSpec(parse(yaml));

export function take(inputs, count) {
  const taken = [];
  for (const input of inputs) if (taken.push(input) === count) break;
  return taken;
}

export const numbersOf = (text) => text.trim().split(/\s+/).map(Number);

/** A spec for each part of the grammar, with a valid input and, for each of some invalid ones, the reason. */
export const catalogue = {
  core: {
    yaml: `
- ints: { t: [1, 100] }
- repeat: t
  sum: { n: 300 }
  body:
    - ints: { n: [1, 3*10^2], k: [0, n-1] }
    - array: { length: n, values: [-10^9, 10^9] }
    - string: { length: [1, n], alphabet: a-z }
    - tree: { nodes: n }`,
    valid: '2\n3 2\n-5 0 7\nab\n1 2\n3 1\n1 0\n4\nz\n',
    invalid: {
      '1\n1 1\n4\nz\n': 'line 2: k is 1, outside [0, 0]',
      '1\n2 0\n4\nz\n1 2\n': 'line 3: the length of the array is 1, not 2',
      '1\n1 0\n4 \nz\n': 'line 3: expected element 2 of the array',
      '1\n1  0\n4\nz\n': 'line 2: expected k',
      '1\n1 0\n04\nz\n': '"04", not an integer',
      '1\n1 0\n-0\nz\n': '"-0", not an integer',
      '1\n1 0\n4\nZ\n': 'line 4: element 1 of the string is "Z"',
      '1\n1 0\n4\nzz\n': 'the length of the string is 2',
      '1\n1 0\n4\nz': 'line 4: expected a line break',
      '1\n1 0\n4\nz\n\n': 'line 5: expected the end of the input',
      '1\r\n1 0\r\n4\r\nz\r\n': 'line 1: t is "1\\r"',
      '2\n1 0\n4\nz\n': 'line 5: expected n, found the end of the input',
      '1\n3 0\n1 2 3\nz\n1 2\n2 1\n': 'line 6: in the lines that end here, the edge 2 1 closes a cycle',
    },
  },
  huge: {
    yaml: '[{ ints: { a: [-10^18, 10^18], b: [a, 2^64] } }]',
    valid: '1000000000000000000 18446744073709551616\n',
    invalid: { '1000000000000000001 1000000000000000002\n': 'a is', '9007199254740993 9007199254740992\n': 'b is' },
  },
  lists: {
    yaml: `
- ints: { n: [2, 200] }
- permutation: { name: p, length: n, each: 'p[i] != i' }
- array: { length: n, values: [1, 10^9], order: increasing }
- array: { length: n, values: [-500, 500], distinct: true }
- array: { length: n, values: [0, 1000], sum: [n, 1000], order: non-increasing }
- array: { length: n-1, values: [1, i] }`,
    valid: '2\n2 1\n1 2\n0 -1\n2 0\n1\n',
    invalid: {
      '2\n1 2\n': '"p[i] != i" does not hold for i = 1',
      '2\n2 2\n': '2 occurs twice in p',
      '2\n2 1\n2 2\n': 'not increasing at position 2',
      '2\n2 1\n1 2\n0 -1\n1 0\n1\n': 'the sum of the array is 1',
      '2\n2 1\n1 2\n0 -1\n2 0\n2\n': 'line 6: element 1 of the array is 2',
    },
  },
  partialPermutation: {
    yaml: '[{ ints: { n: [1, 200] } }, { array: { length: n, values: [0, n], distinct: true, except: 0 } }]',
    valid: '3\n0 2 0\n',
    invalid: { '3\n2 2 0\n': '2 occurs twice' },
  },
  conditions: {
    yaml: `
- ints: { t: [1, 50] }
- repeat: t
  body:
    - ints: { n: [2, 10^9], u: [1, n], v: [1, n], p: [2, 10^9] }
      where: n % 2 == 0 && u != v && prime(p)`,
    valid: '1\n4 1 2 999999937\n',
    invalid: { '1\n3 1 2 2\n': 'does not hold', '1\n4 1 2 561\n': 'does not hold' },
  },
  grid: {
    yaml: `
- ints: { t: [1, 20] }
- repeat: t
  sum: { n*m: 400 }
  body:
    - ints: { n: [1, 400], m: [1, 400] }
      where: n*m >= 2
    - grid: { rows: n, columns: m, alphabet: '.#ST', counts: { S: 1, T: 1 } }`,
    valid: '1\n2 2\n.S\nT#\n',
    invalid: {
      '1\n2 2\n.S\nS#\n': 'the number of "S" in the grid is 2',
      '1\n2 2\n.S.\nT\n': 'line 3: a row of the grid has length 3',
      '1\n21 20\n': 'the sum of n*m reaches 420',
    },
  },
  matrix: {
    yaml: '[{ ints: { n: [1, 20] } }, { grid: { rows: n, columns: n, values: [0, 99], symmetric: true, diagonal: 0 } }]',
    valid: '2\n0 5\n5 0\n',
    invalid: { '2\n0 5\n4 0\n': 'not symmetric', '1\n1\n': 'on the diagonal' },
  },
  connectedGraph: {
    yaml: `
- ints: { n: [2, 100], m: [1, 300] }
- graph: { nodes: n, edges: m, connected: true, weights: [1, 10^9] }
  where: u < v`,
    valid: '3 3\n1 2 5\n2 3 1\n1 3 1\n',
    invalid: { '5 5\n1 2 5\n2 3 1\n1 3 1\n1 4 1\n2 4 1\n': 'not connected', '2 2\n1 2 1\n1 2 1\n': 'occurs twice' },
  },
  dag: {
    yaml: '[{ ints: { n: [1, 100], m: [0, 300] } }, { graph: { nodes: n, edges: m, directed: true, acyclic: true, from: 0 } }]',
    valid: '3 3\n0 1\n1 2\n0 2\n',
    invalid: { '3 3\n0 1\n1 2\n2 0\n': 'has a cycle', '1 1\n0 0\n': 'is a loop' },
  },
  multigraph: {
    yaml: '[{ ints: { m: [0, 300], n: [1, 10^9] } }, { graph: { nodes: n, edges: m, loops: true, multi: true } }]',
    valid: '3 2\n1 1\n1 2\n1 2\n',
    invalid: { '1 2\n1 3\n': 'v is 3' },
  },
  rootedTrees: {
    yaml: `
- ints: { n: [1, 200] }
- parents: { nodes: n, root: -1 }
- tree: { nodes: n, directed: true, weights: { length: 1, alphabet: RB } }
- parents: { nodes: n }`,
    valid: '3\n2 -1 1\n1 3 R\n3 2 B\n3 1\n',
    invalid: { '3\n2 1 -1\n': 'do not form one tree', '2\n-1 1\n2 1 R\n1\n': 'lead away from vertex 1' },
  },
  points: {
    yaml: `
- ints: { n: [1, 100] }
- repeat: n
  distinct: [x, y]
  body:
    - ints: { t: { values: [1, 100], order: increasing }, x: [1, 10], y: [1, 10] }`,
    valid: '2\n1 1 1\n5 1 2\n',
    invalid: { '2\n1 1 1\n5 1 1\n': 'line 3: "1 1" occurs twice', '2\n5 1 1\n5 1 2\n': 't is not increasing' },
  },
  queries: {
    yaml: `
- ints: { n: [1, 200], q: [1, 200] }
- array: { name: a, length: n, values: [1, 100] }
- repeat: q
  body:
    - oneOf:
        - [{ line: { op: { oneOf: [sum, max] }, l: [1, n], r: [l, n] } }]
        - [{ line: { op: { oneOf: [set] }, p: [1, n], x: [0, max(a)] } }]`,
    valid: '2 2\n3 4\nmax 1 2\nset 1 4\n',
    invalid: { '2 1\n3 4\nset 1 5\n': 'x is 5', '2 1\n3 4\nmin 1 2\n': 'line 3: expected one of 2 kinds of line' },
  },
  updates: {
    yaml: `
- ints: { n: [1, 100], q: [1, 200] }
- array: { length: n, values: [1, 10^9], addsTo: S }
- repeat: q
  body:
    - oneOf:
        - [{ ints: { op: 1, x: { values: [1, 10^9], addsTo: S } } }]
        - [{ ints: { op: 2, x: { values: [1, 10^9], takesFrom: S } } }]
        - [{ ints: { op: 3, x: { values: [1, 10^9], memberOf: S } } }]`,
    valid: '1 4\n5\n2 5\n1 5\n3 5\n1 6\n',
    invalid: { '1 1\n5\n1 5\n': '5 is in S already', '1 2\n5\n2 5\n3 5\n': 'line 4: 5 is not in S' },
  },
  mixedLines: {
    yaml: `
- ints: { n: [1, 20] }
- line: { h: { values: [0, 23], digits: 2 }, m: { values: [0, 59], digits: 2 } }
  separator: ':'
- blank: true
- repeat: n
  sum: { k: 60, len(s): 100 }
  body:
    - line:
        s: { length: [1, 50], alphabet: a-c }
        p: { values: [-0.5, 10], decimals: 2 }
        k: [0, 50]
        b: { length: k, oneOf: [-1, 1] }`,
    valid: '2\n07:05\n\nab 0.5 2 1 -1\nc -0.50 0\n',
    invalid: {
      '1\n7:05\n': 'h is "7"',
      '1\n07:05\n\na 0.125 0\n': 'p is "0.125"',
      '1\n07:05\n\na -0.51 0\n': 'outside [-0.50, 10.00]',
    },
  },
  strings: {
    yaml: `
- string: { name: s, length: [2, 200], alphabet: (), balanced: true }
- string: { name: d, length: [1, len(s)], alphabet: 0-9 }
  where: d[1] != '0'
- string: { length: [1, 200], alphabet: '+-?', balanced: prefixes }
- string: { name: t, length: [2, 50], alphabet: 'a-z ', each: "t[i] != ' ' || 1 < i < len(t)" }
  where: distinct(t) >= 2`,
    valid: '(())\n10\n+?+-\na b\n',
    invalid: {
      '())(\n': 's is not balanced',
      '()\n01\n': 'does not hold',
      '()\n1\n?-+\n': 'not balanced',
      '()\n1\n?\naa\n': 'does not hold',
    },
  },
  segments: {
    yaml: `
- ints: { n: [1, 100] }
- repeat: n
  body:
    - ints: { l: ['prev(r, 0)+1', 10^9-2*(n-i)-1], r: [l+1, 10^9-2*(n-i)] }`,
    valid: '2\n1 2\n3 9\n',
    invalid: { '2\n1 3\n3 9\n': 'line 3: l is 3, outside [4, ' },
  },
  triangle: {
    yaml: '[{ ints: { n: [1, 20] } }, { repeat: n, body: [{ array: { length: i, values: [0, 9] } }] }, { array: { length: 2^(n/3), values: [0, 1] } }]',
    valid: '2\n1\n2 3\n0\n',
    invalid: { '2\n1\n2\n0\n': 'line 3: the length of the array is 1, not 2' },
  },
};
