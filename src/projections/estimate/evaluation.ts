import { counted } from '../../counted.ts';
import type { Logged } from '../../events/event.ts';
import { type Choice, isChoice } from '../networks/choose.ts';
import type { Networks } from '../networks/networks.ts';
import { passRate } from '../networks/rewards.ts';
import type { Earning } from '../networks/earnings.ts';
import { type Estimated, type Estimates, Estimator, type Observation } from './estimator.ts';
import { loggedLottery, type Policy, policyLottery } from './lotteries.ts';
import { Observer, type Trial } from './observer.ts';
import type { Reach } from './overlap.ts';

/** The slate of skills, a role's advice, the Oracle's family, or the order of the Hacker's routes. */
export type Subject = 'skills' | 'planner' | 'solver' | 'oracle' | 'hacker' | 'family' | 'route';

export function isAbout(subject: Subject, event: Logged): event is Choice {
  if (!isChoice(event)) return false;
  if (event.type === 'SkillsRouted') return subject === 'skills';
  return subject === (event.data.kind === 'advice' ? event.data.role : event.data.kind);
}

export interface Valuation extends Omit<Reach, 'squares'> {
  /** The mean reward for a choice, or null with a refusal. */
  value: number | null;
  interval: Estimated['interval'] | null;
  /** `mean` for the very policy that was logged, which needs no weights. */
  method: 'doubly-robust' | 'mean';
  /** Why the log cannot answer. */
  refusal: string | null;
  estimates: Estimates | null;
  /** Rewarded choices of finished runs, and the choices that had no such reward. */
  samples: number;
  unrewarded: number;
  effectiveSamples: number;
}

const leastSamples = 30;
const mostUnsupported = 0.2;

function refusalOf({ count, effectiveSamples, reach: { outside, unsupported } }: Estimator): string | null {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const advice = 'Try a smaller change, or a longer history with more exploration.';
  if (count < leastSamples)
    return `The log has ${counted(count, 'rewarded choice')} of this kind, and an estimate needs ${leastSamples}.`;
  if (unsupported > mostUnsupported) {
    const never = `${percent(outside)} go outside the logged pool or draw another number`;
    return `The log cannot judge ${percent(unsupported)} of this policy's choices: ${never}, and ${percent(unsupported - outside)} were logged too seldom. ${advice}`;
  }
  if (effectiveSamples >= leastSamples) return null;
  return `The ${count} logged choices are worth ${effectiveSamples.toFixed(1)} of this policy's own, and an estimate needs ${leastSamples}. ${advice}`;
}

function valuationOf(estimator: Estimator, unrewarded: number): Valuation {
  const { count: samples, effectiveSamples, isLoggedPolicy } = estimator;
  const { outside, unsupported } = estimator.reach;
  const refusal = refusalOf(estimator);
  const estimates = refusal === null ? estimator.estimates() : null;
  const { value = null, interval = null } = estimates?.[isLoggedPolicy ? 'logged' : 'doublyRobust'] ?? {};
  const method = isLoggedPolicy ? 'mean' : 'doubly-robust';
  return { value, interval, method, refusal, estimates, samples, unrewarded, effectiveSamples, outside, unsupported };
}

export type Witness = (trial: Trial & { run: string; choice: string }, observation: Observation) => void;

/** One policy, held against each logged choice of a kind as it comes. */
export class Evaluation {
  private readonly estimator = new Estimator();
  private readonly observer: Observer;
  /** By run, then by choice. */
  private readonly waiting = new Map<string, Map<string, Pick<Trial, 'logged' | 'policy' | 'drawn'>>>();
  private choices = 0;

  constructor(
    subject: Subject,
    private readonly witness?: Witness,
  ) {
    this.observer = new Observer(subject === 'route');
  }

  /** To be called before any fold has seen the choice. */
  hold(choice: Choice, policy: Policy, live: Networks): void {
    const { run = '', id = '', data } = choice;
    if (data.draws.length === 0) return;
    if (!this.waiting.has(run)) this.waiting.set(run, new Map());
    const drawn = data.draws.map((member) => member.id);
    this.waiting
      .get(run)!
      .set(id, { logged: loggedLottery(choice), policy: policyLottery(choice, policy, live), drawn });
    this.choices++;
  }

  settle(run: string, earnings: Earning[]): void {
    for (const [choice, held] of this.waiting.get(run) ?? []) {
      const earned = earnings.filter(({ choices }) => choices.includes(choice));
      const [first] = earned;
      if (!first) continue;
      const reward = earned.reduce((sum, earning) => sum + earning.reward, 0);
      const trial = {
        ...held,
        reward,
        plain: 'plain' in first.outcome.data ? passRate(first.outcome.data.plain) : undefined,
      };
      const observation = this.observer.observe(trial);
      this.estimator.add(observation);
      this.witness?.({ ...trial, run, choice }, observation);
    }
    this.waiting.delete(run);
  }

  valuation(): Valuation {
    return valuationOf(this.estimator, this.choices - this.estimator.count);
  }
}
