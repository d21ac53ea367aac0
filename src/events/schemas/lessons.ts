import * as z from 'zod';
import { Blob, ChoiceId, FailureClass, TestId } from './common.ts';
import { RouteFacts } from './outcomes.ts';

// Each role answers a broadcast failure with one lesson; `test` names the hack. Only lessons carry a failure into the weights.

/** Where a new node hangs in the skill graph: the statement, and the tags known for it. */
const Subject = z.object({ problemId: z.string(), statement: Blob, tags: z.array(z.string()) });

export const lessonEvents = {
  PlanPenalised: z.object({ test: TestId, choices: z.array(ChoiceId) }),

  ContrastOpened: Subject.extend({ test: TestId, wrong: Blob, cause: z.string() }),

  GeneratorHintLearned: z.object({ test: TestId, hint: z.string(), tags: z.array(z.string()) }),

  RouteRewarded: z.object({ test: TestId, order: ChoiceId, choices: z.array(ChoiceId), routes: z.array(RouteFacts) }),

  /** A repair held, so the open pair has its right half. `divergence` says where the two part. */
  ContrastCompleted: z.object({
    test: TestId,
    right: Blob,
    divergence: z.string(),
    failureClass: FailureClass,
    skills: z.array(z.string()),
  }),

  /** A right program, with its decomposition into function blocks and the skills that it used. */
  AnalysisLearned: Subject.extend({ right: Blob, blocks: z.array(z.string()), skills: z.array(z.string()) }),
};
