import type { Plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import { clamp } from '../integers.ts';
import type { Field, Spec } from '../nodes.ts';

type Edge = [from: number, to: number, weight: number];
/** Edges that lead from the first vertex towards the last. `spare` is how many there may be beyond a spanning tree. */
type Design = (nodes: number, count: number, spare: number) => Edge[];

const span = (first: number, end: number): number[] => Array.from({ length: end - first }, (_, at) => first + at);

/** Each of many routes brings a hub a little nearer. A search that expands stale entries scans its edges each time. */
const hub: Design = (nodes, count, spare) => {
  const routes = Math.floor(Math.min(nodes / 2 - 1, count / 3, spare));
  const centre = routes + 1;
  return [
    ...span(1, centre).map((at): Edge => [0, at, at]),
    ...span(1, centre).map((at): Edge => [at, centre, 2 * (centre - at)]),
    ...span(centre + 1, nodes).map((at): Edge => [centre, at, 4 * centre]),
  ];
};

/** A cheap chain beside dear direct edges, the farthest first. A queue of corrections moves one link in each pass. */
const chain: Design = (nodes, count, spare) => {
  const length = Math.floor(Math.min(nodes - 1, count / 2, spare));
  return [
    ...span(2, length + 1)
      .map((at): Edge => [0, at, 3 * at])
      .reverse(),
    ...span(1, nodes).map((at): Edge => [at - 1, at, 1]),
  ];
};

const reversedChain: Design = (nodes, count, spare) => chain(nodes, count, spare).slice(0, count).reverse();

export const weightsOf = ({ repeats }: Spec): Field[] =>
  repeats.flatMap(({ graph, body: [line] }) =>
    graph && !graph.tree && line?.kind === 'line' ? line.fields.slice(2) : [],
  );

/** Graphs on which a careless search for shortest paths takes quadratic time. */
export function* relaxationPlans(spec: Spec): Iterable<Plan> {
  const weights = weightsOf(spec);
  const sizes = spec.repeats.flatMap(({ graph }) => graph?.nodes.slots ?? []);
  const source = spec.fields.find(
    ({ role, name, domain }) => !role && !/^[uv]$/.test(name) && domain.high.slots.some((slot) => sizes.includes(slot)),
  );
  for (const [label, design] of Object.entries({ hub, chain, 'reversed chain': reversedChain })) {
    let edges: Edge[] = [];
    yield maximal(`${label} of improving paths`, {
      shape: {
        tree: 'random',
        shuffled: false,
        first: (nodes, count, isConnected) => {
          const spare = isConnected ? count - nodes + 1 : count;
          edges = nodes < 6 || spare < 1 ? [] : design(nodes, count, spare).slice(0, count);
          return edges.flatMap(([from, to]) => [from, to]);
        },
      },
      pattern: 'greatest',
      scalarOf: (field) => (field === source ? -Infinity : undefined),
      valuesOf: (field, count, low, high) =>
        weights.includes(field) ? span(0, count).map((at) => clamp(edges[at]?.[2] ?? high, low, high)) : undefined,
    });
  }
}
