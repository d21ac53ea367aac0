import type { DataOf } from '../../events/event.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import { type Estimate, type SkillGraph, skillById } from './graph.ts';
import { passRate } from './rewards.ts';

// REINFORCE teaches each past problem's links, which only its neighbours read. A skill's standing is shared by all
// problems. It comes of a Bayesian regression, one variance per term, of the Solver's reward on the skills picked.

const largestStanding = 3;

/** No estimate rests on more runs than this, so that a standing can follow a change of model. */
const mostEvidence = 200;

/** Prior variances, in units of the reward's noise. */
const priors = { baseline: 1, plainDraft: 4 };

export interface Term {
  estimate: Estimate;
  input: number;
  prior: number;
}

function varianceOf(prior: number, evidence: number): number {
  return prior / (1 + prior * Math.min(evidence, mostEvidence));
}

export function regress(terms: Term[], reward: number): void {
  const variances = terms.map(({ prior, estimate }) => varianceOf(prior, estimate.evidence));
  const error = terms.reduce((left, { estimate, input }) => left - estimate.value * input, reward);
  const total = terms.reduce((sum, { input }, at) => sum + variances[at]! * input ** 2, 1);
  for (const [at, { estimate, input }] of terms.entries()) {
    estimate.value += (variances[at]! * input * error) / total;
    estimate.evidence += input ** 2 / (total - variances[at]! * input ** 2);
  }
}

/** `offered` is the slate, as places in the graph. */
export function rateSkills(
  graph: SkillGraph,
  offered: number[],
  { picked, plain }: DataOf<'DraftsCompared'>,
  reward: number,
  settings: LearningSettings,
): void {
  const prior = settings.rate * settings.standingStep;
  if (prior === 0) return;
  const skills = [...new Set(picked)].flatMap((id) => skillById(graph, id) ?? []);
  // R_without tells of the problem's difficulty, but also brings its own luck into ΔR. This term takes the luck out.
  const plainDraft = settings.rewards.baselineWeight * (passRate(plain) - 0.5);
  regress(
    [
      { estimate: graph.baseline, input: 1, prior: priors.baseline },
      { estimate: graph.plainDraft, input: plainDraft, prior: priors.plainDraft },
      ...skills.map(({ worth }) => ({ estimate: worth, input: 1, prior })),
    ],
    reward,
  );
  for (const skill of offered.map((place) => graph.skills[place]!)) {
    // Offers use up the optimism, not picks: else a skill that the model always declines would keep its place.
    const spentOptimism = settings.standingOptimism * (1 - Math.sqrt(varianceOf(prior, ++skill.offers) / prior));
    const odds = Math.exp(spentOptimism - settings.standingGain * skill.worth.value);
    skill.standing = largestStanding / (1 + (largestStanding - 1) * odds);
  }
}
