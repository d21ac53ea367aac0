import * as z from 'zod';
import type { ModelConfig } from './config.ts';
import { Connection, type Sleep } from './connection.ts';
import { Failure } from './failure.ts';
import type { Embedder } from './model.ts';
import { checked, jsonOf } from './response.ts';

const path = '/embeddings';
// The API takes 2,048 texts and 300,000 tokens in a request, and a token is at least a byte.
const batchLimits = { texts: 2048, bytes: 300_000 };

/** Base64 is asked for, being a quarter of the size; some servers send numbers regardless. */
const Vector = z
  .union([z.base64(), z.array(z.number())])
  .transform((sent) => {
    if (typeof sent !== 'string') return Float32Array.from(sent);
    const bytes = Uint8Array.from(Buffer.from(sent, 'base64'));
    return new Float32Array(bytes.buffer, 0, bytes.length % 4 === 0 ? bytes.length / 4 : 0);
  })
  .refine((vector) => vector.length > 0 && vector.every(Number.isFinite), 'expected a vector of finite numbers');
const Vectors = z.object({ data: z.array(z.object({ index: z.int().default(0), embedding: Vector })) });

function* batches(texts: Iterable<string>): Generator<string[]> {
  let batch: string[] = [];
  let bytes = 0;
  for (const text of texts) {
    const size = Buffer.byteLength(text);
    if (batch.length === batchLimits.texts || (batch.length > 0 && bytes + size > batchLimits.bytes)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(text);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

export function openEmbedder({ embeddings }: Pick<ModelConfig, 'embeddings'>, sleep?: Sleep): Embedder | undefined {
  if (!embeddings) return undefined;
  const { model, maxInputBytes } = embeddings;
  const connection = new Connection(embeddings, sleep);
  let dimensions: number | undefined;

  /** The API refuses an empty text and one that is too long. */
  const fitted = (text: string): string =>
    new TextDecoder().decode(Buffer.from(text).subarray(0, maxInputBytes), { stream: true }) || ' ';

  const fetchVectors: Embedder['embed'] = (input, options) =>
    connection.send({ ...options, path }, async (client, signal) => {
      const body = { model, input, encoding_format: 'base64' };
      const headers = { 'X-Solvita-Purpose': 'embeddings' };
      const { data } = checked(await jsonOf(await client.post(path, { body, headers, signal }).asResponse()), Vectors);
      if (data.length !== input.length) throw new Failure(`${data.length} vectors came for ${input.length} texts`);
      const vectors = data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      const expected = dimensions ?? vectors[0]?.length;
      if (vectors.some(({ length }) => length !== expected)) throw new Failure('the vectors differ in length');
      dimensions = expected;
      return vectors;
    });

  return {
    model,
    async embed(texts, options) {
      const vectors: Float32Array[] = [];
      for (const batch of batches(texts.map(fitted))) vectors.push(...(await fetchVectors(batch, options)));
      return vectors;
    },
  };
}
