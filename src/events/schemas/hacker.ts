import * as z from 'zod';
import { Verdict } from '../../problems/problem.ts';
import { Route } from './common.ts';
import { RouteFacts } from './outcomes.ts';
import { Code, Test } from './programs.ts';

/** An input on which a program failed. It is a hack once the failure repeats and the answer is trusted. */
export const Finding = z.object({ test: Test, verdict: Verdict, route: Route, attack: z.string(), cause: z.string() });
export type Finding = z.infer<typeof Finding>;

/** A sign of trouble that no verdict bears out. */
export const Lead = z.object({
  kind: z.enum(['sanitizer', 'disagreement', 'reference']),
  input: z.string(),
  report: z.string(),
});
export type Lead = z.infer<typeof Lead>;

const Decimal = z.string().regex(/^\d{1,40}$/);

export const AttackPlan = z.object({
  generators: z.array(z.object({ route: Route, code: Code, cause: z.string() })),
  /** Polynomial hashes that must collide at once. */
  hashes: z.array(z.object({ base: Decimal, modulus: Decimal })),
});
export type AttackPlan = z.infer<typeof AttackPlan>;

const round = z.string();

export const hackerEvents = {
  AttacksPlanned: z.object({ round, plan: AttackPlan }),

  AttacksRun: z.object({
    round,
    program: z.string(),
    /** The program that gave second opinions, with which a disagreement is. */
    rival: z.string().optional(),
    stage: z.enum(['model-free', 'analyst']),
    routes: z.array(RouteFacts),
    finding: Finding.optional(),
    leads: z.array(Lead),
  }),

  HackConfirmed: Finding.extend({ round, program: z.string() }),
};
