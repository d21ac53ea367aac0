import type { Problem } from '../../problems/problem.ts';
import { seededRandom } from '../../random.ts';
import { type Card, cardOf } from './card.ts';
import { ratingOf } from './difficulty.ts';
import { aboveFloors, balanced, byTag, floorsOf, withoutCopiesOf, withoutDuplicates } from './filters.ts';
import { Statements } from './near-copies.ts';
import type { CorpusSettings } from './settings.ts';

type Problems = AsyncIterable<Problem> | Iterable<Problem>;

export interface Stage {
  name: string;
  kept: number;
  /** The problems that each tag has left. */
  tags: Record<string, number>;
}

export interface Selection {
  read: Stage;
  stages: Stage[];
  /** How many incomplete problems lack each part. */
  lacking: Record<string, number>;
  floors: Record<string, number>;
  ids: Set<string>;
}

function stageOf(name: string, cards: Card[]): Stage {
  const tags = [...byTag(cards)].map(([tag, group]) => [tag, group.length] as const).sort((a, b) => b[1] - a[1]);
  return { name, kept: cards.length, tags: Object.fromEntries(tags) };
}

/** Runs the filters in their order, and tells which problems stay. */
export async function selectCorpus(
  problems: Problems,
  settings: CorpusSettings,
  exclude?: Problems,
): Promise<Selection> {
  const statements = new Statements();
  const cardsOf = async (set: Problems): Promise<Card[]> => {
    const found: Card[] = [];
    for await (const problem of set) found.push(cardOf(problem, statements, settings.require));
    return found;
  };
  const excluded = exclude && (await cardsOf(exclude));
  let cards = await cardsOf(problems);
  const read = stageOf('read', cards);
  const stages: Stage[] = [];
  const keep = (name: string, kept: Card[]): void => void stages.push(stageOf(name, (cards = kept)));

  if (excluded) keep('exclusion', withoutCopiesOf(cards, excluded, statements, settings.excludeThreshold));
  const lacking: Record<string, number> = {};
  for (const part of cards.flatMap(({ lacks }) => lacks)) lacking[part] = (lacking[part] ?? 0) + 1;
  keep(
    'completeness',
    cards.filter(({ lacks }) => lacks.length === 0),
  );
  keep('tag balance', balanced(cards, settings.tagCap, seededRandom(settings.seed)));
  keep('near-duplicates', withoutDuplicates(cards, statements, settings.threshold));
  const floors = floorsOf(cards, settings.floor);
  keep('difficulty floor', aboveFloors(cards, floors));
  return { read, stages, lacking, floors: Object.fromEntries(floors), ids: new Set(cards.map(({ id }) => id)) };
}

/** The chosen problems, from a second reading of the set, each with a rating on the Codeforces scale. */
export async function* chosenOf(problems: Problems, { ids }: Selection): AsyncIterable<Problem> {
  for await (const problem of problems) if (ids.has(problem.id)) yield { ...problem, rating: ratingOf(problem) };
}
