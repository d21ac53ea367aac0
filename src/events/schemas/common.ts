import * as z from 'zod';

export const Blob = z.templateLiteral(['sha256:', z.string().regex(/^[0-9a-f]{64}$/)]);

export const Role = z.enum(['planner', 'solver', 'oracle', 'hacker']);
export type Role = z.infer<typeof Role>;

export const Route = z.enum(['semantic', 'stress', 'antihash']);
export type Route = z.infer<typeof Route>;

export const FailureClass = z.enum([
  'overflow',
  'off-by-one',
  'wrong-formula',
  'missing-edge-case',
  'too-slow',
  'other',
]);
export type FailureClass = z.infer<typeof FailureClass>;

export const Count = z.int().nonnegative();

/** Names a test within its run: the start of its input's hash. */
export const TestId = z.string();

/** The id of a choice's event within its run. */
export const ChoiceId = z.string();

export const PolicyName = z.enum(['default', 'paper']);
