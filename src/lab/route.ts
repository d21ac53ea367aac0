import { inspect } from '../actors/learning/inspect.ts';
import { type LearnerOptions, settingsFor } from '../actors/learning/learner.ts';
import { embedMissing } from '../actors/learning/vectors.ts';
import { type BlobRef, blobRefOf } from '../events/blobs.ts';
import type { Home } from '../events/home.ts';
import { addEmbedding } from '../projections/networks/graph.ts';
import { findNeighbours, queryFor } from '../projections/networks/neighbours.ts';
import { notesOf, poolOf } from '../projections/networks/routing.ts';
import { softmax } from '../projections/networks/draws.ts';

export interface Routing {
  /** The whole pool, best first. `probability` is that of being drawn first. */
  skills: { id: string; title: string; tags: string[]; score: number; probability: number }[];
  neighbours: { id: string; similarity: number }[];
  notes: string[];
}

export type Router = (statement: string, tags: string[]) => Promise<Routing>;

/** Routes as the next run would, and logs nothing. */
export async function openRouter(
  home: Home,
  options: Pick<LearnerOptions, 'policy' | 'networks' | 'embedder'> = {},
): Promise<Router> {
  const inspection = await inspect(home, options.networks);
  inspection.updateLibrary();
  const { graph } = inspection.networks;
  const { embedder } = options;
  const settings = settingsFor(options);
  const held = new Map<BlobRef, string>();
  const read = (ref: BlobRef): string => held.get(ref) ?? inspection.blob(ref);
  const put = async (text: string): Promise<BlobRef> => {
    const ref = blobRefOf(text);
    held.set(ref, text);
    return ref;
  };

  return async (text, tags) => {
    const statement = await put(text);
    for await (const entries of embedder ? embedMissing(embedder, graph, [statement], { read, put }) : []) {
      for (const { data } of entries) addEmbedding(graph, data);
    }
    const neighbours = findNeighbours(
      graph,
      queryFor(graph, { statement, tags }, read, embedder?.model),
      settings,
      read,
    );
    held.delete(statement);
    const pool = poolOf(graph, neighbours, settings);
    const chances = softmax(pool.scores, pool.temperature)([]);
    return {
      skills: pool.skills.map((skill, place) => {
        const { id, title, tags: skillTags } = graph.skills[skill]!;
        return { id, title, tags: skillTags, score: pool.scores[place]!, probability: chances[place]! };
      }),
      neighbours: neighbours
        .filter(({ source }) => source.branches[0]?.kind !== 'skill')
        .map(({ source, similarity }) => ({ id: source.name, similarity })),
      notes: notesOf(neighbours),
    };
  };
}
