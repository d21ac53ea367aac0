import * as z from 'zod';
import type { BlobRef } from './blobs.ts';
import { type Event, eventSchemas, type EventType } from './event.ts';
import { Blob } from './schemas/common.ts';

/** Every string in a value that has the form of a blob's name. */
export function blobsIn(value: unknown): BlobRef[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(blobsIn);
  return typeof value === 'string' && value.startsWith('sha256:') && Blob.safeParse(value).success
    ? [value as BlobRef]
    : [];
}

type Collector = (value: unknown, found: BlobRef[]) => void;

const plain = [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodEnum];

/** Goes straight to the places where the schema has blobs, and so passes over plain text. Absent if it has none. */
function collectorOf(schema: z.core.$ZodType): Collector | undefined {
  if (schema === Blob) return (value, found) => found.push(value as BlobRef);
  if (plain.some((kind) => schema instanceof kind)) return undefined;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    const collect = collectorOf(schema.unwrap());
    return collect && ((value, found) => value && collect(value, found));
  }
  if (schema instanceof z.ZodArray) {
    const collect = collectorOf(schema.element);
    return collect && ((value, found) => (value as unknown[]).forEach((part) => collect(part, found)));
  }
  if (!(schema instanceof z.ZodObject)) return (value, found) => found.push(...blobsIn(value));
  const fields = Object.entries<z.core.$ZodType>(schema.shape).flatMap(([key, field]) => {
    const collect = collectorOf(field);
    return collect ? [{ key, collect }] : [];
  });
  if (fields.length === 0) return undefined;
  return (value, found) =>
    fields.forEach(({ key, collect }) => collect((value as Record<string, unknown>)[key], found));
}

const collectors = new Map<EventType, Collector | undefined>();

export function blobsOf({ type, data }: Event): BlobRef[] {
  if (!collectors.has(type)) collectors.set(type, collectorOf(eventSchemas[type]));
  const found: BlobRef[] = [];
  collectors.get(type)?.(data, found);
  return found;
}
