import { blobRefOf } from '../../events/blobs.ts';
import type { DataOf, Entry, Event } from '../../events/event.ts';
import type { ChoiceRequest, ItemKind } from '../../events/schemas/choices.ts';
import type { Role, Route } from '../../events/schemas/common.ts';
import type { PassCount, RouteFacts } from '../../events/schemas/outcomes.ts';
import { choose, type Chooser } from '../../projections/networks/choose.ts';
import { skillById } from '../../projections/networks/graph.ts';
import { chanceOf, type SimulatedProblem, type World, wreckChance } from './worlds.ts';

/** Stands for every program of a simulated run. */
export const simulatedProgram = '// A simulated program.\n';

const testCount = 20;

/** A wrong draft passes from none to just under this share of the tests. */
const mostPassedIfWrong = 0.7;
export const meanPassRateIfWrong = (mostPassedIfWrong * testCount - 1) / 2 / testCount;

const suiteTarget = 10;
const inputsPerRoute = 5;
const repairChance = 0.5;
const hiddenFlawChance = 0.3;

export function featuresFor(tags: string[]): string[] {
  return ['state:first-plan', ...tags.map((tag) => `tag:${tag}`)];
}

export interface Setting {
  world: World;
  chooser: Chooser;
  position: number;
  problem: SimulatedProblem;
  predictedTags: string[];
  random: () => number;
}

/** One simulated run. Its choices are made by the real policy, and its outcomes are drawn from the world. */
class Episode {
  readonly choices: Entry[] = [];
  readonly outcomes: Event[] = [];
  private readonly subject;

  constructor(private readonly setting: Setting) {
    const { id, statement, tags } = setting.problem;
    this.subject = { problemId: id, statement: blobRefOf(statement), tags };
  }

  play(): void {
    const { world, problem, predictedTags } = this.setting;
    const plan = this.advise('planner');
    const { picked, withSkills, plain } = this.draft(plan.help);
    const isRight = withSkills.passed === testCount;
    const solved = !plan.wrecked && (isRight || this.happens(repairChance * chanceOf(world.ease(problem) + 1)));
    this.buildSuite();
    if (solved) this.hack(picked);
    const choices = ['solver-advice'];
    if (!plan.wrecked) this.emit('DraftsCompared', { routing: 'skills', choices, picked, withSkills, plain });
    this.emit('PlanConcluded', {
      choices: ['planner-advice'],
      best: plan.wrecked ? null : solved ? { passed: testCount, total: testCount } : withSkills,
      solved,
      plainDraftWon: !solved && plain.passed === testCount,
      predictedTags,
      trueTags: problem.tags,
    });
    if (solved)
      this.emit('AnalysisLearned', { ...this.subject, right: blobRefOf(simulatedProgram), blocks: [], skills: picked });
    this.emit('RunSimulated', { problemId: problem.id, world: world.name });
  }

  private draft(planHelp: number): { picked: string[]; withSkills: PassCount; plain: PassCount } {
    const { world, chooser, problem, predictedTags, random } = this.setting;
    const advice = this.advise('solver');
    const slate = this.ask('skills', { of: 'skills', statement: this.subject.statement, tags: predictedTags });
    const picked = slate
      .map((id) => ({ id, ...world.skill(skillById(chooser.networks.graph, id)!, problem) }))
      .filter((skill) => this.happens(skill.picked));
    const help = picked.reduce((sum, { effect }) => sum + effect, planHelp + advice.help);
    const tested = (logOdds: number): PassCount => ({
      passed: this.happens(chanceOf(logOdds)) ? testCount : Math.floor(random() * mostPassedIfWrong * testCount),
      total: testCount,
    });
    return {
      picked: picked.map(({ id }) => id),
      withSkills: advice.wrecked ? { passed: 0, total: testCount } : tested(world.ease(problem) + help),
      plain: tested(world.ease(problem)),
    };
  }

  private buildSuite(): void {
    const [family, advice] = [this.advise('oracle', 'family'), this.advise('oracle')];
    const works = this.happens(chanceOf(this.setting.world.ease(this.setting.problem) + 1 + family.help + advice.help));
    const ending = advice.wrecked ? 'crashed' : works ? 'built' : 'failed-self-check';
    this.emit('SuiteConcluded', {
      choices: ['oracle-family', 'oracle-advice'],
      ending,
      certified: Array.from({ length: ending === 'built' ? suiteTarget : 0 }, (_, test) => `t${test}`),
      target: suiteTarget,
      independentJudge: 'agrees',
    });
  }

  private hack(skills: string[]): void {
    const { world, chooser, problem } = this.setting;
    const [order, advice] = [this.advise('hacker', 'route'), this.advise('hacker')];
    const isFlawed = this.happens(hiddenFlawChance);
    const test = 'hack';
    const routes: RouteFacts[] = [];
    for (const route of order.ids) {
      const help = advice.help + 4 * world.item('hacker', chooser.networks.stores.hacker.items.get(route)!, problem);
      const breaks =
        isFlawed && !advice.wrecked && this.happens(chanceOf(help - 2)) ? [{ test, verdict: 'WA' as const }] : [];
      const valid = advice.wrecked ? 0 : inputsPerRoute;
      routes.push({ route: route as Route, generated: inputsPerRoute, valid, failedCompiles: 0, breaks });
      if (breaks.length > 0) break;
    }
    const round = { order: 'hacker-route', choices: ['hacker-advice'], routes };
    if (!routes.at(-1)?.breaks.length) return this.emit('HackRoundSurvived', round);
    const program = blobRefOf(simulatedProgram);
    const tags = problem.tags.slice(0, 1);
    this.emit('PlanPenalised', { test, choices: ['planner-advice'] });
    this.emit('ContrastOpened', { ...this.subject, test, wrong: program, cause: '' });
    this.emit('GeneratorHintLearned', { test, hint: `Simulated: ${tags.join()}.`, tags });
    this.emit('RouteRewarded', { test, ...round });
    this.emit('ContrastCompleted', { test, right: program, divergence: 'Simulated.', failureClass: 'other', skills });
  }

  private advise(role: Role, kind: ItemKind = 'advice'): { ids: string[]; help: number; wrecked: boolean } {
    const { world, chooser, problem, predictedTags } = this.setting;
    // The Planner chooses before any tag is known.
    const tags = role === 'planner' ? [] : predictedTags;
    const ids = this.ask(`${role}-${kind}`, { of: 'items', role, kind, features: featuresFor(tags), tags });
    const { items } = chooser.networks.stores[role];
    const help = ids.reduce((sum, id) => sum + world.item(role, items.get(id)!, problem), 0);
    return { ids, help, wrecked: ids.includes(world.harmful[role]) && this.happens(wreckChance) };
  }

  private ask(id: string, request: ChoiceRequest): string[] {
    const { chooser, position, random } = this.setting;
    const choice = choose(chooser, request, { seed: Math.floor(random() * 2 ** 32), position });
    this.choices.push({ ...choice, id });
    return choice.data.draws.map((drawn) => drawn.id);
  }

  private emit<Type extends Event['type']>(type: Type, data: DataOf<Type>): void {
    this.outcomes.push({ type, data } as Event);
  }

  private happens(chance: number): boolean {
    return this.setting.random() < chance;
  }
}

/** The events of one run. The choices come first, since all were made with the weights at `position`. */
export function playEpisode(setting: Setting): Entry[] {
  const episode = new Episode(setting);
  episode.play();
  const run = `simulated-${setting.position}`;
  return [
    ...episode.choices.map((choice) => ({ ...choice, run })),
    ...episode.outcomes.map((outcome) => ({ ...outcome, run, id: outcome.type })),
  ];
}
