import { UsageError } from '../../errors.ts';
import type { DataOf } from '../../events/event.ts';
import { trackKeys } from '../../projections/history/tracks.ts';
import { softmax } from '../../projections/networks/draws.ts';
import { type Branch, skillById } from '../../projections/networks/graph.ts';
import { type Mover, moversOf, type Term } from './movers.ts';
import { nodesAt, nodeTrack, type Past } from './past.ts';

type Routed = DataOf<'SkillsRouted'>;

/** A Q node. A `skill` is a skill's own description. */
export interface NeighbourStory {
  node: number;
  name: string;
  kind: 'problem' | 'skill';
  similarity: number;
}

/** Q → M → S. `contribution` is similarity · nodeWeight · linkWeight · the skill's standing. */
export interface Path {
  q: number;
  name: string;
  m: number;
  kind: Branch['kind'];
  similarity: number;
  /** w_qm. */
  nodeWeight: number;
  /** w_ms. */
  linkWeight: number;
  contribution: number;
}

/** How far a skill got. `drawn` means that the model's answer is not known. */
export type Stage = 'not-in-library' | 'no-path' | 'below-pool' | 'not-drawn' | 'drawn' | 'not-picked' | 'picked';

export interface SkillStory {
  id: string;
  title: string;
  tags: string[];
  stage: Stage;
  /** Its place in the pool, and in the slate, counted from 1. */
  rank: number | null;
  draw: number | null;
  score: number;
  standing: number;
  /** Its chance of being drawn first. */
  probability: number;
  /** The logged chance of its draw, given the draws before it. */
  drawProbability: number | null;
  /** Largest first. */
  paths: Path[];
  movers: Mover[];
}

export interface RoutingStory {
  choice: string;
  /** The weights were those after this event, in this named set or else the home's own. */
  position: number;
  networks: string | null;
  tags: string[];
  temperature: number;
  /** The lowest score in the pool. */
  cutOff: number;
  neighbours: NeighbourStory[];
  /** The pool, best first, or the one skill that was asked about. */
  skills: SkillStory[];
  picked: string[] | null;
  notes: string[];
}

type Step = Omit<Path, 'name' | 'contribution'>;

function loggedSteps({ neighbours }: Routed, place: number): Step[] {
  return neighbours.flatMap(({ node: q, similarity, branches }) =>
    branches.flatMap(({ node: m, kind, weight: nodeWeight, places, weights }) => {
      const linkWeight = weights[places.indexOf(place)];
      return linkWeight === undefined ? [] : [{ q, m, kind, similarity, nodeWeight, linkWeight }];
    }),
  );
}

/** The log holds only the paths into the pool. The others come from the archive. */
function unloggedSteps({ neighbours }: Routed, skill: number, past: Past): Step[] {
  return neighbours.flatMap(({ node: q, similarity }) =>
    nodesAt(past, q).flatMap((node) => {
      const link = node.skills.indexOf(skill);
      if (link < 0) return [];
      const weight = (column: number): number => nodeTrack(past.archive, node).valueAt(past.position, column);
      return [{ q, m: node.id, kind: node.kind, similarity, nodeWeight: weight(0), linkWeight: weight(1 + link) }];
    }),
  );
}

function termsOf(id: string, paths: Path[], standing: number, { archive }: Past): Term[] {
  const { nodes, networks } = archive.history;
  const standings = archive.track(trackKeys.standing(id));
  const sum = paths.reduce((total, path) => total + path.similarity * path.nodeWeight * path.linkWeight, 0);
  const alongPaths = paths.flatMap(({ q, m, kind, similarity }): Term[] => {
    const node = nodes.get(q)?.find((record) => record.id === m && record.kind === kind);
    if (!node) return [];
    const track = nodeTrack(archive, node);
    const column = 1 + node.skills.indexOf(networks.graph.skillPlaces.get(id)!);
    return [{ track, valueOf: (row) => standing * similarity * track.value(row) * track.value(row, column) }];
  });
  return [{ track: standings, valueOf: (row) => sum * standings.value(row) }, ...alongPaths];
}

export interface RoutingQuestion {
  choice: string;
  routed: Routed;
  picked: string[] | null;
  past: Past;
  /** The home's own archive at the choice, which knows every name and what the library held. */
  library: Past;
}

function stageOf(id: string, paths: Path[], { routed, picked, library }: RoutingQuestion): Stage {
  if (routed.draws.some((drawn) => drawn.id === id)) {
    if (picked === null) return 'drawn';
    return picked.includes(id) ? 'picked' : 'not-picked';
  }
  if (routed.pool.some((member) => member.id === id)) return 'not-drawn';
  if (!library.archive.track(trackKeys.presence(id)).valueAt(library.position)) return 'not-in-library';
  return paths.length === 0 ? 'no-path' : 'below-pool';
}

function skillStory(id: string, question: RoutingQuestion, firstDraws: number[]): SkillStory {
  const { routed, past, library } = question;
  const { graph } = library.archive.history.networks;
  const skill = skillById(graph, id);
  if (!skill) {
    const alike = graph.skills.map((other) => other.id).filter((other) => other.includes(id.toLowerCase()));
    throw new UsageError(
      `This home has never had a skill "${id}".${alike.length > 0 ? ` It has: ${alike.slice(0, 8).join(', ')}.` : ''}`,
    );
  }
  const place = routed.pool.findIndex((member) => member.id === id);
  const draw = routed.draws.findIndex((drawn) => drawn.id === id);
  const standing =
    routed.pool[place]?.standing ?? (past.archive.track(trackKeys.standing(id)).valueAt(past.position) || 1);
  const steps = place < 0 ? unloggedSteps(routed, graph.skillPlaces.get(id)!, past) : loggedSteps(routed, place);
  const reached = steps
    .map((step) => ({
      ...step,
      name: graph.sources.get(step.q)?.name ?? '',
      contribution: step.similarity * step.nodeWeight * step.linkWeight * standing,
    }))
    .sort((one, other) => other.contribution - one.contribution);
  const stage = stageOf(id, reached, question);
  const paths = stage === 'not-in-library' ? [] : reached;
  return {
    id,
    title: skill.title,
    tags: skill.tags,
    stage,
    rank: place < 0 ? null : place + 1,
    draw: draw < 0 ? null : draw + 1,
    score: routed.pool[place]?.score ?? paths.reduce((sum, { contribution }) => sum + contribution, 0),
    standing,
    probability: firstDraws[place] ?? 0,
    drawProbability: routed.draws[draw]?.probability ?? null,
    paths,
    movers: moversOf(past.archive.history, termsOf(id, paths, standing, past), past.position),
  };
}

export function routingStory(question: RoutingQuestion, skill?: string): RoutingStory {
  const { choice, routed, picked, library } = question;
  const { position, networks = null, tags, temperature, pool, notes } = routed;
  const { sources } = library.archive.history.networks.graph;
  const scores = pool.map(({ score }) => score);
  const firstDraws = softmax(scores, temperature)([]);
  const neighbours = routed.neighbours.map(({ node, similarity }): NeighbourStory => {
    const { name = '', branches = [] } = sources.get(node) ?? {};
    return { node, name, kind: branches[0]?.kind === 'skill' ? 'skill' : 'problem', similarity };
  });
  const skills = (skill === undefined ? pool.map(({ id }) => id) : [skill]).map((id) =>
    skillStory(id, question, firstDraws),
  );
  return {
    choice,
    position,
    networks,
    tags,
    temperature,
    cutOff: scores.at(-1) ?? 0,
    neighbours,
    skills,
    picked,
    notes,
  };
}
