import * as z from 'zod';
import type { BlobRef } from './blobs.ts';
import { type Event, eventSchemas } from './event.ts';
import { Blob } from './schemas/common.ts';

/** Every string in a value that has the form of a blob's name. Given the schema, it passes over plain text. */
export function* blobsIn(value: unknown, schema?: z.core.$ZodType): Generator<BlobRef> {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    yield* blobsIn(value, schema.unwrap());
  } else if (typeof value === 'string') {
    const isName = value.startsWith('sha256:') && !(schema instanceof z.ZodString) && Blob.safeParse(value).success;
    if (isName) yield value as BlobRef;
  } else if (Array.isArray(value)) {
    const element = schema instanceof z.ZodArray ? schema.element : undefined;
    for (const part of value) if (typeof part !== 'number') yield* blobsIn(part, element);
  } else if (typeof value === 'object' && value !== null) {
    const shape: z.core.$ZodShape = schema instanceof z.ZodObject ? schema.shape : {};
    for (const [key, part] of Object.entries(value)) if (typeof part !== 'number') yield* blobsIn(part, shape[key]);
  }
}

export function blobsOf({ type, data }: Event): Generator<BlobRef> {
  return blobsIn(data, eventSchemas[type]);
}
