import { inspect } from '../../actors/learning/inspect.ts';
import { namedNetworks } from '../../actors/learning/named-networks.ts';
import type { ChoiceRequest } from '../../events/schemas/choices.ts';
import { type Choice, choose } from '../../projections/networks/choose.ts';
import { embeddingModelOf } from '../../projections/networks/graph.ts';
import { policies } from '../../projections/networks/policies.ts';
import type { Archive } from '../history/archive.ts';

function requestOf({ type, data }: Choice): ChoiceRequest {
  if (type === 'SkillsRouted') return { of: 'skills', statement: data.statement, tags: data.tags };
  return { of: 'items', role: data.role, kind: data.kind, features: data.features, tags: data.tags };
}

/** The choices that a named set of networks would make for the same requests, with the same seeds. */
export async function chooseAgain({ home, history }: Archive, choices: Choice[], name: string): Promise<Choice[]> {
  const { position } = namedNetworks(history.networks, name);
  const { networks, blob } = await inspect(home, name);
  const settings = networks.settings ?? policies.default;
  return choices.map((choice) => {
    const request = requestOf(choice);
    const model = request.of === 'skills' ? embeddingModelOf(networks.graph, request.statement) : undefined;
    const provenance = { seed: choice.data.seed, position, networks: name };
    return { ...choice, ...choose({ networks, settings, blob, model }, request, provenance) } as Choice;
  });
}
