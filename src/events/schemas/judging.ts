import * as z from 'zod';
import { Verdict } from '../../problems/problem.ts';
import { Blob } from './common.ts';

export const judgingEvents = {
  /** The verdicts of the `judge` command, which belong to no run. */
  ProgramJudged: z.object({
    problemId: z.string(),
    program: Blob,
    verdict: Verdict,
    tests: z.array(z.object({ verdict: Verdict, cpuMs: z.number(), memoryKb: z.number() })),
  }),
};
