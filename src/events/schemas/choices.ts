import * as z from 'zod';
import { Blob, Count, Role } from './common.ts';

/** `advice` goes into a prompt; a `family` is a kind of reference solver (Oracle); a `route` is an attack (Hacker). */
export const ItemKind = z.enum(['advice', 'family', 'route']);
export type ItemKind = z.infer<typeof ItemKind>;

/** What a run asks of the networks. The answer is an `ItemsChosen` or a `SkillsRouted` event. */
export type ChoiceRequest =
  | { of: 'items'; role: Role; kind: ItemKind; features: string[]; tags: string[]; exclude?: string[] }
  | { of: 'skills'; statement: z.infer<typeof Blob>; tags: string[] };

// Draws are without replacement, and a draw's probability is conditional on the draws before it.
const Choice = z.object({
  seed: z.number(),
  /** The weights were those after this event… */
  position: Count,
  /** …in this named set, or `untrained`, if not in the home's own networks. */
  networks: z.string().optional(),
  tags: z.array(z.string()),
});

/** One step q→m with its steps m→s into the pool. A node's id is the position of the event that made it. */
const Branch = z.object({
  node: Count,
  kind: z.enum(['skill', 'analysis', 'contrast']),
  weight: z.number(),
  /** Places in the pool, and the weight of the link to each. */
  places: z.array(z.number()),
  weights: z.array(z.number()),
});

export const choiceEvents = {
  ItemsChosen: Choice.extend({
    role: Role,
    kind: ItemKind,
    features: z.array(z.string()),
    epsilon: z.number(),
    candidates: z.array(z.object({ id: z.string(), score: z.number() })),
    /** In order: the top advice, one family, or all three routes (whose ids are the route names). */
    draws: z.array(z.object({ id: z.string(), text: z.string(), probability: z.number() })),
  }),

  SkillsRouted: Choice.extend({
    statement: Blob,
    /** A path contributes similarity · branch weight · link weight · the skill's standing. */
    neighbours: z.array(z.object({ node: Count, similarity: z.number(), branches: z.array(Branch) })),
    /** Best first. */
    pool: z.array(z.object({ id: z.string(), score: z.number(), standing: z.number() })),
    temperature: z.number(),
    /** The slate. `card` is the skill as the model sees it. */
    draws: z.array(z.object({ id: z.string(), card: Blob, probability: z.number() })),
    /** From the analyses and contrasts of neighbouring problems, ready for the prompt. */
    notes: z.array(z.string()),
  }),
};
