import { draftChoiceIds } from '../actors/solver/draft-rules.ts';
import type { Logged } from '../events/event.ts';
import type { Home } from '../events/home.ts';
import { isChoice } from '../projections/networks/choose.ts';
import { type Archive, archiveOf } from './history/archive.ts';
import { type AdviceStory, adviceStory } from './why/advice.ts';
import { type HackEffect, hackEffects } from './why/hacks.ts';
import type { Past } from './why/past.ts';
import { type RoutingStory, routingStory, type SkillStory } from './why/routing.ts';

export interface WhyOptions {
  /** One skill, which need not have been routed, or one item of advice. */
  skill?: string;
  /** Explains what this named set would choose for the run's problem, instead of what was chosen. */
  networks?: string;
}

export interface Explanation {
  run: string;
  problemId: string;
  simulated: boolean;
  /** Whether these are a named set's choices, which the run did not make. */
  hypothetical: boolean;
  /** Those of the first routing. A run has one routing for each plan. */
  skills: SkillStory[];
  routings: RoutingStory[];
  advice: AdviceStory[];
  hacks: HackEffect[];
}

function pickedFrom(events: Logged[], routing: string): string[] | null {
  for (const { type, data } of events) {
    if (type === 'DraftsCompared' && data.routing === routing) return data.picked;
    if (type === 'ProgramDrafted' && data.plan && draftChoiceIds(data.plan).routing === routing) return data.skills;
  }
  return null;
}

async function explain(archive: Archive, name: string, { skill, networks }: WhyOptions): Promise<Explanation> {
  const record = archive.findRun(name);
  const events = archive.eventsOf(record);
  let choices = events.filter(isChoice);
  if (networks !== undefined)
    choices = await (await import('./why/choose-again.ts')).chooseAgain(archive, choices, networks);

  const isItem = choices.some(
    ({ type, data }) => type === 'ItemsChosen' && data.candidates.some(({ id }) => id === skill),
  );
  const routings: RoutingStory[] = [];
  const advice: AdviceStory[] = [];
  for (const { type, data, id: choice = '' } of choices) {
    const tell = (source: Archive): void => {
      const past: Past = { archive: source, position: data.networks === 'untrained' ? 0 : data.position };
      if (type === 'ItemsChosen') return void advice.push(adviceStory(choice, data, past, skill));
      const picked = networks === undefined ? pickedFrom(events, choice) : null;
      const library = { archive, position: data.position };
      routings.push(routingStory({ choice, routed: data, picked, past, library }, isItem ? undefined : skill));
    };
    const recipe = archive.history.networks.refolds.get(data.networks ?? '');
    if (recipe?.position === data.position) await archiveOf(archive.home, recipe).ask(tell);
    else tell(archive);
  }
  return {
    run: record.run,
    problemId: record.problemId,
    simulated: events.some(({ type }) => type === 'RunSimulated'),
    hypothetical: networks !== undefined,
    skills: routings[0]?.skills ?? [],
    routings,
    advice,
    hacks: hackEffects(archive, events),
  };
}

/** Explains a run's choices with the weights as they stood, and what its hacks taught. */
export function why(home: Home, run: string, options: WhyOptions = {}): Promise<Explanation> {
  return archiveOf(home).ask((archive) => explain(archive, run, options));
}
