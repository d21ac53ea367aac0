import type { Actor } from '../job.ts';
import { planAttacks } from './plan-attacks.ts';
import { runAttacks } from './run-attacks.ts';

export const hacker: Actor = {
  jobs: [runAttacks, planAttacks],
  lesson: ({ test, round }) => ({ type: 'RouteRewarded', data: { test, ...round } }),
};
