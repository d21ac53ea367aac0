import type { DataOf } from '../../events/event.ts';
import { scoreItem } from '../networks/bandit.ts';
import { candidatesFor, type Choice, type Chooser, drawCount } from '../networks/choose.ts';
import { embeddingModelOf } from '../networks/graph.ts';
import { findNeighbours, queryFor } from '../networks/neighbours.ts';
import type { Networks } from '../networks/networks.ts';
import { loggedNeighbours } from '../networks/reinforce.ts';
import { poolOf } from '../networks/routing.ts';
import { greedyLottery, type Lottery, softmaxLottery } from './lottery.ts';

export function loggedLottery({ type, data }: Choice): Lottery {
  const members = type === 'SkillsRouted' ? data.pool : data.candidates;
  const scores = members.map(({ score }) => score);
  const [ids, count] = [members.map(({ id }) => id), data.draws.length];
  return type === 'SkillsRouted'
    ? softmaxLottery(ids, scores, data.temperature, count)
    : greedyLottery(ids, scores, data.epsilon, count);
}

export interface Policy extends Omit<Chooser, 'model'> {
  /** Whether its networks grow with the log. A named set stands still. */
  follows: boolean;
}

function skillsLottery(routed: DataOf<'SkillsRouted'>, policy: Policy, live: Networks): Lottery {
  const { networks, settings, blob, follows } = policy;
  const { graph } = networks;
  const { neighbours = 0, pool = 0 } = live.settings ?? {};
  const areLogged = follows && !routed.networks && settings.neighbours <= neighbours && settings.pool === pool;
  const near = areLogged
    ? loggedNeighbours(graph, routed, settings)
    : findNeighbours(graph, queryFor(graph, routed, blob, embeddingModelOf(graph, routed.statement)), settings, blob);
  const { skills, scores, temperature } = poolOf(graph, near, settings);
  const ids = skills.map((skill) => graph.skills[skill]!.id);
  return softmaxLottery(ids, scores, temperature, Math.min(settings.slate, ids.length));
}

function itemsLottery(chosen: DataOf<'ItemsChosen'>, { networks, settings }: Policy, live: Networks): Lottery {
  const { role, kind, features, tags, candidates } = chosen;
  const request = { of: 'items', role, kind, features, tags } as const;
  // What the live store had and the choice left out, the run had ruled out: a family that was tried before.
  const exclude = candidatesFor(live.stores[role], request)
    .map(({ id }) => id)
    .filter((id) => kind === 'family' && !candidates.some((candidate) => candidate.id === id));
  const items = candidatesFor(networks.stores[role], { ...request, exclude });
  const scores = items.map((item) => scoreItem(item, chosen, settings));
  const count = drawCount(kind, items.length, settings);
  return greedyLottery(
    items.map(({ id }) => id),
    scores,
    settings.epsilon,
    count,
  );
}

/** `live` is the home's own networks just before the choice. */
export function policyLottery({ type, data }: Choice, policy: Policy, live: Networks): Lottery {
  return type === 'SkillsRouted' ? skillsLottery(data, policy, live) : itemsLottery(data, policy, live);
}
