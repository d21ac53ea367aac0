import type { ItemKind } from '../../events/schemas/choices.ts';
import { Role } from '../../events/schemas/common.ts';
import { meanReward } from './bandit.ts';
import { digestOf, roleDigests } from './digest.ts';
import type { Networks } from './networks.ts';

export interface ItemSummary {
  id: string;
  kind: ItemKind;
  text: string;
  tags: string[];
  uses: number;
  meanReward: number;
  bias: number;
  weights: Record<string, number>;
  retired: boolean;
  /** How many failures taught it; 0 for a starting item. */
  failures: number;
  finding?: string;
}

export interface NetworksSummary {
  digest: string;
  simulatedRuns: number;
  roles: Record<Role, { digest: string; items: ItemSummary[] }>;
  graph: {
    problems: number;
    analyses: number;
    contrasts: number;
    /** Highest worth first: what picking it adds to the Solver's reward. `weight` is the sum of w_qm · w_ms over the past problems. */
    skills: {
      id: string;
      title: string;
      tags: string[];
      standing: number;
      worth: number;
      offers: number;
      weight: number;
    }[];
  };
  /** With the sets that `replay --as` named. */
  checkpoints: { name: string; position: number }[];
}

function itemsOf(networks: Networks, role: Role): ItemSummary[] {
  return [...networks.stores[role].items.values()]
    .map((item) => {
      const { id, kind, text, tags, uses, bias, retired } = item;
      const learned = { meanReward: meanReward(item), bias, weights: Object.fromEntries(item.weights) };
      return {
        id,
        kind,
        text,
        tags,
        uses,
        ...learned,
        retired,
        failures: item.born?.failures ?? 0,
        finding: item.born?.finding,
      };
    })
    .sort((one, other) => one.kind.localeCompare(other.kind) || other.bias - one.bias);
}

export function summarise(networks: Networks): NetworksSummary {
  const { graph, simulatedRuns } = networks;
  const digests = roleDigests(networks);
  const roles = Role.options.map((role) => [role, { digest: digests[role], items: itemsOf(networks, role) }]);
  const branches = graph.problems.flatMap((problem) => problem.branches);
  const totals = graph.skills.map(() => 0);
  for (const { weight, skills, weights } of branches) {
    for (const [link, skill] of skills.entries()) totals[skill]! += weight * weights[link]!;
  }
  const analyses = branches.filter(({ kind }) => kind === 'analysis').length;
  return {
    digest: digestOf(digests),
    simulatedRuns,
    roles: Object.fromEntries(roles) as NetworksSummary['roles'],
    graph: {
      problems: graph.problems.filter((problem) => problem.branches.length > 0).length,
      analyses,
      contrasts: branches.length - analyses,
      skills: graph.skills
        .flatMap(({ id, title, tags, standing, worth, offers, removed }, at) =>
          removed ? [] : [{ id, title, tags, standing, worth: worth.value, offers, weight: totals[at]! }],
        )
        .sort((one, other) => other.worth - one.worth || other.weight - one.weight),
    },
    checkpoints: [
      ...[...networks.checkpoints].map(([name, position]) => ({ name, position })),
      ...[...networks.refolds.values()].map(({ name, position }) => ({ name, position })),
    ],
  };
}
