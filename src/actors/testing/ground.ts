import * as z from 'zod';
import { Blob } from '../../events/schemas/common.ts';
import type { Kit } from '../../events/schemas/oracle.ts';
import { Author, Code } from '../../events/schemas/programs.ts';
import type { RunState } from '../../projections/run/state.ts';
import { lacksChecker, type Trust } from '../../projections/run/trust.ts';

/** All that a task must be told to tell valid inputs from invalid ones, and right outputs from wrong ones. */
export const Ground = z.object({
  problem: Blob,
  tolerance: z.number().optional(),
  spec: Blob.optional(),
  checker: Code.optional(),
  validator: Code.optional(),
  generator: Code.optional(),
  reference: z.object({ code: Code, by: Author }).optional(),
});
export type Ground = z.infer<typeof Ground>;

/** The user's spec is taken to say everything; the Planner's says what it leaves out. */
export function specOf(state: RunState): { spec: Ground['spec']; unstated: string[] } {
  const [plan] = state.plans;
  if (state.start.has.spec) return { spec: state.start.has.spec, unstated: [] };
  return { spec: plan?.spec, unstated: plan?.unstated ?? [] };
}

export function groundWith(state: RunState, kit: Kit | undefined): Ground {
  const { checker, validator, generator } = kit ?? {};
  const reference = kit && ({ code: kit.reference, by: state.start.reference ? 'given' : 'reference' } as const);
  const tolerance = state.plans[0]?.answers.tolerance;
  return {
    problem: state.start.problem,
    tolerance,
    spec: specOf(state).spec,
    checker,
    validator,
    generator,
    reference,
  };
}

/** The ground as the run now knows it. Only a reference that has earned it may answer new inputs. */
export function groundOf(state: RunState, trust: Trust): Ground {
  const { reference: given } = state.start;
  const ground = groundWith(state, state.suite?.kit ?? (given && { reference: given }));
  if (lacksChecker(state) || !trust.confirmed) return { ...ground, reference: undefined };
  return trust.discredited && state.arbiter ? { ...ground, reference: { code: state.arbiter, by: 'arbiter' } } : ground;
}

/** Whether the run can tell a valid input from an invalid one. Without that, no attack can count. */
export function canValidate(state: RunState): boolean {
  const { spec, unstated } = specOf(state);
  return state.suite?.kit.validator !== undefined || (spec !== undefined && unstated.length === 0);
}
