import { type BlobRef, blobRefOf } from '../../../src/events/blobs.ts';
import type { DataOf, EventType, Logged } from '../../../src/events/event.ts';
import type { ChoiceRequest, ItemKind } from '../../../src/events/schemas/choices.ts';
import type { Role } from '../../../src/events/schemas/common.ts';
import { choose } from '../../../src/projections/networks/choose.ts';
import { emptyNetworks, learn } from '../../../src/projections/networks/networks.ts';
import { policies } from '../../../src/projections/networks/policies.ts';

const skills = {
  dijkstra: ['graphs,shortest paths', 'The shortest path between cities over weighted roads.'],
  flood: ['graphs', 'Which cities can be reached along roads.'],
  bridges: ['graphs', 'Roads whose removal disconnects the cities.'],
  knapsack: ['dp', 'Choose items of the largest value within a capacity.'],
  digits: ['dp,math', 'Count the numbers whose digits have a property.'],
  sieve: ['number theory,math', 'All primes and divisors up to a bound.'],
  kmp: ['strings', 'Occurrences of a pattern in a string.'],
  hull: ['geometry', 'The convex polygon around points in the plane.'],
};

export const passing = (passed: number) => ({ passed, total: 10 });

/** The real fold and the real policy over a small library, without a disk. */
export class History {
  readonly networks = emptyNetworks();
  private readonly texts = new Map<BlobRef, string>();
  private seq = 0;
  run = 'run';

  constructor(readonly settings = policies.default) {
    this.add('LearningConfigured', settings);
    for (const [id, [tags, when]] of Object.entries(skills)) {
      this.add('SkillAdded', { id, title: id, tags: tags.split(','), when, card: this.put(id), version: '1' });
    }
  }

  put(text: string) {
    this.texts.set(blobRefOf(text), text);
    return blobRefOf(text);
  }

  add<Type extends EventType>(type: Type, data: DataOf<Type>, id?: string) {
    learn(this.networks, { type, data, run: this.run, id, seq: ++this.seq, time: '' } as Logged);
  }

  addItems(role: Role, kind: ItemKind, items: Record<string, string[]>) {
    for (const [id, tags] of Object.entries(items)) this.add('ItemAdded', { role, kind, id, text: id, tags });
  }

  item = (role: Role, id: string) => this.networks.stores[role].items.get(id)!;
  skill = (id: string) => this.networks.graph.skills.find((skill) => skill.id === id)!;

  /** Draws without logging. */
  peek(request: ChoiceRequest, seed = this.seq) {
    const chooser = { networks: this.networks, settings: this.settings, blob: (ref: BlobRef) => this.texts.get(ref)! };
    return choose(chooser, request, { seed, position: this.seq });
  }

  advise(role: Role, { kind = 'advice' as ItemKind, features = [] as string[], tags = [] as string[] } = {}) {
    const data = this.peek({ of: 'items', role, kind, features, tags }).data as DataOf<'ItemsChosen'>;
    this.add('ItemsChosen', data, kind);
    return data.draws.map(({ id }) => id);
  }

  route(statement: string, tags: string[] = [], seed?: number) {
    const data = this.peek({ of: 'skills', statement: this.put(statement), tags }, seed).data as DataOf<'SkillsRouted'>;
    this.add('SkillsRouted', data, 'skills');
    return data;
  }

  subject = (statement: string, tags: string[]) => ({ problemId: statement, statement: this.put(statement), tags });

  solved(statement: string, tags: string[], blocks: string[] = [], used: string[] = []) {
    this.add('AnalysisLearned', { ...this.subject(statement, tags), right: this.put(''), blocks, skills: used });
  }

  /** The Solver's advice and slate earn (withSkills − plain) / 10. */
  compare(withSkills: number, plain: number, picked: string[] = []) {
    const counts = { withSkills: passing(withSkills), plain: passing(plain) };
    this.add('DraftsCompared', { routing: 'skills', choices: ['advice'], picked, ...counts });
  }

  finish() {
    this.add('RunSimulated', { problemId: '', world: '' });
  }
}
