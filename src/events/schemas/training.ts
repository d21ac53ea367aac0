import * as z from 'zod';
import { Blob } from './common.ts';

export const trainingEvents = {
  /** A warm start took in a problem, without a model. */
  ProblemStudied: z.object({
    problemId: z.string(),
    statement: Blob,
    tags: z.array(z.string()),
    /** The nearest skills, each with its share of the links. */
    links: z.array(z.object({ skill: z.string(), share: z.number().positive() })),
    /** From the editorial or an accepted program. */
    analysis: z.string().optional(),
    /** Where a failed submission parts from an accepted one. */
    contrast: z.string().optional(),
  }),

  /** The last event of a simulated run, which has neither `RunStarted` nor `RunFinished`. */
  RunSimulated: z.object({ problemId: z.string(), world: z.string() }),
};
