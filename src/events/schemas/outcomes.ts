import * as z from 'zod';
import { Verdict } from '../../problems/problem.ts';
import { ChoiceId, Count, Route, TestId } from './common.ts';

// An outcome holds raw facts. Rewards are computed from them in the fold, so that a replay can use other rewards.

export const PassCount = z.object({ passed: Count, total: Count });
export type PassCount = z.infer<typeof PassCount>;

/** What one route did in one round. A break ends the round, so later routes may not appear. */
export const RouteFacts = z.object({
  route: Route,
  generated: Count,
  valid: Count,
  failedCompiles: Count,
  breaks: z.array(z.object({ test: TestId, verdict: Verdict })),
});
export type RouteFacts = z.infer<typeof RouteFacts>;

export const outcomeEvents = {
  PlanConcluded: z.object({
    choices: z.array(ChoiceId),
    /** The best program that came of this plan, on the final tests; null if there was none. */
    best: PassCount.nullable(),
    solved: z.boolean(),
    plainDraftWon: z.boolean(),
    predictedTags: z.array(z.string()),
    /** Known in training only. */
    trueTags: z.array(z.string()).optional(),
  }),

  /** The two first drafts on the same final tests. Absent from a run with neither an accepted suite nor hidden tests. */
  DraftsCompared: z.object({
    routing: ChoiceId,
    choices: z.array(ChoiceId),
    /** The skills of the slate that the model picked. */
    picked: z.array(z.string()),
    withSkills: PassCount,
    plain: PassCount,
  }),

  /** One attempt of the Oracle, with one family. */
  SuiteConcluded: z.object({
    choices: z.array(ChoiceId),
    ending: z.enum(['crashed', 'failed-self-check', 'invalid-tests', 'built']),
    certified: z.array(TestId),
    target: Count,
    independentJudge: z.enum(['agrees', 'partly-agrees', 'contradicts']),
  }),

  /** A round in which the program held. The reward of a round with a break travels in `RouteRewarded`. */
  HackRoundSurvived: z.object({
    /** The choice that ordered the routes. */
    order: ChoiceId,
    choices: z.array(ChoiceId),
    routes: z.array(RouteFacts),
  }),

  /** A test, perhaps a hack, had a wrong expected output. The rewards and lessons that rested on it follow. */
  TestRetracted: z.object({ test: TestId, reason: z.string() }),
};
