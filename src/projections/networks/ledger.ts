import type { LearningSettings } from '../../events/schemas/settings.ts';
import { creditItem, type Item, type ItemGradient } from './bandit.ts';
import type { SkillGraph } from './graph.ts';
import type { OpenContrast } from './growth.ts';
import { reinforce, type SlateGradient } from './reinforce.ts';
import { clipped, type Outcome, type Reward, withoutTest } from './rewards.ts';
import { rateSkills } from './standing.ts';

/** A choice that awaits its rewards, with the settings under which it was made. */
export interface PendingChoice {
  settings: LearningSettings;
  items: ItemGradient[];
  slate?: SlateGradient;
}

/** What the fold keeps of a run until it finishes: enough to reward its choices, and to take a reward back. */
export interface Ledger {
  privileged: boolean;
  choices: Map<string, PendingChoice>;
  outcomes: Outcome[];
  /** By the test that taught them. */
  contrasts: Map<string, OpenContrast>;
  hints: Map<string, Item>;
  retracted: string[];
}

export function emptyLedger(): Ledger {
  return { privileged: false, choices: new Map(), outcomes: [], contrasts: new Map(), hints: new Map(), retracted: [] };
}

/** A change in what one choice has earned. `item` is absent for a slate of skills. */
export interface Credit {
  outcome: Outcome;
  choice: string;
  item?: string;
  before: number | undefined;
  after: number | undefined;
  slate?: SlateGradient;
}

export interface Teacher {
  reward: Reward;
  /** Told of each credit just before it is applied, for tools that explain or evaluate a history. */
  onCredit?: (credit: Credit) => void;
}

function onlyRoute(outcome: Outcome | undefined, route: string): Outcome | undefined {
  if (outcome?.type !== 'HackRoundSurvived' && outcome?.type !== 'RouteRewarded') return outcome;
  const routes = outcome.data.routes.filter((facts) => facts.route === route);
  return routes.length === 0 ? undefined : ({ ...outcome, data: { ...outcome.data, routes } } as Outcome);
}

function choicesOf({ data }: Outcome): Set<string> {
  const choices = new Set(data.choices);
  if ('order' in data) choices.add(data.order);
  if ('routing' in data && data.picked.length > 0) choices.add(data.routing);
  return choices;
}

/** Moves the weights from what the outcome `old` taught to what `now` teaches. One of the two may be nothing. */
function settle(
  graph: SkillGraph,
  ledger: Ledger,
  old: Outcome | undefined,
  now: Outcome | undefined,
  teacher: Teacher,
): void {
  const outcome = (now ?? old)!;
  for (const choice of choicesOf(outcome)) {
    const pending = ledger.choices.get(choice);
    if (!pending) continue;
    const { settings, items, slate } = pending;
    const rewardOf = (facts: Outcome | undefined): number | undefined =>
      facts && clipped(teacher.reward(facts, settings.rewards));
    const shared = [rewardOf(old), rewardOf(now)];
    for (const gradient of items) {
      const { id, kind } = gradient.item;
      const [before, after] = kind === 'route' ? [rewardOf(onlyRoute(old, id)), rewardOf(onlyRoute(now, id))] : shared;
      if (before === after) continue;
      teacher.onCredit?.({ outcome, choice, item: id, before, after });
      creditItem(gradient, before, after, settings);
    }
    const [before, after] = shared;
    if (!slate || before === after) continue;
    teacher.onCredit?.({ outcome, choice, before, after, slate });
    reinforce(graph, slate, (after ?? 0) - (before ?? 0), settings);
    if (outcome.type === 'DraftsCompared' && after !== undefined) {
      rateSkills(graph, slate.offered, outcome.data, after, settings);
    }
  }
}

/** A repeated delivery, or a second break in one round, earns nothing more. */
function repeats(outcome: Outcome, earlier: Outcome): boolean {
  if ('order' in outcome.data && 'order' in earlier.data) return outcome.data.order === earlier.data.order;
  return outcome.id !== undefined && outcome.id === earlier.id && outcome.type === earlier.type;
}

export function recordOutcome(graph: SkillGraph, ledger: Ledger, reported: Outcome, teacher: Teacher): void {
  if (ledger.outcomes.some((earlier) => repeats(reported, earlier))) return;
  // A lesson can arrive after the retraction of its test.
  const outcome = ledger.retracted.reduce<Outcome | undefined>(
    (left, test) => left && withoutTest(left, test),
    reported,
  );
  if (!outcome) return;
  ledger.outcomes.push(outcome);
  settle(graph, ledger, undefined, outcome, teacher);
}

export function retractOutcomes(graph: SkillGraph, ledger: Ledger, test: string, teacher: Teacher): void {
  ledger.retracted.push(test);
  ledger.outcomes = ledger.outcomes.flatMap((outcome) => {
    const amended = withoutTest(outcome, test);
    if (amended !== outcome) settle(graph, ledger, outcome, amended, teacher);
    return amended ?? [];
  });
}
