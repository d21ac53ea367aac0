import type { GraphRules, LinePart, Part } from './nodes.ts';

type Rules = Omit<GraphRules, 'nodes' | 'tree'> & { tree?: boolean };

/** A graph is kept as the ends of its edges, two by two, numbered from 0. */
export function addEnds(ends: number[], round: Part[], from: number): void {
  const { cells } = round[0] as LinePart;
  ends.push(Number(cells[0]!.values[0]) - from, Number(cells[1]!.values[0]) - from);
}

/** One key for all the edges that count as the same. */
export function edgeKey(u: number, v: number, nodes: number, directed = false): number | string {
  if (!directed && u > v) return edgeKey(v, u, nodes, true);
  return nodes < 2 ** 26 ? u * nodes + v : `${u} ${v}`;
}

export function graphFault(rules: Rules, nodes: number, ends: number[]): string | undefined {
  if (nodes < 0) return `the graph has ${nodes} vertices`;
  const edges = ends.length / 2;
  const edge = (at: number): string => `the edge ${ends[at]! + rules.from} ${ends[at + 1]! + rules.from}`;
  if (rules.connected && edges < nodes - 1) return 'the graph is not connected';
  const isForest = (rules.connected && edges === nodes - 1) || (rules.acyclic && !rules.directed);
  const seen = new Set<number | string>();
  for (let at = 0; at < ends.length; at += 2) {
    if (!rules.loops && ends[at] === ends[at + 1]) return `${edge(at)} is a loop`;
    if (rules.multi || isForest) continue;
    if (seen.size === seen.add(edgeKey(ends[at]!, ends[at + 1]!, nodes, rules.directed)).size)
      return `${edge(at)} occurs twice`;
  }
  if (!rules.connected && !rules.acyclic) return undefined;
  const dense = nodes > ends.length + 1 ? renumbered(ends) : ends;
  const size = Math.min(nodes, ends.length + 1);
  const components = new Components(size);
  for (let at = 0; at < ends.length; at += 2)
    if (!components.join(dense[at]!, dense[at + 1]!) && isForest) return `${edge(at)} closes a cycle`;
  if (rules.connected && components.count > 1) return 'the graph is not connected';
  if (rules.directed && rules.tree && new Set(ends.filter((end, at) => at % 2 === 1 && end !== 0)).size < edges)
    return `the edges do not all lead away from vertex ${rules.from}`;
  return rules.directed && rules.acyclic && hasCycle(size, dense) ? 'the graph has a cycle' : undefined;
}

function renumbered(ends: number[]): number[] {
  const numbers = new Map([...new Set(ends)].map((end, index) => [end, index]));
  return ends.map((end) => numbers.get(end)!);
}

function hasCycle(nodes: number, ends: number[]): boolean {
  const successors = Array.from({ length: nodes }, (): number[] => []);
  const waiting = new Int32Array(nodes);
  for (let at = 0; at < ends.length; at += 2) {
    successors[ends[at]!]!.push(ends[at + 1]!);
    waiting[ends[at + 1]!]!++;
  }
  const free = [...waiting.keys()].filter((node) => waiting[node] === 0);
  for (const node of free) for (const next of successors[node]!) if (--waiting[next]! === 0) free.push(next);
  return free.length < nodes;
}

/** Disjoint sets. */
export class Components {
  private readonly parents: Int32Array;

  constructor(public count: number) {
    this.parents = new Int32Array(count).map((_, node) => node);
  }

  find(node: number): number {
    const { parents } = this;
    while (parents[node] !== node) node = parents[node] = parents[parents[node]!]!;
    return node;
  }

  /** Puts the set of `a` under that of `b`, and says whether they were apart. */
  join(a: number, b: number): boolean {
    const [first, second] = [this.find(a), this.find(b)];
    if (first === second) return false;
    this.parents[first] = second;
    this.count--;
    return true;
  }
}
