import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import type { Draft, Reading } from '../reading.ts';

export type Fields = Record<string, unknown>;

/** A format of records, which is recognised by the names of its fields. */
export interface RecordFormat {
  matches: (record: Fields) => boolean;
  read: (record: Fields, reading: Reading) => Draft | Promise<Draft>;
}

/** Exports write null for an absent value. */
export function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

/** People leave the quotes off `"output": 3` and `"id": 7`. A fraction would lose its spelling, so it needs them. */
export const Text = z.union([z.string(), z.int().transform(String)], 'expected text in quotes');

export const Pair = z.object({ input: Text, output: Text });

/** A positive number, where the source writes 0 or null for unknown. */
export const Known = optional(z.number().nonnegative()).transform((value) => value || undefined);

export function paired<T>(inputs: T[], outputs: T[], field: string): { input: T; output: T }[] {
  if (inputs.length !== outputs.length) {
    throw new UsageError(`field ${field}: ${inputs.length} inputs but ${outputs.length} outputs`);
  }
  return inputs.map((input, index) => ({ input, output: outputs[index]! }));
}
