import * as z from 'zod';
import { Verdict } from '../../problems/problem.ts';
import { LoopSettings } from '../loop-settings.ts';
import { Blob, Count, Role, PolicyName } from './common.ts';
import { PassCount } from './outcomes.ts';
import { Status } from './run.ts';

/** A problem as a batch knows it. Its hidden tests stay in the user's files. */
export const RosterEntry = z.object({
  id: z.string(),
  title: z.string().optional(),
  /** The SHA-256 of the statement, and of the whole problem with its tests. */
  statement: z.string(),
  digest: z.string(),
  tags: z.array(z.string()),
  rating: z.number().optional(),
  hiddenTests: Count,
  hasDefaultLimit: z.boolean(),
  hasPicture: z.boolean(),
  /** Why it gets no run. */
  leftOut: z
    .enum(['no-statement', 'interactive', 'no-suite', 'no-hidden-tests', 'no-submissions', 'trained-before'])
    .optional(),
  /** The id under which the networks learned from this statement, or from a near copy. */
  trainedOn: z.string().optional(),
});
export type RosterEntry = z.infer<typeof RosterEntry>;

/** Where the problems are read from, with the options of reading. Paths are absolute. */
export const SetSource = z.object({
  paths: z.array(z.string()),
  id: z.string().optional(),
  timeUnit: z.enum(['ms', 's']).optional(),
  memoryUnit: z.enum(['B', 'KB', 'MB']).optional(),
  timeLimit: z.number().optional(),
  memoryLimit: z.number().optional(),
  checker: z.string().optional(),
  interactor: z.string().optional(),
  validator: z.string().optional(),
  spec: z.string().optional(),
  companion: z.string().optional(),
});
export type SetSource = z.infer<typeof SetSource>;

/** All that the user chose and that bears on the results. */
export const BatchSettings = z.object({
  loop: LoopSettings,
  policy: PolicyName,
  reward: z.enum(['difference', 'absolute']),
  networks: z.string().optional(),
  /** The roles that use what was learned. */
  trained: z.array(Role),
  /** By role, and `embeddings`. Empty if the actors are hosted elsewhere. */
  models: z.record(z.string(), z.string()),
  /** A run that reaches one of these is scored on its best program so far. */
  perProblem: z.object({ maxTokens: Count.optional(), maxMinutes: z.number().optional() }),
  /** The problems of one round start together, and `perProblem.maxMinutes` is its length. */
  isContest: z.boolean(),
  /** The round of problems whose ids are letters alone. */
  round: Count.optional(),
  checkpoint: z.object({ name: z.string(), every: Count.optional() }).optional(),
  /** Of each problem's accepted submissions, and of its rejected ones, the most that are diagnosed. */
  submissions: Count.optional(),
});
export type BatchSettings = z.infer<typeof BatchSettings>;

/** `undecided`: the checker failed, or several answers are valid and there is none. */
const Judgement = z.object({
  verdict: z.enum([...Verdict.options, 'undecided']),
  failure: z.object({ test: z.string(), message: z.string() }).optional(),
});

/** One program of a run: the run's own opinion of it, and the truth. */
export const ProgramScore = z.object({
  id: z.string(),
  /** Of a submission, its name in the set. */
  name: z.string().optional(),
  status: Status,
  /** The first stage of the run that rejects it. */
  rejectedBy: z.enum(['samples', 'oracle', 'hacker']).optional(),
  /** Whether a program that is known to be right passes a test that rejects this one. */
  isRejectionBorneOut: z.boolean().optional(),
  /** On all tests as the set gives them; of a submission, its official verdict. */
  strict: Judgement,
  /** On the tests that the Oracle's validator accepts, by its checker. */
  checked: Judgement.extend(PassCount.shape),
  /** Why the strict failure does not count in `checked`. */
  excuse: z.string().optional(),
});
export type ProgramScore = z.infer<typeof ProgramScore>;

const batch = z.string();
const jobs = z.int().positive();

export const batchEvents = {
  BatchStarted: z.object({
    batch,
    kind: z.enum(['train', 'eval', 'diagnose']),
    name: z.string().optional(),
    source: SetSource,
    /** A list of `RosterEntry`, as JSON. */
    roster: Blob,
    badRecords: Count,
    settings: BatchSettings,
    /** The named networks that a batch which does not learn chooses with, the last event that they learned from, and their digest. */
    frozen: z.object({ networks: z.string(), position: Count, digest: z.string() }).optional(),
    seed: z.int(),
    jobs,
  }),

  /** Follows the end of the problem's run. `program` is the run's result. */
  ProblemScored: z.object({
    batch,
    problemId: z.string(),
    status: Status,
    program: z.string().optional(),
    /** The run was ended by the limit on one problem, or by the end of the round. */
    isCutShort: z.boolean(),
    programs: z.array(ProgramScore),
  }),

  /** A fault of the endpoint, the machine or the problem's files. The problem is tried again, and is never scored as wrong. */
  ProblemFaulted: z.object({ batch, problemId: z.string(), reason: z.string() }),

  BatchStopped: z.object({ batch, cause: z.enum(['limit', 'interrupt', 'fault']), reason: z.string() }),

  BatchResumed: z.object({ batch, source: SetSource, jobs }),

  /** Every problem that is not left out has been scored. */
  BatchFinished: z.object({ batch }),
};
