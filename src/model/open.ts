import { UsageError } from '../errors.ts';
import type { Role } from '../events/schemas/common.ts';
import { hasPrices, loadEmbeddingsConfig, loadModelConfig } from './config.ts';
import { openEmbedder } from './embeddings.ts';
import type { Model } from './model.ts';

/** The clients for the roles that a process hosts. One that hosts none needs no key, and its costs are at its workers' prices. */
export async function openModels(
  sources: Parameters<typeof loadModelConfig>[0],
  roles: readonly Role[],
  hasCostLimit: boolean,
): Promise<{ model: Model | undefined; embedder: ReturnType<typeof openEmbedder> }> {
  const config = roles.length > 0 ? loadModelConfig(sources, roles) : undefined;
  if (config && hasCostLimit && !hasPrices(config)) {
    throw new UsageError(
      'A limit on cost needs the prices of a million tokens: give --price-in and --price-out, or priceIn and priceOut in the settings.',
    );
  }
  return {
    model: config && (await import('./client.ts')).openModel(config),
    embedder: openEmbedder(config ?? loadEmbeddingsConfig(sources)),
  };
}
