import type { Logged } from '../../events/event.ts';
import type { Cursor, Filter } from '../../events/log.ts';
import type { Branch, Source } from '../networks/graph.ts';
import type { Credit, Ledger } from '../networks/ledger.ts';
import { emptyNetworks, learn, type Networks, networksProjection, type Overrides } from '../networks/networks.ts';
import { earningsOf, endsRun, roleOfOutcome } from '../networks/earnings.ts';
import { addRun, noProgress, type Progress } from './progress.ts';
import { addRow, type Cause, trackKeys, type Tracks } from './tracks.ts';

export interface RunRecord {
  run: string;
  problemId: string;
  /** Its events lie between these two, so that reading them need not read the whole log. */
  before: Cursor;
  last: number;
}

/** An M node that has had links. `until` is the event that took it out of the graph. */
export interface NodeRecord extends Pick<Branch, 'id' | 'kind' | 'skills'> {
  until?: number;
}

/** The networks, with the past of every weight. It watches the one fold, and learns nothing itself. */
export interface History {
  networks: Networks;
  /** Oldest first. A run's number is its place here plus 1. */
  runs: RunRecord[];
  unfinished: Map<string, number>;
  /** By Q node. */
  nodes: Map<number, NodeRecord[]>;
  /** By the position of a `GeneratorHintLearned`: the item that it made or strengthened. */
  hints: Map<number, { item: string; isNew: boolean }>;
  tracks: Tracks;
  progress: Progress;
}

export function emptyHistory(): History {
  return {
    networks: emptyNetworks(),
    runs: [],
    unfinished: new Map(),
    nodes: new Map(),
    hints: new Map(),
    tracks: { numbers: new Map(), open: [], openWords: 0 },
    progress: noProgress(),
  };
}

export const historyWants: Filter = (type, run) => type === 'ProgramDrafted' || networksProjection.wants(type, run);

function noteRun({ runs, unfinished }: History, event: Logged, before: Cursor): number {
  const { run, seq, data } = event;
  if (run === undefined) return 0;
  if (!unfinished.has(run)) unfinished.set(run, runs.push({ run, problemId: '', before, last: seq }));
  const number = unfinished.get(run)!;
  const record = runs[number - 1]!;
  record.last = seq;
  if ('problemId' in data) record.problemId = data.problemId;
  if (endsRun(event)) unfinished.delete(run);
  return number;
}

function recordNode(tracks: Tracks, branch: Branch, cause: Cause): void {
  addRow(tracks, trackKeys.node(branch), cause, branch.weight, branch.weights);
}

function recordGrowth({ nodes, tracks }: History, source: Source, cause: Cause): void {
  const records = nodes.get(source.id) ?? [];
  nodes.set(source.id, records);
  const linked = source.branches.filter(({ skills }) => skills.length > 0);
  const isSame = (record: NodeRecord, branch: Branch): boolean =>
    record.id === branch.id && record.kind === branch.kind;
  for (const record of records) {
    if (!linked.some((branch) => isSame(record, branch))) record.until ??= cause.position;
  }
  for (const branch of linked) {
    const { id, kind, skills } = branch;
    if (!records.some((record) => isSame(record, branch))) records.push({ id, kind, skills });
    recordNode(tracks, branch, cause);
  }
}

function grownSource({ graph }: Networks, ledger: Ledger | undefined, event: Logged): Source | undefined {
  switch (event.type) {
    case 'SkillAdded':
      return graph.sources.get(event.seq);
    case 'ProblemStudied':
    case 'AnalysisLearned':
    case 'ContrastOpened':
      return graph.problemsByStatement.get(event.data.statement);
    case 'ContrastCompleted':
    case 'TestRetracted':
      return ledger?.contrasts.get(event.data.test)?.source;
    default:
      return undefined;
  }
}

function recordLibrary({ networks: { graph }, tracks }: History, event: Logged, cause: Cause): void {
  if (event.type !== 'SkillAdded' && event.type !== 'SkillRemoved') return;
  const skill = graph.skills[graph.skillPlaces.get(event.data.id) ?? -1];
  if (!skill) return;
  addRow(tracks, trackKeys.presence(skill.id), cause, Number(!skill.removed));
  addRow(tracks, trackKeys.standing(skill.id), cause, skill.standing);
}

interface Noted extends Credit {
  /** Of every skill, just before a slate's credit. */
  standings?: number[];
}

function recordCredit({ networks, tracks }: History, ledger: Ledger, credit: Noted, origin: Cause): void {
  const cause = { ...origin, reward: (credit.after ?? 0) - (credit.before ?? 0) };
  for (const { branch } of credit.slate?.branches ?? []) recordNode(tracks, branch, cause);
  credit.standings?.forEach((before, place) => {
    const { id, standing } = networks.graph.skills[place]!;
    if (standing !== before) addRow(tracks, trackKeys.standing(id), cause, standing);
  });
  const gradient = ledger.choices.get(credit.choice)?.items.find(({ item }) => item.id === credit.item);
  if (!gradient) return;
  const { item, features } = gradient;
  const role = roleOfOutcome[credit.outcome.type];
  addRow(tracks, trackKeys.item(role, item.id), cause, item.bias);
  for (const feature of features)
    addRow(tracks, trackKeys.item(role, item.id, feature), cause, item.weights.get(feature)!);
}

export function remember(history: History, event: Logged, before: Cursor, overrides: Overrides = {}): void {
  const { networks } = history;
  const cause = { position: event.seq, run: noteRun(history, event, before), reward: NaN };
  if (endsRun(event)) addRun(history.progress, earningsOf(networks, event.run ?? '', overrides.reward), event.seq);

  const credits: Noted[] = [];
  const onCredit = (credit: Credit): void =>
    void credits.push({ ...credit, standings: credit.slate && networks.graph.skills.map(({ standing }) => standing) });
  learn(networks, event, { ...overrides, onCredit });

  const ledger = networks.runs.get(event.run ?? '');
  for (const credit of credits) recordCredit(history, ledger!, credit, cause);
  const source = grownSource(networks, ledger, event);
  if (source) recordGrowth(history, source, cause);
  recordLibrary(history, event, cause);
  const hint = event.type === 'GeneratorHintLearned' && ledger?.hints.get(event.data.test);
  if (hint) history.hints.set(event.seq, { item: hint.id, isNew: hint.born?.failures === 1 });
}
