import * as z from 'zod';
import { Blob, Count, FailureClass, TestId } from './common.ts';
import { Code, Test, TestOutcome } from './programs.ts';

export const Subproblem = z.object({
  id: z.coerce.string(),
  goal: z.string(),
  needs: z.array(z.coerce.string()).default([]),
});
export type Subproblem = z.infer<typeof Subproblem>;

export const solverEvents = {
  /** A first draft: with a plan and skills, or the plain one with neither. */
  ProgramDrafted: z.object({
    program: z.string(),
    code: Code,
    plan: z.int().positive().optional(),
    skills: z.array(z.string()),
    subproblems: z.array(Subproblem),
  }),

  RepairProposed: z.object({
    repair: z.string(),
    parent: z.string(),
    test: TestId.optional(),
    /** Only the first two give code. With the others the flaw is global, or is said to lie in the test or in another program. */
    action: z.enum(['patch', 'rewrite', 'replan', 'wrong-answer', 'invalid-input', 'other-program']),
    failureClass: FailureClass,
    diagnosis: z.string(),
    code: Code.optional(),
  }),

  /** The gate: a patch is kept only if it fails no test that its parent passed. */
  RepairJudged: z.object({ repair: z.string(), kept: z.boolean(), gained: Count, regressed: z.array(TestId) }),

  ProgramTested: z.object({
    program: z.string(),
    /** The Oracle's checker, if it gave these verdicts. */
    checker: Blob.optional(),
    compileError: z.string().optional(),
    outcomes: z.array(TestOutcome),
  }),

  /** `smaller` is absent if no smaller input fails. `report` is the sanitizers' on the smallest. */
  FailureShrunk: z.object({
    program: z.string(),
    test: TestId,
    smaller: Test.optional(),
    report: z.string().optional(),
  }),
};
