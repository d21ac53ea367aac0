import type { DataOf, Event, Logged } from '../../events/event.ts';
import type { ChoiceRequest } from '../../events/schemas/choices.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import { seededRandom } from '../../random.ts';
import { type Item, scoreItem, type Store } from './bandit.ts';
import { draw, epsilonGreedy, softmax } from './draws.ts';
import type { SkillGraph } from './graph.ts';
import { findNeighbours, type Neighbour, type Query, queryFor, type ReadBlob } from './neighbours.ts';
import type { Networks } from './networks.ts';
import { notesOf, poolOf } from './routing.ts';

export type Choice = Logged<'ItemsChosen' | 'SkillsRouted'>;

export const isChoice = (event: Logged): event is Choice =>
  event.type === 'SkillsRouted' || event.type === 'ItemsChosen';

export type ItemsRequest = Extract<ChoiceRequest, { of: 'items' }>;

/** The seed of a draw, and which weights it is made with. */
export type Provenance = Pick<DataOf<'ItemsChosen'>, 'seed' | 'position' | 'networks'>;

export function candidatesFor(store: Store, { kind, exclude = [] }: ItemsRequest): Item[] {
  const ofKind = [...store.items.values()].filter((item) => item.kind === kind);
  const active = ofKind.filter((item) => !item.retired);
  const allowed = active.filter((item) => !exclude.includes(item.id));
  // The Oracle needs a family even after it has tried them all.
  return allowed.length === 0 && kind === 'family' ? active : allowed;
}

export function drawCount(kind: ItemsRequest['kind'], candidates: number, settings: LearningSettings): number {
  return Math.min(candidates, { advice: settings.advice, family: 1, route: Infinity }[kind]);
}

export function chooseItems(
  store: Store,
  request: ItemsRequest,
  settings: LearningSettings,
  provenance: Provenance,
): DataOf<'ItemsChosen'> {
  const { role, kind, tags } = request;
  const { epsilon } = settings;
  const features = [...new Set(request.features)];
  const items = candidatesFor(store, request);
  const scores = items.map((item) => scoreItem(item, { features, tags }, settings));
  const count = drawCount(kind, items.length, settings);
  const draws = draw(epsilonGreedy(scores, epsilon), count, seededRandom(provenance.seed)).map(
    ({ place, probability }) => ({ id: items[place]!.id, text: items[place]!.text, probability }),
  );
  const candidates = items.map(({ id }, place) => ({ id, score: scores[place]! }));
  return { ...provenance, tags, role, kind, features, epsilon, candidates, draws };
}

type LoggedNeighbour = DataOf<'SkillsRouted'>['neighbours'][number];

function pathsInto(placeInPool: Map<number, number>, { source, similarity }: Neighbour): LoggedNeighbour {
  const branches = source.branches.map(({ id, kind, weight, skills, weights }) => ({
    node: id,
    kind,
    weight,
    places: skills.map((skill) => placeInPool.get(skill)).filter((place) => place !== undefined),
    weights: weights.filter((_, link) => placeInPool.has(skills[link]!)),
  }));
  return { node: source.id, similarity, branches: branches.filter(({ places }) => places.length > 0) };
}

function chooseSkills(
  graph: SkillGraph,
  { statement, tags }: Query,
  neighbours: Neighbour[],
  settings: LearningSettings,
  provenance: Provenance,
): DataOf<'SkillsRouted'> {
  const { skills, scores, temperature } = poolOf(graph, neighbours, settings);
  const pool = skills.map((skill) => graph.skills[skill]!);
  const placeInPool = new Map(skills.map((skill, place) => [skill, place]));
  const slate = draw(
    softmax(scores, temperature),
    Math.min(settings.slate, pool.length),
    seededRandom(provenance.seed),
  );
  return {
    ...provenance,
    tags,
    statement,
    neighbours: neighbours.map((neighbour) => pathsInto(placeInPool, neighbour)),
    pool: pool.map(({ id, standing }, place) => ({ id, score: scores[place]!, standing })),
    temperature,
    draws: slate.map(({ place, probability }) => ({ id: pool[place]!.id, card: pool[place]!.card, probability })),
    notes: notesOf(neighbours),
  };
}

export interface Chooser {
  networks: Networks;
  settings: LearningSettings;
  blob: ReadBlob;
  /** The embedding model whose stored vectors are compared. Without one, similarity is lexical. */
  model?: string;
}

export function choose(
  { networks: { stores, graph }, settings, blob, model }: Chooser,
  request: ChoiceRequest,
  provenance: Provenance,
): Event<'ItemsChosen' | 'SkillsRouted'> {
  if (request.of === 'items') {
    return { type: 'ItemsChosen', data: chooseItems(stores[request.role], request, settings, provenance) };
  }
  const query = queryFor(graph, request, blob, model);
  const neighbours = findNeighbours(graph, query, settings, blob);
  return { type: 'SkillsRouted', data: chooseSkills(graph, query, neighbours, settings, provenance) };
}
