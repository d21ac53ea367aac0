import * as z from 'zod';

/** The constants of the loop. A run logs the values that it uses. */
export const LoopSettings = z.object({
  /** Only the plain draft: the baseline of an evaluation. */
  singlePass: z.boolean().default(false),
  repairs: z.int().nonnegative().default(8),
  /** Without patches, every repair is a rewrite. */
  patches: z.boolean().default(true),
  replans: z.int().nonnegative().default(2),
  hackRounds: z.int().nonnegative().default(3),
  /** The share of the target that must be certified for a suite to be accepted. */
  tau: z.number().min(0).max(1).default(0.9),
  targetTests: z.int().positive().default(50),
  oracleAttempts: z.int().positive().default(3),
  /** How often one question is put before a malformed reply is given up on. */
  replyAttempts: z.int().positive().default(3),
  /** The time for each half of a Hacker round: the attacks that need no model, and the analyst's. */
  attackSeconds: z.number().positive().default(15),
  /** Whether attacks go on until their time is up, instead of stopping after their usual number of inputs. */
  exhaustAttackTime: z.boolean().default(false),
});
export type LoopSettings = z.infer<typeof LoopSettings>;
