import type { BlobRef, Blobs } from '../../events/blobs.ts';
import type { Entry } from '../../events/event.ts';
import type { Embedder } from '../../model/model.ts';
import type { SkillGraph } from '../../projections/networks/graph.ts';
import type { ReadBlob } from '../../projections/networks/neighbours.ts';
import { encodeVector } from '../../similarity/dense.ts';

/** What has been paid for is stored after each batch. */
const batchSize = 256;

/** Embeds the texts, and the graph's nodes, that have no vector from this model yet. */
export async function* embedMissing(
  embedder: Embedder,
  graph: SkillGraph,
  texts: BlobRef[],
  blobs: { read: ReadBlob; put: Blobs['put'] },
  signal?: AbortSignal,
): AsyncGenerator<Entry<'TextEmbedded'>[]> {
  const { model } = embedder;
  const stored = graph.embeddings.get(model);
  const wanted = [...texts, ...[...graph.sources.values()].map((source) => source.text)];
  const missing = [...new Set(wanted.filter((text) => !stored?.has(text)))];
  for (let start = 0; start < missing.length; start += batchSize) {
    const batch = missing.slice(start, start + batchSize);
    const embeddings = await embedder.embed(
      batch.map((text) => blobs.read(text)),
      { signal },
    );
    const vectors = await Promise.all(embeddings.map((embedding) => blobs.put(encodeVector(embedding))));
    yield batch.map((text, at) => ({ type: 'TextEmbedded', data: { text, model, vector: vectors[at]! } }));
  }
}
