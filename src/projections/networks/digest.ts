import { createHash, type Hash } from 'node:crypto';
import { Role } from '../../events/schemas/common.ts';
import type { Store } from './bandit.ts';
import type { SkillGraph } from './graph.ts';
import type { Networks } from './networks.ts';

// Log positions stay out of a digest, so two homes that learned the same have the same one.

function hashStore(hash: Hash, store: Store): void {
  for (const { weights, born, ...item } of store.items.values()) {
    hash.update(JSON.stringify([item, [...weights], born?.failures]));
  }
}

function hashGraph(hash: Hash, graph: SkillGraph): void {
  const numbers: number[] = graph.skills.flatMap((skill) => [skill.removed ? -1 : skill.standing, skill.worth.value]);
  const texts: string[] = [];
  for (const { text, tags, branches } of graph.sources.values()) {
    if (branches.length > 0) texts.push(text, ...tags);
    for (const { kind, note, weight, skills, weights } of branches) {
      texts.push(kind, note ?? '');
      numbers.push(weight, skills.length, ...skills, ...weights);
    }
  }
  hash.update(texts.join('\0')).update(Float64Array.from(numbers));
}

/** The Solver's covers its advice and the skill graph. */
export function roleDigests(networks: Networks): Record<Role, string> {
  const digest = (role: Role): [Role, string] => {
    const hash = createHash('sha256');
    hashStore(hash, networks.stores[role]);
    if (role === 'solver') hashGraph(hash, networks.graph);
    return [role, hash.digest('hex')];
  };
  return Object.fromEntries(Role.options.map(digest)) as Record<Role, string>;
}

/** One digest of all weights, from `roleDigests`. */
export function digestOf(digests: Record<Role, string>): string {
  return createHash('sha256').update(JSON.stringify(digests)).digest('hex');
}
