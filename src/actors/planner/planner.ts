import type { Actor } from '../job.ts';
import { makePlan } from './make-plan.ts';

export const planner: Actor = {
  jobs: [makePlan],
  lesson: ({ test, planChoices }) => ({ type: 'PlanPenalised', data: { test, choices: planChoices } }),
};
