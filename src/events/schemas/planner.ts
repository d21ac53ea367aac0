import * as z from 'zod';
import { Blob } from './common.ts';

export const Answers = z.object({
  kind: z.enum(['exact', 'tolerance', 'several']),
  tolerance: z.number().positive().optional(),
});
export type Answers = z.infer<typeof Answers>;

export const plannerEvents = {
  PlanMade: z.object({
    plan: z.int().positive(),
    /** The formal statement, constraints, edge cases, warnings, sketch and complexity. */
    text: Blob,
    tags: z.array(z.string()),
    fineTags: z.array(z.string()),
    confidence: z.number().min(0).max(1).optional(),
    answers: Answers,
    /** An input spec as JSON. It accepts every sample. */
    spec: Blob.optional(),
    /** Conditions on the input that the spec does not state. */
    unstated: z.array(z.string()),
  }),
};
