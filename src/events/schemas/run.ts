import * as z from 'zod';
import { Blob } from './common.ts';

export const runEvents = {
  RunStarted: z.object({
    problemId: z.string(),
    problem: Blob,
    /** What the run learns from: its own certified tests, hidden tests judged afterwards, or nothing. */
    learning: z.enum(['certified', 'hidden', 'frozen']),
  }),

  /** The last event of a run. */
  RunFinished: z.object({ status: z.enum(['verified', 'unverified', 'failed']) }),
};
