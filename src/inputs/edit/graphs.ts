import { addEnds, Components, edgeKey } from '../graph-rules.ts';
import type { GraphRules, LinePart, ListRules, Part } from '../nodes.ts';
import { type Run, without } from './runs.ts';

const isIn = (vertex: number, { offset, amount }: Run): boolean => vertex >= offset && vertex < offset + amount;
const renumbered = (vertex: number, { offset, amount }: Run): number => (vertex < offset ? vertex : vertex - amount);

function endsOf(rounds: Part[][], from: number): number[] {
  const ends: number[] = [];
  for (const round of rounds) addEnds(ends, round, from);
  return ends;
}

/** Removes vertices. In a connected graph each merges with a neighbour, which keeps it connected. */
export function withoutVertices(rounds: Part[][], rules: GraphRules, run: Run): Part[][] {
  const ends = endsOf(rounds, rules.from);
  const merged = rules.connected ? new Components(ends.length + 1) : undefined;
  for (let at = 0; merged && at < ends.length; at += 2) {
    const [u, v] = [merged.find(ends[at]!), merged.find(ends[at + 1]!)];
    if (isIn(v, run)) merged.join(v, u);
    else if (isIn(u, run)) merged.join(u, v);
  }
  const nodes = ends.reduce((most, end) => Math.max(most, end + 1), 0);
  const seen = new Set<number | string>();
  return rounds.flatMap(([part], index) => {
    const [from, to] = [ends[2 * index]!, ends[2 * index + 1]!];
    const [u, v] = merged ? [merged.find(from), merged.find(to)] : [from, to];
    if (isIn(u, run) || isIn(v, run) || (u === v && from !== to)) return [];
    if (!rules.multi && !rules.tree && seen.size === seen.add(edgeKey(u, v, nodes, rules.directed)).size) return [];
    const { node, cells } = part as LinePart;
    const moved = [u, v].map((end, place) => ({
      field: cells[place]!.field,
      values: [renumbered(end, run) + rules.from],
    }));
    return [[{ node, cells: [...moved, ...cells.slice(2)] }]];
  });
}

/** Removes edges, but none that a connected graph needs. */
export function withoutEdges(rounds: Part[][], rules: GraphRules, { offset, amount }: Run): Part[][] {
  if (!rules.connected) return without(rounds, offset, amount);
  const ends = endsOf(rounds, rules.from);
  const components = new Components(ends.length + 1);
  // The spanning tree is grown from the edges that are to stay.
  const places = [...rounds.keys()];
  const spare = [...without(places, offset, amount), ...places.slice(offset, offset + amount)].filter(
    (place) => !components.join(ends[2 * place]!, ends[2 * place + 1]!),
  );
  const dropped = new Set(spare.slice(-amount));
  return rounds.filter((_, place) => !dropped.has(place));
}

/** Removes entries of a list of parents; their children pass to the nearest ancestor that stays. */
export function withoutChildren(
  parents: number[],
  { root }: NonNullable<ListRules['parents']>,
  { offset, amount }: Run,
): number[] {
  const first = root === undefined ? 2 : 1;
  const run = { offset: Math.min(offset, parents.length - amount) + first, amount };
  const merged = new Components(parents.length + first);
  for (let vertex = run.offset; vertex < run.offset + amount; vertex++)
    merged.join(vertex, Math.max(0, parents[vertex - first]!));
  return without(parents, offset, amount).map((parent) => (parent < 1 ? parent : renumbered(merged.find(parent), run)));
}
