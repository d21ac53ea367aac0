import { emptyScope, type Expression, type Field, Misfit, type Spec } from '../nodes.ts';

/** The value of an expression when every name is at its greatest; unbounded where it depends on more than those. */
export function ceilingOf({ fields, repeats }: Spec, expression: Expression): number {
  const scope = emptyScope();
  const vast = 2 ** 40;
  const valueOf = (bound: Expression): number => {
    try {
      return bound.plain ? Math.min(Number(bound.evaluate(scope)), Number.MAX_SAFE_INTEGER) : vast;
    } catch (error) {
      if (error instanceof Misfit) return vast;
      throw error;
    }
  };
  for (const { indexSlot } of [...fields, ...repeats]) scope.scalars[indexSlot] = 100_000;
  for (const field of fields) scope.scalars[field.slot] = valueOf((field.length ?? field.domain).high);
  return valueOf(expression);
}

/** An integer that decides no size, and has too many values to try them all. */
export const isWide = (spec: Spec, { domain, role }: Field): boolean =>
  domain.kind === 'integer' && !role && ceilingOf(spec, domain.high) >= 10_000;

export const hasWideNumbers = (spec: Spec): boolean => spec.fields.some((field) => isWide(spec, field));
