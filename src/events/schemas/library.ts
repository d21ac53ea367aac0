import * as z from 'zod';
import { ItemKind } from './choices.ts';
import { Blob, Role } from './common.ts';

export const libraryEvents = {
  /** A new skill, or a new version of one, which keeps what was learned about it. */
  SkillAdded: z.object({
    id: z.string(),
    title: z.string(),
    tags: z.array(z.string()),
    /** When it applies: the text that problems are compared with. */
    when: z.string(),
    card: Blob,
    /** The hash of its file, by which an unchanged file need not be parsed. */
    version: z.string(),
  }),

  SkillRemoved: z.object({ id: z.string() }),

  /** A starting item, or a new wording of one. */
  ItemAdded: z.object({ role: Role, kind: ItemKind, id: z.string(), text: z.string(), tags: z.array(z.string()) }),

  ItemRemoved: z.object({ role: Role, id: z.string() }),

  /** An endpoint's vector for a statement or a skill's card. */
  TextEmbedded: z.object({ text: Blob, model: z.string(), vector: Blob }),
};
