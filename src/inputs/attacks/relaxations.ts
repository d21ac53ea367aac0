import type { Dice } from '../generate/dice.ts';
import type { Plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import { clamp } from '../integers.ts';
import type { Spec } from '../nodes.ts';

type Edge = [from: number, to: number, weight: number];
/** Edges that lead from the first vertex towards the last. `spare` is how many there may be beyond a spanning tree. */
type Design = (nodes: number, count: number, spare: number, dice: Dice) => Edge[];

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

const reversedChain: Design = (nodes, count, spare, dice) => chain(nodes, count, spare, dice).slice(0, count).reverse();

/**
 * Each stage has a direct edge, and a free way round that is found late, since its vertex was first queued as far
 * away. Every stage saves more than all after it, so a search that takes new vertices first does those twice.
 */
const doubling: Design = (nodes, count, spare, dice) => {
  const stages = Math.floor(Math.min(nodes / 4 - 1, count / 6, spare / 2));
  const edges = span(0, Math.max(0, stages)).flatMap((stage): Edge[] => {
    const [entry, saving] = [4 * stage, 4 ** (14 - (stage % 14))];
    const [decoy, detour, join, exit] = [entry + 1, entry + 2, entry + 3, entry + 4];
    return [
      [entry, exit, saving],
      [entry, decoy, 0],
      [decoy, join, 2 * saving],
      [entry, detour, 1],
      [detour, join, 0],
      [join, exit, 0],
    ];
  });
  return dice.shuffle(edges);
};

/** Far leaves raise the mean distance of a queue, so a search that puts off all above the mean puts off nothing else. */
const withBallast =
  (design: Design): Design =>
  (nodes, count, spare, dice) => {
    const leaves = Math.floor(Math.min(nodes, count, spare) / 50);
    const edges = design(nodes - leaves, count - leaves, spare, dice);
    return [...span(nodes - leaves, nodes).map((at): Edge => [0, at, Infinity]), ...edges];
  };

export const isWeightedGraph = ({ repeats }: Spec): boolean =>
  repeats.some(({ graph, body: [line] }) => graph && !graph.tree && line?.kind === 'line' && line.fields.length > 2);

/** Graphs on which a careless search for shortest paths takes quadratic time. */
export function* relaxationPlans(spec: Spec, dice: Dice): Iterable<Plan> {
  const sizes = spec.repeats.flatMap(({ graph }) => graph?.nodes.slots ?? []);
  const source = spec.fields.find(
    ({ role, inEdge, domain }) => !role && !inEdge && domain.high.slots.some((slot) => sizes.includes(slot)),
  );
  for (const [label, design] of Object.entries({
    hub,
    chain,
    'reversed chain': reversedChain,
    doubling,
    'ballasted doubling': withBallast(doubling),
  })) {
    let edges: Edge[] = [];
    yield maximal(`${label} of improving paths`, {
      shape: {
        tree: 'random',
        shuffled: false,
        first: (nodes, count, isConnected) => {
          const spare = isConnected ? count - nodes + 1 : count;
          edges = nodes < 6 || spare < 1 ? [] : design(nodes, count, spare, dice).slice(0, count);
          return edges.flatMap(([from, to]) => [from, to]);
        },
      },
      pattern: 'greatest',
      scalarOf: (field) => (field === source ? -Infinity : undefined),
      valuesOf: (field, count, low, high) =>
        field.inEdge === 'weight' ? span(0, count).map((at) => clamp(edges[at]?.[2] ?? high, low, high)) : undefined,
    });
  }
}
