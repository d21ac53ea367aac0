import * as z from 'zod';
import { Language, Verdict } from '../../problems/problem.ts';
import { Blob, Count, TestId } from './common.ts';

/** `files` are those that a user's program includes, as JSON. */
export const Code = z.object({ text: Blob, language: Language, files: Blob.optional() });
export type Code = z.infer<typeof Code>;

/** Who gave a test's expected output: the problem or the user, the Oracle's reference, its second brute force, or a verified solution. */
export const Author = z.enum(['given', 'reference', 'arbiter', 'solution']);
export type Author = z.infer<typeof Author>;

/** A valid input. Without an answer it still tests time, memory and crashes. */
export const Test = z.object({
  id: TestId,
  kind: z.enum(['sample', 'suite', 'maximal', 'shrunk', 'hack']),
  label: z.string(),
  input: Blob,
  size: Count,
  answer: z.object({ text: Blob, by: Author }).optional(),
});
export type Test = z.infer<typeof Test>;

export const TestOutcome = z.object({
  test: TestId,
  /** `undecided`: the checker failed. `skipped`: the program had already timed out on smaller tests. */
  verdict: z.enum([...Verdict.options, 'undecided', 'skipped']),
  cpuMs: z.number(),
  memoryKb: z.number(),
  /** Of a failure: the judge's message, and an excerpt of the output. */
  message: z.string().optional(),
  output: z.string().optional(),
});
export type TestOutcome = z.infer<typeof TestOutcome>;
