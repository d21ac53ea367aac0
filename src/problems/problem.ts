import * as z from 'zod';
import { InputSpec } from './input-spec.ts';

export const Language = z.enum(['c', 'cpp17', 'cpp20', 'python3']);
export type Language = z.infer<typeof Language>;

/** Text in memory, or a file that is streamed and may be of any size. */
export type Data = string | { path: string };

export const Sample = z.object({ input: z.string(), output: z.string() });
export type Sample = z.infer<typeof Sample>;

export interface Test {
  name?: string;
  input: Data;
  output: Data;
}

/** A program's text, with the files that it includes, by name. */
export const Source = z.object({
  language: Language,
  text: z.string(),
  files: z.record(z.string(), z.string()).optional(),
});
export type Source = z.infer<typeof Source>;

/** A checker or an interactor. Without a protocol, it is recognised from the source. */
export const JuryProgram = Source.extend({
  protocol: z.enum(['testlib', 'icpc']).optional(),
  args: z.array(z.string()).optional(),
});
export type JuryProgram = z.infer<typeof JuryProgram>;

/** Departures from the default comparison by tokens. */
export const TokenRules = z.object({
  absoluteTolerance: z.number().nonnegative().optional(),
  relativeTolerance: z.number().nonnegative().optional(),
  /** `yes-no`, the default, ignores the case of those two words only. */
  ignoreCase: z.enum(['yes-no', 'all', 'none']).optional(),
  exactSpaces: z.boolean().optional(),
});
export type TokenRules = z.infer<typeof TokenRules>;

/** What a contestant is given. Nothing else of a problem may reach a run, so a run's problem has this type. */
export const PublicProblem = z.object({
  id: z.string(),
  title: z.string().optional(),
  statement: z.string(),
  timeLimitMs: z.number().positive().optional(),
  memoryLimitMb: z.number().positive().optional(),
  samples: z.array(Sample),
  tokenRules: TokenRules.optional(),
  checker: JuryProgram.optional(),
  /** Set where the source says that answers need a checker, but supplies none that can run. */
  needsChecker: z.boolean().optional(),
  interactor: JuryProgram.optional(),
  /** Set where the source says so, with or without an interactor. */
  interactive: z.boolean().optional(),
  inputSpec: InputSpec.optional(),
  /** Checks the promises that the spec cannot state. It reads an input, and exits with 0 or 42 if that is valid. */
  validator: Source.optional(),
});
export type PublicProblem = z.infer<typeof PublicProblem>;

export const Verdict = z.enum(['AC', 'WA', 'TLE', 'MLE', 'RE', 'OLE', 'CE']);
export type Verdict = z.infer<typeof Verdict>;

export interface Submission {
  name?: string;
  source: Source;
  verdict: Verdict;
  timeMs?: number;
}

export interface Problem extends PublicProblem {
  /** Hidden tests. */
  tests: Test[];
  /** True tags, in the Codeforces vocabulary. */
  tags: string[];
  rating?: number;
  /** The source's own grade, as `scale:level`, such as `leetcode:easy`. */
  difficulty?: string;
  editorial?: string;
  submissions?: Submission[];
}

export interface Limits {
  timeMs: number;
  memoryMb: number;
}

export const defaultLimits: Limits = { timeMs: 2000, memoryMb: 256 };

export function limitsOf(problem: Pick<PublicProblem, 'timeLimitMs' | 'memoryLimitMb'>): Limits {
  return {
    timeMs: problem.timeLimitMs ?? defaultLimits.timeMs,
    memoryMb: problem.memoryLimitMb ?? defaultLimits.memoryMb,
  };
}
