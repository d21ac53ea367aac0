import type { LearningSettings } from '../../events/schemas/settings.ts';
import { type SkillGraph, skillById } from './graph.ts';

// REINFORCE teaches each past problem's links, which only its neighbours read. A skill's standing is shared by all
// problems: it comes of a regression of the reward on the skills that the model picked.

/** The step falls as 1/picks, down to this part of the first, so that a standing can follow a change of model. */
const smallestStepShare = 0.1;

export function rateSkills(graph: SkillGraph, picked: string[], reward: number, settings: LearningSettings): void {
  const firstStep = settings.rate * settings.standingStep;
  if (firstStep === 0) return;
  const skills = [...new Set(picked)].flatMap((id) => skillById(graph, id) ?? []);
  const error = skills.reduce((left, { worth }) => left - worth, reward - graph.baseline.reward);
  graph.baseline.reward += error / (++graph.baseline.runs + 1 / firstStep);
  for (const skill of skills) {
    const step = firstStep * Math.max(smallestStepShare, 1 / (1 + firstStep * skill.picks++));
    skill.worth += Math.min(step, 1 / (skills.length + 1)) * error;
    skill.standing = Math.exp(settings.standingGain * skill.worth);
  }
}
