import type { DataOf, EventType, Logged } from '../../events/event.ts';
import type { Projection } from '../../events/follower.ts';
import type { Role } from '../../events/schemas/common.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import { emptyStore, itemGradient, newItem, type Store } from './bandit.ts';
import { addEmbedding, addSkill, emptyGraph, skillById, type SkillGraph } from './graph.ts';
import { completeContrast, dropContrast, learnAnalysis, learnStudy, openContrast } from './growth.ts';
import { learnHint, unlearnHint } from './hints.ts';
import { emptyLedger, type Ledger, recordOutcome, retractOutcomes, type Teacher } from './ledger.ts';
import { changeSettings, policies, type SettingsChanges } from './policies.ts';
import { slateGradient } from './reinforce.ts';
import { outcomeTypes, standardReward } from './rewards.ts';

/** All that the four roles have learned. */
export interface Networks {
  /** The last logged settings, with a refold's changes; absent before any are logged. */
  settings?: LearningSettings;
  stores: Record<Role, Store>;
  graph: SkillGraph;
  /** Unfinished runs only. */
  runs: Map<string, Ledger>;
  checkpoints: Map<string, number>;
  refolds: Map<string, DataOf<'RefoldNamed'>>;
  simulatedRuns: number;
}

/** How a refold departs from history. */
export interface Overrides extends Partial<Teacher> {
  settings?: SettingsChanges;
}

export function emptyNetworks(): Networks {
  const stores = { planner: emptyStore(), solver: emptyStore(), oracle: emptyStore(), hacker: emptyStore() };
  return { stores, graph: emptyGraph(), runs: new Map(), checkpoints: new Map(), refolds: new Map(), simulatedRuns: 0 };
}

function applyToRun(networks: Networks, ledger: Ledger, event: Logged, overrides: Overrides): void {
  const { graph, stores } = networks;
  const settings = networks.settings ?? changeSettings(policies.default, overrides.settings);
  const teacher = { reward: overrides.reward ?? standardReward, onCredit: overrides.onCredit };
  const origin = { position: event.seq, privileged: ledger.privileged };
  switch (event.type) {
    case 'RunStarted':
      ledger.privileged = event.data.learning === 'hidden';
      return;
    case 'ItemsChosen': {
      const { role, draws, features } = event.data;
      const chosen = draws.map(({ id }) => stores[role].items.get(id)).filter((item) => item !== undefined);
      const items = chosen.map((item) => itemGradient(stores[role], item, features, settings));
      ledger.choices.set(event.id ?? '', { settings, items });
      return;
    }
    case 'SkillsRouted':
      ledger.choices.set(event.id ?? '', { settings, items: [], slate: slateGradient(graph, event.data, settings) });
      return;
    case 'PlanConcluded':
    case 'PlanPenalised':
    case 'DraftsCompared':
    case 'SuiteConcluded':
    case 'HackRoundSurvived':
    case 'RouteRewarded':
      return recordOutcome(graph, ledger, event, teacher);
    case 'AnalysisLearned':
      return learnAnalysis(graph, event.data, origin);
    case 'ContrastOpened':
      if (ledger.retracted.includes(event.data.test) || ledger.contrasts.has(event.data.test)) return;
      ledger.contrasts.set(event.data.test, openContrast(graph, event.data, origin));
      return;
    case 'ContrastCompleted': {
      const contrast = ledger.contrasts.get(event.data.test);
      if (contrast?.branch.skills.length === 0) completeContrast(graph, contrast, event.data);
      return;
    }
    case 'GeneratorHintLearned': {
      const { test, hint, tags } = event.data;
      if (ledger.retracted.includes(test) || ledger.hints.has(test) || hint.trim() === '') return;
      ledger.hints.set(test, learnHint(stores.oracle, hint, tags));
      return;
    }
    case 'TestRetracted': {
      const { test } = event.data;
      if (ledger.retracted.includes(test)) return;
      retractOutcomes(graph, ledger, test, teacher);
      const [contrast, hint] = [ledger.contrasts.get(test), ledger.hints.get(test)];
      if (contrast) dropContrast(contrast);
      if (hint) unlearnHint(stores.oracle, hint);
      return;
    }
    default:
  }
}

function applyToHome(networks: Networks, event: Logged, overrides: Overrides): void {
  const { graph, stores } = networks;
  switch (event.type) {
    case 'LearningConfigured':
      networks.settings = changeSettings(event.data, overrides.settings);
      return;
    case 'CheckpointNamed':
      networks.checkpoints.set(event.data.name, event.data.position);
      return;
    case 'RefoldNamed':
      networks.refolds.set(event.data.name, event.data);
      return;
    case 'SkillAdded':
      return addSkill(graph, event.data, event.seq);
    case 'SkillRemoved':
      Object.assign(skillById(graph, event.data.id) ?? {}, { removed: true });
      return;
    case 'ItemAdded': {
      const { role, id, kind, text, tags } = event.data;
      const { items } = stores[role];
      items.set(id, Object.assign(items.get(id) ?? newItem(event.data), { kind, text, tags }));
      return;
    }
    case 'ItemRemoved':
      stores[event.data.role].items.delete(event.data.id);
      return;
    case 'TextEmbedded':
      return addEmbedding(graph, event.data);
    case 'ProblemStudied':
      return learnStudy(graph, event.data, event.seq);
    case 'RunSimulated':
    case 'RunFinished':
      if (event.type === 'RunSimulated') networks.simulatedRuns++;
      networks.runs.delete(event.run ?? '');
      return;
    default:
  }
}

const libraryTypes: EventType[] = ['SkillAdded', 'SkillRemoved', 'ItemAdded', 'ItemRemoved', 'TextEmbedded'];
const homeTypes = new Set<string>([
  ...libraryTypes,
  'LearningConfigured',
  'CheckpointNamed',
  'RefoldNamed',
  'ProblemStudied',
  'RunSimulated',
  'RunFinished',
] satisfies EventType[]);
const runTypes = new Set<string>([
  ...outcomeTypes,
  'RunStarted',
  'ItemsChosen',
  'SkillsRouted',
  'AnalysisLearned',
  'ContrastOpened',
  'ContrastCompleted',
  'GeneratorHintLearned',
  'TestRetracted',
] satisfies EventType[]);

/** One step of the fold, in place. It reads no blob. Without overrides it rebuilds; with them it refolds. */
export function learn(networks: Networks, event: Logged, overrides: Overrides = {}): Networks {
  if (homeTypes.has(event.type)) applyToHome(networks, event, overrides);
  else if (runTypes.has(event.type) && event.run !== undefined) {
    if (!networks.runs.has(event.run)) networks.runs.set(event.run, emptyLedger());
    applyToRun(networks, networks.runs.get(event.run)!, event, overrides);
  }
  return networks;
}

export const networksProjection: Projection<Networks> = {
  name: 'networks-6',
  wants: (type) => homeTypes.has(type) || runTypes.has(type),
  initial: emptyNetworks,
  apply: (networks, event) => learn(networks, event),
};

/** The library alone, as if nothing had been learned. */
export const untrainedProjection: Projection<Networks> = {
  ...networksProjection,
  name: `${networksProjection.name}-untrained`,
  wants: (type) => libraryTypes.includes(type as EventType),
};

/** The networks as they stood after one event. Later vectors are kept, since they describe the same texts. */
export function projectionUntil(position: number): Projection<Networks> {
  return {
    ...networksProjection,
    name: `${networksProjection.name}-until-${position}`,
    apply: (networks, event) =>
      event.seq <= position || event.type === 'TextEmbedded' ? learn(networks, event) : networks,
  };
}
