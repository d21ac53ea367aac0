import { ItemKind } from '../../events/schemas/choices.ts';
import { Role } from '../../events/schemas/common.ts';
import type { Branch } from '../networks/graph.ts';
import type { Networks } from '../networks/networks.ts';
import { type ItemSummary, type NetworksSummary, summarise } from '../networks/summary.ts';

/** A value in the networks that are compared with, and in the refolded ones. Null where they lack it. */
export interface Pair<Value> {
  before: Value | null;
  after: Value | null;
}

/** `rank` is by bias among the role's items of that kind, counted from 1. */
export type ItemState = Pick<ItemSummary, 'bias' | 'uses' | 'meanReward' | 'retired'> & { rank: number };
export type ItemChange = Pair<ItemState> & { role: Role; kind: ItemKind; id: string };

/** `rank` is by worth, and then by `weight`: the sum of w_qm · w_ms over past problems. */
export type SkillState = { rank: number; standing: number; weight: number };
export type SkillChange = Pair<SkillState> & { id: string };

/** The product w_qm · w_ms of one path. */
export interface LinkChange {
  q: number;
  name: string;
  m: number;
  kind: Branch['kind'];
  skill: string;
  before: number;
  after: number;
}

export interface Difference {
  /** Every item and every skill, the most moved first. */
  items: ItemChange[];
  skills: SkillChange[];
  /** Of the links that both have. */
  links: { compared: number; moved: number; largest: LinkChange[] };
}

export interface Side {
  networks: Networks;
  summary: NetworksSummary;
}

export function sideOf(networks: Networks): Side {
  return { networks, summary: summarise(networks) };
}

/** Keeps the `limit` largest of a stream, largest first. */
export function keepLargest<Member>(
  kept: Member[],
  member: Member,
  sizeOf: (member: Member) => number,
  limit: number,
): void {
  const place = kept.findLastIndex((other) => sizeOf(other) >= sizeOf(member)) + 1;
  kept.splice(place, 0, member);
  if (kept.length > limit) kept.pop();
}

function paired<State>(before: Map<string, State>, after: Map<string, State>): (Pair<State> & { id: string })[] {
  const ids = [...new Set([...before.keys(), ...after.keys()])];
  return ids.map((id) => ({ id, before: before.get(id) ?? null, after: after.get(id) ?? null }));
}

function itemChanges(before: NetworksSummary, after: NetworksSummary): ItemChange[] {
  const changes = Role.options.flatMap((role) =>
    ItemKind.options.flatMap((kind) => {
      const states = ({ roles }: NetworksSummary): Map<string, ItemState> =>
        new Map(
          roles[role].items
            .filter((item) => item.kind === kind)
            .map(({ id, bias, uses, meanReward, retired }, at) => [
              id,
              { rank: at + 1, bias, uses, meanReward, retired },
            ]),
        );
      return paired(states(before), states(after)).map((pair) => ({ role, kind, ...pair }));
    }),
  );
  const size = (change: ItemChange): number => Math.abs((change.after?.bias ?? 0) - (change.before?.bias ?? 0));
  return changes.sort((one, other) => size(other) - size(one));
}

function skillChanges(before: NetworksSummary, after: NetworksSummary): SkillChange[] {
  const states = ({ graph }: NetworksSummary): Map<string, SkillState> =>
    new Map(graph.skills.map(({ id, standing, weight }, at) => [id, { rank: at + 1, standing, weight }]));
  const size = (change: SkillChange, key: 'standing' | 'weight'): number =>
    Math.abs((change.after?.[key] ?? 0) - (change.before?.[key] ?? 0));
  return paired(states(before), states(after)).sort(
    (one, other) => size(other, 'standing') - size(one, 'standing') || size(other, 'weight') - size(one, 'weight'),
  );
}

function linkChanges({ graph: old }: Networks, { graph }: Networks, top: number): Difference['links'] {
  const links: Difference['links'] = { compared: 0, moved: 0, largest: [] };
  const size = ({ before, after }: Pick<LinkChange, 'before' | 'after'>): number => Math.abs(after - before);
  for (const { id: q, name, branches } of graph.sources.values()) {
    for (const { id: m, kind, weight, skills, weights } of branches) {
      const twin = old.sources.get(q)?.branches.find((branch) => branch.id === m && branch.kind === kind);
      if (twin?.skills.length !== skills.length) continue;
      links.compared += skills.length;
      for (let link = 0; link < skills.length; link++) {
        const [before, after] = [twin.weight * twin.weights[link]!, weight * weights[link]!];
        if (before === after) continue;
        links.moved++;
        if (links.largest.length === top && Math.abs(after - before) <= size(links.largest.at(-1)!)) continue;
        keepLargest(
          links.largest,
          { q, name, m, kind, skill: graph.skills[skills[link]!]!.id, before, after },
          size,
          top,
        );
      }
    }
  }
  return links;
}

export function differenceOf(before: Side, after: Side, top: number): Difference {
  return {
    items: itemChanges(before.summary, after.summary),
    skills: skillChanges(before.summary, after.summary),
    links: linkChanges(before.networks, after.networks, top),
  };
}
