import { edgeKey } from '../graph-rules.ts';
import { type GraphRules, Misfit } from '../nodes.ts';
import type { Dice } from './dice.ts';

type Rules = Omit<GraphRules, 'nodes'>;

/** Each gives the parent of a vertex, among those before it. */
const parentRules = {
  random: (vertex, _, dice) => dice.below(vertex),
  path: (vertex) => vertex - 1,
  star: () => 0,
  binary: (vertex) => (vertex - 1) >> 1,
  caterpillar: (vertex, nodes, dice) => (vertex <= nodes / 2 ? vertex - 1 : dice.below(Math.ceil(nodes / 2))),
  broom: (vertex, nodes) => Math.min(vertex - 1, nodes >> 1),
  deep: (vertex, _, dice) => vertex - 1 - dice.below(Math.min(vertex, 3)),
  spider: (vertex, nodes) => Math.max(0, vertex - Math.ceil(Math.sqrt(nodes))),
} satisfies Record<string, (vertex: number, nodes: number, dice: Dice) => number>;

export interface Shape {
  tree: keyof typeof parentRules;
  /** Whether to renumber the vertices and to reorder the edges. */
  shuffled: boolean;
  /** Edges beyond the tree join vertices at most this far apart, while there are such pairs. It makes many long paths. */
  band?: number;
  /** The first edges, in place of the tree. */
  first?: (nodes: number, count: number, isConnected: boolean) => number[];
}

export const treeShapes = Object.keys(parentRules) as Shape['tree'][];

export const randomShape = (dice: Dice): Shape => ({
  tree: dice.below(2) === 0 ? 'random' : dice.oneOf(treeShapes),
  shuffled: dice.below(4) > 0,
});

/** The least and the greatest number of edges that the rules allow. */
export function edgeRange(rules: Rules, nodes: number): [number, number] {
  const fewest = rules.connected ? Math.max(0, nodes - 1) : 0;
  if (rules.acyclic && !rules.directed) return [fewest, Math.max(0, nodes - 1)];
  const pairs = ((nodes * (nodes - 1)) / 2) * (rules.directed && !rules.acyclic ? 2 : 1);
  const places = pairs + (rules.loops && !rules.acyclic ? nodes : 0);
  return [fewest, Math.min(rules.multi && places > 0 ? Infinity : places, Number.MAX_SAFE_INTEGER)];
}

/** The ends of the edges, two by two, numbered from 0. A directed tree leads away from vertex 0 unless `anyRoot`. */
export function drawEdges(
  rules: Rules,
  nodes: number,
  count: number,
  shape: Shape,
  dice: Dice,
  anyRoot = false,
): ArrayLike<number> {
  const [fewest, most] = edgeRange(rules, nodes);
  if (nodes < 0 || count < fewest || count > most)
    throw new Misfit(`no such graph has ${nodes} vertices and ${count} edges`);
  const isForest = rules.acyclic && !rules.directed;
  const spine = rules.connected || isForest || shape.tree !== 'random' ? Math.min(count, nodes - 1) : 0;
  const parentOf = parentRules[shape.tree];
  const ends = isForest || rules.tree ? [] : (shape.first?.(nodes, count, rules.connected === true) ?? []);
  if (ends.length === 0)
    for (let vertex = 1; vertex <= spine; vertex++) ends.push(parentOf(vertex, spine + 1, dice), vertex);
  if (2 * count > ends.length) addEdges(ends, rules, nodes, count, count * 2 > most, dice, shape.band);
  if (!shape.shuffled || nodes > 2 * count + 1000) return ends;
  const labels = dice.permutation(nodes);
  if (rules.tree && rules.directed && !anyRoot) [labels[labels.indexOf(0)], labels[0]] = [labels[0]!, 0];
  const shuffled = new Int32Array(2 * count);
  dice.permutation(count).forEach((edge, place) => {
    const turn = rules.directed ? 0 : dice.below(2);
    shuffled[2 * place] = labels[ends[2 * edge + turn]!]!;
    shuffled[2 * place + 1] = labels[ends[2 * edge + 1 - turn]!]!;
  });
  return shuffled;
}

function addEdges(
  ends: number[],
  rules: Rules,
  nodes: number,
  count: number,
  dense: boolean,
  dice: Dice,
  band = 0,
): void {
  const anyWay = rules.directed && !rules.acyclic;
  const loops = rules.loops && !rules.acyclic;
  const seen = new Set<number | string>();
  for (let at = 0; !rules.multi && at < ends.length; at += 2)
    seen.add(edgeKey(ends[at]!, ends[at + 1]!, nodes, anyWay));
  const add = (u: number, v: number): void => {
    if ((u === v && !loops) || (!rules.multi && seen.size === seen.add(edgeKey(u, v, nodes, anyWay)).size)) return;
    if (anyWay || u < v) ends.push(u, v);
    else ends.push(v, u);
  };
  for (let v = 1; band > 0 && v < nodes; v++)
    for (let u = Math.max(0, v - band); u < v; u++) {
      if (ends.length < 2 * count) add(u, v);
      if (anyWay && ends.length < 2 * count && dice.below(2) === 0) add(v, u);
      else if (ends.length === 2 * count) return;
    }
  if (dense || nodes <= 6) {
    const free: number[] = [];
    for (let u = 0; u < nodes; u++)
      for (let v = anyWay ? 0 : u; v < nodes; v++)
        if ((loops || u !== v) && !seen.has(edgeKey(u, v, nodes, anyWay))) free.push(u * nodes + v);
    while (ends.length < 2 * count) {
      const at = dice.below(free.length);
      ends.push(Math.floor(free[at]! / nodes), free[at]! % nodes);
      if (rules.multi) continue;
      free[at] = free.at(-1)!;
      free.pop();
    }
  }
  while (ends.length < 2 * count) add(dice.below(nodes), dice.below(nodes));
}

/** Each vertex's parent, numbered from 1, as a `parents` item lists them. */
export function drawParents(length: number, root: number | 'self' | undefined, shape: Shape, dice: Dice): number[] {
  const nodes = root === undefined ? length + 1 : length;
  const rules = { from: 1, tree: true, directed: true, connected: true };
  const parents = Array.from({ length: nodes }, (_, vertex) => (typeof root === 'number' ? root : vertex + 1));
  const ends = drawEdges(rules, nodes, nodes - 1, shape, dice, root !== undefined);
  for (let at = 0; at < ends.length; at += 2) parents[ends[at + 1]!] = ends[at]! + 1;
  return parents.slice(nodes - length);
}
