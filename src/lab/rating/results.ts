import * as z from 'zod';

/** What the agent did in one round. A problem that is absent, or has no `solvedAtSeconds`, was not solved. */
export const ContestResults = z.object({
  contestId: z.int(),
  problems: z.array(
    z.strictObject({
      /** The problem's letter in the round, such as `A` or `C2`. */
      index: z.string(),
      /** From the start of the round to the accepted submission. */
      solvedAtSeconds: z.number().nonnegative().nullish(),
      /** Rejected submissions before that one. */
      wrongAttempts: z.int().nonnegative().default(0),
    }),
  ),
});
export type ContestResults = z.infer<typeof ContestResults>;
