import * as z from 'zod';

export const InputSpec = z.array(z.record(z.string(), z.json()));
export type InputSpec = z.infer<typeof InputSpec>;
