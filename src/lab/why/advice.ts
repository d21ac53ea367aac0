import type { DataOf } from '../../events/event.ts';
import { trackKeys } from '../../projections/history/tracks.ts';
import { epsilonGreedy } from '../../projections/networks/draws.ts';
import { type Mover, moversOf } from './movers.ts';
import type { Past } from './past.ts';

type Chosen = DataOf<'ItemsChosen'>;

export interface ItemStory {
  id: string;
  /** Given for the items that were drawn. */
  text: string | null;
  score: number;
  /** Its place among the draws, counted from 1. */
  draw: number | null;
  /** Its chance of being drawn first. */
  probability: number;
  /** The logged chance of its draw, given the draws before it. */
  drawProbability: number | null;
  /** Drawn by chance, while a better one was left. */
  explored: boolean;
  /** The score is the sum of these. They are given for the items that were drawn, and for one that was asked about. */
  terms: { bias: number; features: Record<string, number>; tagBonus: number } | null;
  movers: Mover[];
}

export interface AdviceStory extends Pick<Chosen, 'role' | 'kind' | 'position' | 'features' | 'epsilon'> {
  choice: string;
  networks: string | null;
  /** Every candidate: the draws in order, then the rest by score. */
  items: ItemStory[];
}

function reasonsFor(
  id: string,
  score: number,
  { role, features }: Chosen,
  past: Past,
): Pick<ItemStory, 'terms' | 'movers'> {
  const { archive, position } = past;
  const tracks = [undefined, ...features].map((feature) => archive.track(trackKeys.item(role, id, feature)));
  const [bias = 0, ...weights] = tracks.map((track) => track.valueAt(position));
  // The archive keeps about seven digits, so what is left over is rounded to fewer.
  const tagBonus = Math.round(weights.reduce((left, weight) => left - weight, score - bias) * 1e5) / 1e5 + 0;
  const terms = tracks.map((track) => ({ track, valueOf: (row: number) => track.value(row) }));
  return {
    terms: { bias, features: Object.fromEntries(features.map((feature, at) => [feature, weights[at]!])), tagBonus },
    movers: moversOf(archive.history, terms, position),
  };
}

export function adviceStory(choice: string, chosen: Chosen, past: Past, asked?: string): AdviceStory {
  const { role, kind, position, networks = null, features, epsilon, candidates, draws } = chosen;
  const scores = candidates.map(({ score }) => score);
  const firstDraws = epsilonGreedy(scores, epsilon)([]);
  const items = candidates.map(({ id, score }, place): ItemStory => {
    const at = draws.findIndex((drawn) => drawn.id === id);
    const isLeft = (other: string): boolean => !draws.slice(0, at).some((drawn) => drawn.id === other);
    return {
      id,
      text: draws[at]?.text ?? null,
      score,
      draw: at < 0 ? null : at + 1,
      probability: firstDraws[place]!,
      drawProbability: draws[at]?.probability ?? null,
      explored: at >= 0 && candidates.some((other) => other.score > score && isLeft(other.id)),
      ...(at >= 0 || id === asked ? reasonsFor(id, score, chosen, past) : { terms: null, movers: [] }),
    };
  });
  const last = draws.length + 1;
  items.sort((one, other) => (one.draw ?? last) - (other.draw ?? last) || other.score - one.score);
  return { choice, role, kind, position, networks, features, epsilon, items };
}
