import * as z from 'zod';
import { Count, TestId } from './common.ts';
import { Code, Test } from './programs.ts';

/** The programs that one attempt of the Oracle works with. */
export const Kit = z.object({
  reference: Code,
  checker: Code.optional(),
  validator: Code.optional(),
  generator: Code.optional(),
});
export type Kit = z.infer<typeof Kit>;

export const Part = Kit.keyof();
export type Part = z.infer<typeof Part>;

const attempt = z.int().positive();

export const oracleEvents = {
  KitWritten: z.object({
    attempt,
    kit: Kit,
    /** The parts that are the user's or an earlier attempt's. */
    kept: z.array(Part).optional(),
  }),

  /** Inputs with the reference's answers. Which answers are trusted follows from how programs fare on them. */
  SuiteBuilt: z.object({
    attempt,
    kit: Kit,
    tests: z.array(Test),
    target: Count,
    /** Why fewer inputs than the target were answered. */
    shortfall: z.string().optional(),
    /** Stored hacks that this attempt's validator rejects. */
    invalidHacks: z.array(TestId),
  }),

  SuiteAbandoned: z.object({
    attempt,
    ending: z.enum(['crashed', 'failed-self-check', 'invalid-tests']),
    reason: z.string(),
    /** The parts that may be at fault. If absent, any may. */
    suspects: z.array(Part).optional(),
  }),

  /** For a package: a verified solution answered inputs that no brute force finishes. */
  LargeInputsAnswered: z.object({ tests: z.array(Test) }),

  /** A second brute force, from the original statement alone. It reproduces the samples. */
  ArbiterWritten: z.object({ code: Code }),

  /** Each test was put to the brute force that did not answer it. */
  AnswersReviewed: z.object({
    reviews: z.array(z.object({ test: TestId, opinion: z.enum(['same', 'differs', 'none']), rival: Test.optional() })),
  }),
};
