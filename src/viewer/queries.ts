import * as z from 'zod';
import { UsageError } from '../errors.ts';
import { Role } from '../events/schemas/common.ts';
import { variationsOf } from '../lab/replay/variations.ts';
import type { Variation } from '../projections/refold/variation.ts';

export function parsed<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (!result.success) throw new UsageError(z.prettifyError(result.error));
  return result.data;
}

const Figure = z.string().trim().min(1).pipe(z.coerce.number<string>('Expected a number'));
const networks = z.string().optional();

export const WeightQuery = z.discriminatedUnion('of', [
  z.strictObject({
    of: z.literal('edge'),
    q: Figure,
    m: Figure,
    kind: z.enum(['skill', 'analysis', 'contrast']),
    skill: z.string().optional(),
    networks,
  }),
  z.strictObject({ of: z.literal('standing'), skill: z.string(), networks }),
  z.strictObject({ of: z.literal('item'), role: Role, item: z.string(), networks }),
]);

/** Numbers by the name of a setting, and nothing else: a request can name no file, so no reward module is ever run. */
export function variationOf(query: Record<string, string>): Variation {
  const figures = Object.entries(parsed(z.record(z.string(), Figure), query));
  return variationsOf({ values: Object.fromEntries(figures.map(([name, figure]) => [name, [figure]])) })[0]!;
}
