import * as z from 'zod';
import { Verdict } from '../../problems/problem.ts';
import { LoopSettings } from '../loop-settings.ts';
import { Blob, Count, PolicyName, Role } from './common.ts';
import { PassCount } from './outcomes.ts';
import { Code, Test } from './programs.ts';

export const Status = z.enum(['verified', 'unverified', 'failed']);
export type Status = z.infer<typeof Status>;

export const runEvents = {
  RunStarted: z.object({
    /** The command that the run serves. */
    goal: z.enum(['solve', 'hack', 'tests']),
    problemId: z.string(),
    title: z.string().optional(),
    /** A `PublicProblem` as JSON. */
    problem: Blob,
    statement: Blob,
    samples: z.array(Test),
    /** The parts of the problem that spare the model some work, or rule some out. */
    has: z.object({
      spec: Blob.optional(),
      checker: z.boolean(),
      interactor: z.boolean(),
      severalAnswers: z.boolean(),
    }),
    /** The user's programs to attack, and the user's program to trust. */
    given: z.array(z.object({ name: z.string(), code: Code })),
    reference: Code.optional(),
    useModel: z.boolean(),
    /** Replies by call, as JSON, that stand in for the model. */
    recording: Blob.optional(),
    /** What the run learns from: its own certified tests, hidden tests judged afterwards, or nothing. */
    learning: z.enum(['certified', 'hidden', 'frozen']),
    networks: z.string().optional(),
    policy: PolicyName.optional(),
    /** The training or evaluation that the run is part of. */
    batch: z.string().optional(),
    /** Where the user wants the result. */
    output: z.string().optional(),
    seed: z.int(),
    settings: LoopSettings,
  }),

  /** Journalled before the reply is read. The event's id starts with the call's name. */
  ModelReplied: z.object({
    role: Role,
    purpose: z.string(),
    model: z.string(),
    /** The messages, as JSON. */
    prompt: Blob,
    promptCharacters: Count,
    reply: Blob,
    replyCharacters: Count,
    reasoning: Blob.optional(),
    truncated: z.boolean(),
    usage: z.object({ prompt: Count, completion: Count }).nullable(),
    cost: z.number().nullable(),
    ms: Count,
  }),

  ReplyRejected: z.object({ role: Role, reason: z.string() }),

  /** Hidden tests, judged once the result is fixed. Programs that could not be graded are absent. */
  ProgramsGraded: z.object({
    programs: z.array(PassCount.extend({ program: z.string(), verdict: Verdict })),
    trueTags: z.array(z.string()),
  }),

  RunStopped: z.object({ cause: z.enum(['limit', 'interrupt', 'fault']), reason: z.string() }),

  RunResumed: z.object({}),

  /** The last event of a run. */
  RunFinished: z.object({ status: Status, program: z.string().optional(), reasons: z.array(z.string()) }),
};
