import * as z from 'zod';
import { Blob, Role } from './common.ts';

/** `advice` goes into a prompt; a `family` is a kind of reference solver (Oracle); a `route` is an attack (Hacker). */
export const ItemKind = z.enum(['advice', 'family', 'route']);
export type ItemKind = z.infer<typeof ItemKind>;

/** What a run asks of the networks. The answer is an `ItemsChosen` or a `SkillsRouted` event. */
export type ChoiceRequest =
  | { of: 'items'; role: Role; kind: ItemKind; features: string[]; tags: string[]; exclude?: string[] }
  | { of: 'skills'; statement: z.infer<typeof Blob>; tags: string[] };

export const choiceEvents = {
  ItemsChosen: z.object({
    role: Role,
    kind: ItemKind,
    /** In order: the top advice, one family, or all three routes (whose ids are the route names). */
    draws: z.array(z.object({ id: z.string(), text: z.string(), probability: z.number() })),
  }),

  SkillsRouted: z.object({
    /** The slate. `card` is the skill as the model sees it. */
    draws: z.array(z.object({ id: z.string(), card: Blob, probability: z.number() })),
    /** From the analyses and contrasts of neighbouring problems, ready for the prompt. */
    notes: z.array(z.string()),
  }),
};
